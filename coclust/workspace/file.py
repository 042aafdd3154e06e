"""The one file, workspace.coclust: a zip of the index and its parts."""

import io
import threading
import zipfile
import zlib
from os import PathLike
from pathlib import Path

from coclust.errors import InputError
from coclust.limits import MAX_UNPACKED_BYTES
from coclust.workspace.index import INDEX_NAME, NewerFormat, read_index, write_index
from coclust.workspace.packing import Packer
from coclust.workspace.parts import MAX_JSON_BYTES, part_name
from coclust.workspace.records import Index
from coclust.workspace.unpacking import DAMAGE, Reader

FILE_NAME = "workspace.coclust"
_LIMIT = f"{MAX_UNPACKED_BYTES // 2**30} GB"
_MEMBER_MARK, _MAX_MEMBERS = b"PK\x01\x02", 500_000
_ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, OSError, *DAMAGE)


class TooLarge(InputError):
    """For one file."""


def check_fits_one_file(size: int) -> None:
    """Never hand out a file that `read_archive` would refuse."""
    if size > MAX_UNPACKED_BYTES:
        raise TooLarge(
            f"This unpacks to more than {_LIMIT}, too much for one file. "
            "Delete some runs first, or download one study at a time."
        )


class _ZipShelf:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive, self._size = archive, 0

    def __contains__(self, name: str) -> bool:
        return f"parts/{name}" in self._archive.NameToInfo

    def put(self, name: str, data: bytes) -> None:
        self._size += len(data)
        check_fits_one_file(self._size)
        self._archive.writestr(f"parts/{name}", data)


def write_archive(index: Index) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(INDEX_NAME, write_index(index, Packer(_ZipShelf(archive))))
    return file.getvalue()


def read_archive(data: bytes) -> Index:
    """Every study's corpus is checked now; a run, when it is asked for."""
    try:
        if data.count(_MEMBER_MARK) > _MAX_MEMBERS:  # zipfile lists them all in memory
            raise ValueError("it has too many members")
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise TooLarge(f"This workspace file unpacks to more than {_LIMIT}, the limit.")
        lock = threading.Lock()

        def fetch(name: str) -> bytes:
            try:
                with lock:
                    part = _unpack(archive, f"parts/{name}")
            except _ZIP_DAMAGE as error:
                raise KeyError(name) from error
            if name != part_name(part, name.rpartition(".")[2]):
                raise KeyError(name)
            return part

        index = read_index(_unpack(archive, INDEX_NAME), Reader(fetch))
        for study in index.studies.values():
            study.get().data.corpus.get()
        if index.open and index.open not in index.studies:
            raise ValueError("it opens on a study that it lacks")
        return index
    except (NewerFormat, TooLarge):
        raise
    except _ZIP_DAMAGE as error:
        raise InputError(
            "This file is damaged, or is not a Coclust Explorer workspace. Nothing was changed."
        ) from error


def read_file(file: str | PathLike) -> bytes:
    try:
        return Path(file).read_bytes()
    except OSError as error:
        raise InputError(f"Cannot open {file}: {error.strerror}.") from error


def _unpack(archive: zipfile.ZipFile, name: str) -> bytes:
    member = archive.getinfo(name)
    # zipfile unpacks the other methods without a bound, whatever size the member claims.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("a part is packed by another method")
    if name.endswith(".json") and member.file_size > MAX_JSON_BYTES:
        raise ValueError("a JSON part is too large")
    with archive.open(member) as file:
        return file.read(member.file_size)
