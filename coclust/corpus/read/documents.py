"""Files that are one document each: plain text, Markdown, web pages, mail, PDF and Word."""

import io
import re
from collections.abc import Sequence
from itertools import takewhile
from pathlib import PurePosixPath

from coclust.corpus.model import ReadOptions, Source
from coclust.corpus.read.cells import cell_text
from coclust.corpus.read.header import table_source
from coclust.corpus.read.unpacking import File, check_shape
from coclust.errors import InputError
from coclust.messages import counted

_SUFFIXES = {".txt", ".text", ".md", ".markdown", ".rst", ".html", ".htm", ".eml", ".pdf", ".docx"}


def is_document(file: File) -> bool:
    """Mail and news archives number their files, and give them no suffix."""
    is_unmarked = not file.suffix or file.suffix[1:].isdecimal()
    return file.suffix in _SUFFIXES or (is_unmarked and b"\0" not in file.data[:1000])


def document_text(file: File, encoding: str) -> str:
    if file.suffix == ".pdf":
        return _pdf_text(file)
    if file.suffix == ".docx":
        return _word_text(file)
    if file.suffix == ".eml":
        return _mail_text(file)
    return file.text(encoding)


def _pdf_text(file: File) -> str:
    from pypdf import PdfReader

    text = "\n\n".join(page.extract_text() for page in PdfReader(io.BytesIO(file.data)).pages)
    if not text.strip():
        raise InputError(f"{file.name} has no text, only pictures. A scan needs OCR first.")
    # Words that the typesetter broke at the end of a line.
    return cell_text(re.sub(r"(?<=[a-zß-ÿ])-\n(?=[a-zß-ÿ])", "", text))


def _word_text(file: File) -> str:
    from docx import Document

    # Every paragraph in reading order, those in tables included.
    paragraphs = Document(io.BytesIO(file.data)).element.body.xpath(".//w:p")
    return "\n\n".join(filter(None, (paragraph.text for paragraph in paragraphs)))


def _mail_text(file: File) -> str:
    from email import message_from_bytes, policy

    message = message_from_bytes(file.data, policy=policy.default)
    body = message.get_body(("plain", "html"))
    return cell_text(f"{message.get('subject', '')}\n\n{body.get_content() if body else ''}")


def documents_source(name: str, texts: Sequence[tuple[str, str]], options: ReadOptions) -> Source:
    """(path, text) pairs as a table. The innermost folder is the label, if folders differ."""
    folders = [PurePosixPath(path).parent.parts for path, _ in texts]
    levels = zip(*folders, strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    folders = [parts[shared:] for parts in folders]
    columns = [("file", [cell_text(path) for path, _ in texts])]
    if any(folders):
        columns.append(("folder", [cell_text("".join(parts[-1:])) for parts in folders]))
    if any(len(parts) > 1 for parts in folders):
        columns.append(("parent folder", [cell_text("/".join(parts[:-1])) for parts in folders]))
    return table_source(name, [*columns, ("text", [text for _, text in texts])], options)


def split_source(name: str, text: str, options: ReadOptions) -> Source:
    """One text as many documents: its paragraphs or, if it has next to none, its lines."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip()
    lines = text.count("\n") + 1
    check_shape(name, lines // 4)
    paragraphs = re.split(r"\n\s*\n", text)
    by_paragraph = len(paragraphs) > max(1, lines / 25)
    parts = [part.strip() for part in (paragraphs if by_paragraph else text.split("\n"))]
    parts = [part for part in parts if part]
    check_shape(name, len(parts))
    unit = counted(len(parts), "paragraph" if by_paragraph else "line")
    return table_source(name, [("text", parts)], options, (f"Read {unit}, a document each.",))
