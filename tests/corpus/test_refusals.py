"""A file that cannot be read is told why."""

import io
import struct
import zipfile

import numpy as np
import pytest
from pypdf import PdfWriter
from scipy.io import savemat

from coclust.errors import InputError
from tests.corpus.helpers import as_workbook, as_zip, load, read
from tests.corpus.test_documents import as_pdf, saved

BOOK = as_workbook({"Data": [["text"], ["Some words"]]})
ZIP = as_zip({"a.txt": "Some words", "b.txt": "More words"})
PAGE = "<!DOCTYPE html>\n<html><body>Sign in, please</body></html>"


def stored(files):
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w", zipfile.ZIP_STORED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return written.getvalue()


def locked_pdf(password):
    writer = PdfWriter(clone_from=io.BytesIO(as_pdf("Some words")))
    writer.encrypt(password, "owner", algorithm="AES-128")
    return saved(writer.write)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", BOOK, r"is an Excel workbook.*\.xlsx"),
        ("a.txt", BOOK, "is an Excel workbook"),
        ("a.csv", b"\x89PNG\r\n\x1a\n\0\0", "is a picture"),
        ("a.csv", b"\xff\xd8\xff\xe0\0\x10JFIF", "is a picture"),
        ("a.csv", as_pdf("Some words"), "is a PDF"),
        ("a.csv", ZIP, "is a zip archive"),
        ("a.csv", PAGE, "is a web page"),
        ("a.xls", PAGE, "is a web page"),
        ("a.xls", "id\ttext\n1\tSome words\n", "is plain text"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.pdf", locked_pdf("secret"), "locked by a password"),
        ("a.zip", ZIP[:-30], "is cut off"),
        ("a.zip", stored({"a.xlsx": BOOK, "b.txt": "More words" * 20})[:-200], "is cut off"),
        ("a.json", "[" * 100_000 + "]" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_the_message_names_the_cause(name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(name, content)


@pytest.mark.parametrize("name", ["a.csv", "a.txt", "a.md", "a.json"])
def test_a_wrong_encoding_is_refused_by_its_line(name):
    with pytest.raises(InputError, match=f"Line 9,001 of {name} is not text in"):
        read(name, b"plain\n" * 9000 + b"caf\xe9 au lait\n", encoding="utf-8")


def test_a_table_that_starts_with_markup_is_no_web_page():
    assert len(read("a.csv", "<b>text</b>\nSome words here now\nMore words here now\n").table) == 2


def test_a_pdf_that_only_forbids_editing_is_read():
    assert load("a.pdf", locked_pdf("")).texts[0].strip() == "Some words"


def matlab(**options):
    return saved(lambda file: savemat(file, {"A": np.eye(3)}, **options))


def test_a_version_4_matlab_file_is_read():
    assert read("a.mat", matlab(format="4")).counts.sum() == 3


def test_a_matlab_string_variable_is_skipped_and_reported():
    def element(kind, data):
        return struct.pack("<II", kind, len(data)) + data + b"\0" * (-len(data) % 8)

    names = b"".join(element(1, name) for name in (b"terms", b"MCOS", b"string"))
    opaque = element(14, element(6, struct.pack("<II", 17, 0)) + names + matlab()[128:])
    source = read("a.mat", matlab() + opaque)
    assert source.counts.sum() == 3
    assert "string array" in source.notes[1]
