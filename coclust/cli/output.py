"""Writing results into a folder without harming what is there."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import click

from coclust.errors import InputError

F = TypeVar("F", bound=Callable[..., Any])

_STAGING = "coclust-unfinished-"  # in plain sight, since after a kill it may hold the texts


exact_option = click.option(
    "--exact-csv",
    is_flag=True,
    help="Put no apostrophe before text that a spreadsheet would run: for R and pandas.",
)


def output_options(function: F) -> F:
    function = click.option(
        "--overwrite", is_flag=True, help="Also replace files in DIR that are not earlier results."
    )(function)
    return click.option(
        "--out",
        required=True,
        metavar="DIR",
        type=click.Path(path_type=Path),
        help="The folder for the results.",
    )(function)


@dataclass(frozen=True)
class Output:
    """`record` is a JSON file that lists the other files' hashes, to know them again later."""

    folder: Path
    record: str
    files: Sequence[str]
    inputs: Sequence[Path]
    overwrite: bool

    def check(self) -> None:
        """Raise InputError unless writing is possible, and would replace only earlier results."""
        folder = Path(os.path.realpath(self.folder))
        existing = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
        if not existing.is_dir() or not os.access(existing, os.W_OK | os.X_OK):
            raise InputError(f"{self.folder} is not a folder that can be written to (--out).")
        for source in self.inputs:
            if source.is_dir() and folder.is_relative_to(source.resolve()):
                raise InputError(
                    f"{self.folder} lies in the input folder, so the results would be read as "
                    "documents next time. Choose another --out."
                )
        for name in (*self.files, self.record):
            self._check_file(self.folder / name)

    def _check_file(self, target: Path) -> None:
        if not target.exists():
            return
        if any(source.exists() and target.samefile(source) for source in self.inputs):
            raise InputError(
                f"The results would overwrite the input {target}. Choose another --out."
            )
        if not target.is_file():
            raise InputError(f"{target} is in the way of the results. Choose another --out.")
        if not self.overwrite and not self._is_earlier_result(target):
            raise InputError(
                f"{target} is not this command's earlier result, or was edited since. "
                "Choose another --out, or add --overwrite to replace it."
            )

    def _is_earlier_result(self, target: Path) -> bool:
        try:
            hashes = json.loads((self.folder / self.record).read_bytes())["sha256"]
            return target.name == self.record or hashes[target.name] == _sha256(target)
        except (OSError, ValueError, LookupError, TypeError):
            return False

    @contextmanager
    def staging(self, record: dict[str, Any]) -> Iterator[Path]:
        """Lends a folder to write the files in. They all move into place, or none does."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            for left_by_a_kill in self.folder.glob(f"{_STAGING}*"):
                shutil.rmtree(left_by_a_kill, ignore_errors=True)
            with TemporaryDirectory(prefix=_STAGING, dir=self.folder) as name:
                staged = Path(name)
                yield staged
                written = [name for name in self.files if (staged / name).exists()]
                hashes = {name: _sha256(staged / name) for name in written}
                described = json.dumps(record | {"sha256": hashes}, indent=2)
                (staged / self.record).write_text(described + "\n")
                self.check()  # again, as a fit can take minutes
                self._swap(staged, written)
        except OSError as error:
            raise InputError(
                f"The results cannot be written to {self.folder}: {error}. The folder is as it "
                "was. If one of its files is open in another program, close it and try again."
            ) from error

    def _swap(self, staged: Path, written: Sequence[str]) -> None:
        """The old record leaves last and the new one comes first, so no file is ever unlisted."""
        old = [name for name in (*self.files, self.record) if os.path.lexists(self.folder / name)]
        moves = [(self.folder / name, staged / f"old {name}") for name in old]
        moves += [(staged / name, self.folder / name) for name in (self.record, *written)]
        with ExitStack() as undoing:
            for source, target in moves:
                source.replace(target)
                undoing.callback(target.replace, source)
            undoing.pop_all()


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
