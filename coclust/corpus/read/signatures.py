"""What a file's first bytes show it to be, so that a wrong name gets the right message."""

import re
from collections.abc import Iterator

from coclust.corpus.read.unpacking import File
from coclust.errors import InputError

_OFFICE = b"\xd0\xcf\x11\xe0"  # the container of Office before 2007, and of locked files since
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyphei", re.S
)
_WEB_PAGE = re.compile(
    rb"(\xef\xbb\xbf)?\s*(<(\?xml|!--)[^>]*>\s*)*<(!doctype html|html|table)\b", re.I
)
_MAY_BE_A_PAGE = (".html", ".htm", ".txt", ".text", ".md", ".markdown", ".rst", "")
_CONTROL_BYTE = re.compile(rb"[\x01-\x08\x0e-\x19]")
# The first bytes; what such a file is; the suffixes that it may have.
_STARTS = {
    b"%PDF-": ("a PDF", (".pdf",)),
    b"{\\rtf": ("an RTF document", (".rtf",)),
    b"PAR1": ("a Parquet file", (".parquet",)),
    b"$FL2@": ("an SPSS file", (".sav", ".zsav")),
    b"<stata_dta>": ("a Stata file", (".dta",)),
}
# The same for zips, by the name of a member.
_MEMBERS = {
    b"xl/workbook": ("an Excel workbook", _WORKBOOKS),
    b"word/document": ("a Word document", (".docx",)),
    b"opendocument.spreadsheet": ("an OpenDocument workbook", (".ods", *_WORKBOOKS)),
    b"opendocument.text": ("an OpenDocument text", (".odt",)),
    b"": ("a zip archive", (".zip", ".npz")),
}


def check_signature(file: File) -> None:
    """Refuse a file that is plainly not what its name says."""
    if file.data.startswith(_OFFICE) and "EncryptedPackage".encode("utf-16-le") in file.data:
        raise InputError(f"{file.name} is locked by a password. Save a copy without one.")
    if _PICTURE.match(file.data):
        raise InputError(f"{file.name} is a picture, whatever its name says. It holds no text.")
    if is_web_page(file) and file.suffix not in _MAY_BE_A_PAGE:
        raise InputError(
            f"{file.name} is a web page, whatever its name says: perhaps a sign-in or error page "
            "that was saved instead of the data. Download it again or, if Excel opens it, save it "
            "there as .xlsx."
        )
    for what, suffixes in _identities(file.data):
        if file.suffix in suffixes:
            return
        advice = f"Rename it to end in {suffixes[0]}." if suffixes else "Save it as .docx."
        raise InputError(f"{file.name} is {what}, whatever its name says. {advice}")
    if file.suffix in _WORKBOOKS and not _CONTROL_BYTE.search(file.data[:1000]):
        raise InputError(f"{file.name} is plain text, not a workbook. Rename it to end in .csv.")


def is_web_page(file: File) -> bool:
    return bool(_WEB_PAGE.match(file.data[:2000]))


def _identities(data: bytes) -> Iterator[tuple[str, tuple[str, ...]]]:
    yield from (identity for start, identity in _STARTS.items() if data.startswith(start))
    if data.startswith(b"PK\x03\x04"):
        yield from (identity for member, identity in _MEMBERS.items() if member in data)
    elif data.startswith(_OFFICE):
        is_book = any(name.encode("utf-16-le") in data for name in ("Workbook", "Book\0"))
        yield ("an Excel workbook", (".xls", *_WORKBOOKS)) if is_book else ("an old Word file", ())
