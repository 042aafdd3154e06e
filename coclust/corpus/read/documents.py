"""Files of running text: plain text, Markdown, web pages, RTF, PDF and subtitles."""

import io
import re

from coclust.corpus.read.cells import cell_text
from coclust.corpus.read.talk import subtitle_kind, subtitle_turns
from coclust.corpus.read.units import Document
from coclust.corpus.read.unpacking import File
from coclust.errors import InputError


def plain_document(file: File, encoding: str) -> Document:
    if subtitle_kind(text := file.text(encoding)):
        return subtitle_document(file, encoding)
    return Document(text, file.encoding(encoding), unit="")


def marked_up_document(file: File, encoding: str) -> Document:
    return Document(file.text(encoding), file.encoding(encoding))


def subtitle_document(file: File, encoding: str) -> Document:
    text = file.text(encoding)
    turns = subtitle_turns(text, subtitle_kind(text) or file.suffix[1:])
    return Document("\n\n".join(turn.text for turn in turns), file.encoding(encoding), turns=turns)


def rtf_document(file: File, encoding: str) -> Document:
    from striprtf.striprtf import rtf_to_text

    text = rtf_to_text(file.text(encoding), errors="replace")
    # RTF writes an emoji as its two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return Document(text.replace("\n", "\n\n"), file.encoding(encoding), unit="paragraph")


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
