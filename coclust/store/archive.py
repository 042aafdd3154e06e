"""The one file, workspace.coclust: a zip of the index and its parts."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from coclust.errors import InputError
from coclust.limits import MAX_UNPACKED_BYTES
from coclust.messages import listed
from coclust.run import Run
from coclust.store.checks import check_corpus, check_run
from coclust.store.database import Database
from coclust.store.index import INDEX_NAME, Index
from coclust.store.parts import MAX_JSON_BYTES, Reader, part_name

FILE_NAME = "workspace.coclust"
_LIMIT = f"{MAX_UNPACKED_BYTES // 2**30} GB"
_MEMBER_MARK, _MAX_MEMBERS = b"PK\x01\x02", 500_000
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ArithmeticError,
    EOFError,
    LookupError,
    MemoryError,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
)


def check_fits_one_file(sizes: Iterable[int]) -> None:
    """Never hand out a file that `read_archive` would refuse."""
    if sum(sizes) > MAX_UNPACKED_BYTES:
        raise InputError(
            f"This workspace unpacks to more than {_LIMIT}, too much for one file. "
            "Delete some runs first, or download one run at a time."
        )


def write_archive(index: Index, database: Database) -> bytes:
    contents, sizes = index.to_bytes(), database.sizes()
    names = sorted(index.all_parts(database.get))
    check_fits_one_file([len(contents), *(sizes[name] for name in names)])
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(INDEX_NAME, contents)
        for name in names:
            archive.writestr(f"parts/{name}", database.get(name))
    return file.getvalue()


@contextmanager
def read_archive(data: bytes) -> Iterator[tuple[Index, Reader]]:
    """Parts are unpacked as they are read. Damage found meanwhile becomes an InputError."""
    try:
        if data.count(_MEMBER_MARK) > _MAX_MEMBERS:  # zipfile lists them all in memory
            raise ValueError("it has too many members")
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"This workspace file unpacks to more than {_LIMIT}, the limit.")

            def fetch(name: str) -> bytes:
                part = _unpack(archive, f"parts/{name}")
                if name != part_name(part, name.rpartition(".")[2]):
                    raise ValueError("a part does not match its name")
                return part

            reader = Reader(fetch)
            yield Index.from_bytes(_unpack(archive, INDEX_NAME), reader), reader
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(
            "This file is damaged, or is not a Coclust Explorer workspace. Nothing was changed."
        ) from error


def open_run(file: str | Path, run_id: str = "") -> Run:
    """A run from a workspace file: by default the one on show when it was saved."""
    try:
        data = Path(file).read_bytes()
    except OSError as error:
        raise InputError(f"Cannot open {file}: {error.strerror}.") from error
    with read_archive(data) as (index, reader):
        if not index.runs:
            raise InputError("This workspace holds no run yet.")
        if run_id and run_id not in index.runs:
            raise InputError(
                f"This workspace has no run {run_id}. Its newest are: "
                f"{listed(list(index.runs)[::-1])}."
            )
        entry = index.runs.get(run_id or index.main_run) or next(reversed(index.runs.values()))
        corpus = index.corpora[entry.corpus].load(entry.corpus, reader)
        run = entry.load(corpus, reader)
        check_corpus(corpus)
        check_run(run)
        return run


def _unpack(archive: zipfile.ZipFile, name: str) -> bytes:
    member = archive.getinfo(name)
    # zipfile unpacks the other methods without a bound, whatever size the member claims.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("a part is packed by another method")
    if name.endswith(".json") and member.file_size > MAX_JSON_BYTES:
        raise ValueError("a JSON part is too large")
    with archive.open(member) as file:
        return file.read(member.file_size)
