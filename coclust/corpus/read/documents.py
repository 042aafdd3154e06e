"""Files of running text: plain text, Markdown, web pages, word processors', PDF and subtitles."""

import io
import re

from coclust.corpus.read import rich_text
from coclust.corpus.read.cells import cell_text
from coclust.corpus.read.signatures import is_web_page
from coclust.corpus.read.talk import subtitle_kind, subtitle_turns, table_turns
from coclust.corpus.read.units import Document
from coclust.corpus.read.unpacking import File
from coclust.errors import InputError


def plain_document(file: File, encoding: str) -> Document:
    if subtitle_kind(text := file.text(encoding)):
        return subtitle_document(file, encoding)
    if is_web_page(file):
        return web_document(file, encoding)
    return Document(text, file.encoding(encoding), unit="")


def marked_up_document(file: File, encoding: str) -> Document:
    return Document(file.text(encoding), file.encoding(encoding))


def subtitle_document(file: File, encoding: str) -> Document:
    text = file.text(encoding)
    turns = subtitle_turns(text, subtitle_kind(text) or file.suffix[1:])
    return Document(
        "\n\n".join(each["text"] for each in turns), file.encoding(encoding), turns=turns
    )


def web_document(file: File, encoding: str) -> Document:
    return _formatted(rich_text.web_page(file.text(encoding)), file.encoding(encoding), "file")


def word_document(file: File, encoding: str) -> Document:
    return _formatted(rich_text.word_page(file))


def open_document(file: File, encoding: str) -> Document:
    return _formatted(rich_text.open_document_page(file))


def rtf_document(file: File, encoding: str) -> Document:
    return _formatted(rich_text.rtf_page(file.text(encoding)), file.encoding(encoding))


def _formatted(page: rich_text.Page, encoding: str = "", unit: str = "paragraph") -> Document:
    """A table of turns is the document if it holds nearly all of the text."""
    is_table = sum(len(cell) + 2 for row in page.rows for cell in row) > 0.7 * len(page.text)
    return Document(page.text, encoding, unit, table_turns(page.rows) if is_table else None)


def pdf_document(file: File, encoding: str) -> Document:
    from pypdf import PdfReader

    pdf = PdfReader(io.BytesIO(file.data))
    # A file that only forbids editing is encrypted too, but with no password.
    if pdf.is_encrypted and not pdf.decrypt(""):
        raise InputError(f"{file.name} is locked by a password. Save a copy without one.")
    text = "\n\n".join(page.extract_text() for page in pdf.pages)
    if not text.strip():
        raise InputError(f"{file.name} has no text, only pictures. A scan needs OCR first.")
    # Words that the typesetter broke at the end of a line.
    return Document(cell_text(re.sub(r"(?<=[a-zß-ÿ])-\n(?=[a-zß-ÿ])", "", text)))
