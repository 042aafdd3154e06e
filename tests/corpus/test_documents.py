import io

import pytest
from docx import Document
from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, StreamObject

from coclust.corpus.build import make_corpus
from coclust.corpus.layout import guess_layout
from coclust.corpus.model import NO_TEXT
from coclust.corpus.read import read_files, read_pasted, read_path
from coclust.errors import InputError
from tests.corpus.helpers import as_zip, load, read

MAC_FOLDER = {
    "news/sport/1.txt": b"A late goal",
    "news/sport/49960": b"The cup final",
    "news/food/1.md": "Café au lait, très chaud".encode("cp1252"),
    "news/food/photo.jpg": b"\xff\xd8\xff\0",
    "news/.DS_Store": b"\0\0\0\1Bud1",
    "__MACOSX/news/sport/._1.txt": b"\0\5\x16\7",
}


def saved(write):
    stream = io.BytesIO()
    write(stream)
    return stream.getvalue()


def as_pdf(*lines):
    def names(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer = PdfWriter()
    page = writer.add_blank_page(300, 300)
    font = names(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    content = StreamObject()
    shown = " ".join(f"({line}) Tj 0 -14 Td" for line in lines)
    content.set_data(f"BT /F1 12 Tf 10 200 Td {shown} ET".encode())
    page.update(names(Resources=names(Font=names(F1=font))))
    page.replace_contents(content)
    return saved(writer.write)


def test_folders_become_labels_and_the_rest_is_listed(tmp_path):
    corpus = load("news.zip", as_zip(MAC_FOLDER))
    assert corpus.labels == ("food", "sport", "sport")
    assert corpus.texts == ("Café au lait, très chaud", "A late goal", "The cup final")
    assert "cp1252" in corpus.notes[0]
    assert all(name in corpus.notes[1] for name in ("Skipped 3", "photo.jpg", ".DS_Store", "._1"))

    for name, content in MAC_FOLDER.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    source = read_path(tmp_path)
    assert make_corpus(source, guess_layout(source)).fingerprint == corpus.fingerprint


def test_a_macs_accented_folder_names_are_read():
    unflagged = as_zip({"caf__/1.txt": "some words", "tea/1.txt": "more words"})
    assert load("a.zip", unflagged.replace(b"caf__", "café".encode())).labels == ("café", "tea")


def test_the_innermost_folder_is_the_label():
    paths = [f"{part}/{label}/1.txt" for part in ("test", "train") for label in "ab"]
    corpus = load("a.zip", as_zip(dict.fromkeys(paths, "some words")))
    assert corpus.labels == ("a", "b", "a", "b")
    assert corpus.layout.metadata_columns == ("parent folder",)


def test_pdf_word_and_mail_give_their_text():
    document = Document()
    document.add_paragraph("Opening words")
    document.add_table(1, 1).cell(0, 0).text = "In a table"
    mail = b"Subject: Late order\nContent-Transfer-Encoding: base64\n\nU3RpbGwgd2FpdGluZw==\n"
    files = [("a.pdf", as_pdf("The econ-", "omy grew")), ("b.docx", saved(document.save))]
    texts = read_files([*files, ("c.eml", mail)]).table["text"].str.strip().tolist()
    assert texts == [
        "The economy grew",
        "Opening words\n\nIn a table",
        "Late order\n\nStill waiting",
    ]


def test_an_unreadable_document_keeps_its_row_and_is_named():
    corpus = load("a.zip", as_zip({"a.txt": "good words", "b.pdf": "junk", "c.pdf": as_pdf()}))
    assert corpus.left_out == ("", NO_TEXT, NO_TEXT)
    assert "b.pdf could not be read" in corpus.notes[0]
    with pytest.raises(InputError, match="OCR"):
        read("scan.pdf", as_pdf())


@pytest.mark.parametrize(
    ("text", "documents"),
    [
        ("first, of two\r\nsecond, of two\r\n", ["first, of two", "second, of two"]),
        ("one\nwrapped\n\n \ntwo\nwrapped", ["one\nwrapped", "two\nwrapped"]),
        ("\tindented\n\talso indented", ["indented", "also indented"]),
        ("/etc/hostname", ["/etc/hostname"]),
    ],
)
def test_a_lone_text_is_split_into_paragraphs_or_lines(text, documents):
    assert read_pasted(text).table["text"].tolist() == documents
    assert read("a.txt", text).table["text"].tolist() == documents


def test_one_long_report_is_cut_into_passages():
    corpus = load("report.md", "This sentence has five words. " * 200)
    assert [len(text.split()) for text in corpus.texts] == [100] * 10


def test_what_cannot_be_read_is_named(tmp_path):
    with pytest.raises(InputError, match=r"Nothing in photo\.png can be read.*Excel"):
        read("photo.png", b"\x89PNG\0")
    with pytest.raises(InputError, match=r"Cannot open .*missing\.csv"):
        read_path(tmp_path / "missing.csv")
    with pytest.raises(InputError, match="Nothing in"):
        read_path(tmp_path)
