"""Files as bytes: archives opened within the limits, and the encoding of their text."""

import codecs
import gzip
import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from coclust import limits
from coclust.errors import InputError, Stopped

# DOS and Mac code pages are left out: on a few accents they are guessed in place of Windows-1252.
_LIKELY_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_LIKELY_ENCODINGS += ["cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"]
_LIKELY_ENCODINGS += ["cp932", "gb18030", "big5", "cp949"]
_GZIP_MAGIC = b"\x1f\x8b"
_ZIP_MAGIC = b"PK\x03\x04"
_ENCRYPTED = 1


@dataclass(frozen=True)
class File:
    name: str  # a path with forward slashes, as it stood in its archive or folder
    data: bytes
    _encodings: dict[str, str] = field(default_factory=dict, init=False, compare=False)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    def encoding(self, chosen: str = "") -> str:
        """The chosen encoding, or else the likeliest, once it is known to fit the whole file."""
        if chosen not in self._encodings:
            self._encodings[chosen] = self._checked(_named(chosen) if chosen else self._likeliest())
        return self._encodings[chosen]

    def _likeliest(self) -> str:
        from chardet import detect

        found = detect(self.data, max_bytes=len(self.data) + 1, include_encodings=_LIKELY_ENCODINGS)
        return codecs.lookup(found["encoding"] or "utf-8").name

    def _checked(self, encoding: str) -> str:
        try:
            self.data.decode(encoding)
        except UnicodeDecodeError as error:
            line = self.data[: error.start].decode(encoding, "replace").count("\n") + 1
            raise InputError(
                f"Line {line:,} of {self.name} is not text in the expected encoding, {encoding}. "
                "Choose another (--encoding), or save the file as UTF-8."
            ) from error
        return encoding

    def lines(self, encoding: str) -> io.TextIOWrapper:
        """The text with its line ends as they are, and without a byte order mark."""
        codec = "utf-8-sig" if encoding == "utf-8" else encoding
        return io.TextIOWrapper(io.BytesIO(self.data), codec, newline="")

    def text(self, chosen_encoding: str = "") -> str:
        """The text, with plain line ends."""
        return plain_lines(self.lines(self.encoding(chosen_encoding)).read())


def plain_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _named(encoding: str) -> str:
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        raise InputError(f"There is no encoding (--encoding) called {encoding}.") from None
    return codecs.lookup(encoding).name


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Words a failure to parse a file. Each library has exceptions of its own, without a list."""
    try:
        yield
    except (InputError, Stopped):
        raise
    except Exception as error:
        raise InputError(
            f"{name} could not be read: it is damaged, cut off, or not what its name says "
            f"({str(error)[:200] or type(error).__name__})."
        ) from error


def check_file_size(name: str, size: int) -> None:
    if size > limits.MAX_FILE_BYTES:
        raise InputError(
            f"{name} is larger than the limit of {limits.MAX_FILE_BYTES / 2**20:,.0f} MB."
        )


def check_unpacked_size(name: str, size: int) -> None:
    if size > limits.MAX_UNPACKED_BYTES:
        raise InputError(
            f"{name} unpacks to more than the limit of {limits.MAX_UNPACKED_BYTES / 2**20:,.0f} MB."
        )


def check_shape(name: str, rows: int, cells: int = 0) -> None:
    if rows > limits.MAX_ROWS:
        raise InputError(f"{name} has more than the limit of {limits.MAX_ROWS:,} rows.")
    if cells > limits.MAX_CELLS:
        raise InputError(f"{name} has more than the limit of {limits.MAX_CELLS:,} cells.")


def check_width(name: str, columns: int) -> None:
    if columns > limits.MAX_WORDS:
        raise InputError(f"{name} has more than the limit of {limits.MAX_WORDS:,} columns.")


def is_system_file(name: str) -> bool:
    """What macOS, Windows and Office leave in a folder unasked."""
    parts = PurePosixPath(name).parts
    return any(
        part in ("__MACOSX", "Thumbs.db", "desktop.ini") or part.startswith((".", "~$"))
        for part in parts
        if part != ".."
    )


def _member_name(member: zipfile.ZipInfo) -> str:
    """A Mac writes names in UTF-8 without saying so, and zipfile then reads them as cp437."""
    name = member.filename.replace("\\", "/")
    with suppress(UnicodeError):
        name = name.encode("cp437").decode()
    return name


class Unpacker:
    """Opens zips and gzips. Sizes add up over its files, and are checked before they are held."""

    def __init__(self) -> None:
        self._total = 0

    def members(self, file: File) -> list[File]:
        """The files in a zip."""
        file = self.opened(file)
        members = []
        with reading(file.name), zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            for member in archive.infolist():
                if member.flag_bits & _ENCRYPTED:
                    raise InputError(f"{file.name} is locked by a password. Unzip it first.")
                if not member.is_dir():
                    with archive.open(member) as stream:
                        data = stream.read(member.file_size)
                    members.append(File(_member_name(member), data))
        return members

    def opened(self, file: File) -> File:
        """The file out of its gzip, if it has one, and known to be of a size that can be read."""
        with reading(file.name):
            if file.data.startswith(_GZIP_MAGIC):
                with gzip.open(io.BytesIO(file.data)) as stream:
                    while block := stream.read(2**22):
                        self._add(file, len(block))
                file = File(file.name, gzip.decompress(file.data))
            # Workbooks, Word files and .npz are zips too.
            if file.data.startswith(_ZIP_MAGIC):
                is_zip = zipfile.is_zipfile(io.BytesIO(file.data))
                members = zipfile.ZipFile(io.BytesIO(file.data)).infolist() if is_zip else []
                # The last list in an uncompressed zip that is cut off may be that of a member.
                if all(member.header_offset for member in members):
                    raise InputError(
                        f"{file.name} is cut off: the list of contents at its end is missing. "
                        "Download or save it again."
                    )
                check_shape(file.name, len(members))
                self._add(file, sum(member.file_size for member in members))
        return File(file.name[:-3], file.data) if file.suffix == ".gz" else file

    def _add(self, file: File, size: int) -> None:
        self._total += size
        check_unpacked_size(file.name, self._total)
