"""The table of formats. To add one, write its reader and give it a line here."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from coclust.corpus.model import ReadOptions, Source
from coclust.corpus.read import documents, literature, mail
from coclust.corpus.read.delimited import delimited_top, read_delimited
from coclust.corpus.read.dialects import is_table
from coclust.corpus.read.header_rules import Row
from coclust.corpus.read.iramuteq import IRAMUTEQ, read_iramuteq
from coclust.corpus.read.json_records import read_json
from coclust.corpus.read.news import articles_of
from coclust.corpus.read.signatures import is_web_page
from coclust.corpus.read.structured import read_labelled, read_parquet
from coclust.corpus.read.talk import is_talk
from coclust.corpus.read.units import Document
from coclust.corpus.read.unpacking import File, plain_lines
from coclust.corpus.read.workbooks import read_workbook, workbook_top
from coclust.progress import OnStep


@dataclass(frozen=True)
class TableFormat:
    """A file of rows or records."""

    name: str
    suffixes: tuple[str, ...]
    read: Callable[[File, ReadOptions, OnStep], Source]
    opening: re.Pattern[str] | None = None  # by which it is known when it is saved as .txt
    top: Callable[[File, ReadOptions], dict[int, Row]] | None = None  # if a row is its header


@dataclass(frozen=True)
class DocumentFormat:
    """A file of running text."""

    name: str
    suffixes: tuple[str, ...]
    read: Callable[[File, str], Document]


DELIMITED = TableFormat("CSV, TSV", (".csv", ".tsv", ".tab"), read_delimited, top=delimited_top)
PLAIN_TEXT = DocumentFormat("text", (".txt", ".text"), documents.plain_document)
_TABLES = (
    DELIMITED,
    TableFormat("Excel, ODS", (".xlsx", ".xlsm", ".xls", ".ods"), read_workbook, top=workbook_top),
    TableFormat("SPSS, Stata", (".sav", ".zsav", ".dta"), read_labelled),
    TableFormat(
        "JSON, JSONL", (".json", ".jsonl", ".ndjson"), read_json, re.compile(r'\[?\s*\{\s*"')
    ),
    TableFormat("Parquet", (".parquet",), read_parquet),
    TableFormat("RIS", (".ris",), literature.read_ris, literature.RIS),
    TableFormat("BibTeX", (".bib", ".bibtex"), literature.read_bibtex, literature.BIBTEX),
    TableFormat(
        "Web of Science",
        (".ciw", ".isi"),
        literature.read_web_of_science,
        literature.WEB_OF_SCIENCE,
    ),
    TableFormat("PubMed", (".nbib",), literature.read_pubmed, literature.PUBMED),
    TableFormat("IRaMuTeQ", (), read_iramuteq, IRAMUTEQ),
    TableFormat("mailboxes", (".mbox", ".mbx"), mail.read_mailbox, mail.MAILBOX),
)
_DOCUMENTS = (
    PLAIN_TEXT,
    DocumentFormat("Markdown", (".md", ".markdown", ".rst"), documents.marked_up_document),
    DocumentFormat("HTML", (".html", ".htm"), documents.web_document),
    DocumentFormat("Word (.docx)", (".docx",), documents.word_document),
    DocumentFormat("OpenDocument text (.odt)", (".odt",), documents.open_document),
    DocumentFormat("RTF", (".rtf",), documents.rtf_document),
    DocumentFormat("PDF", (".pdf",), documents.pdf_document),
    DocumentFormat("mail (.eml)", (".eml",), mail.mail_document),
    DocumentFormat("subtitles", (".vtt", ".srt", ".sbv"), documents.subtitle_document),
)
MATRIX_SUFFIXES = (".mtx", ".npz", ".mat")
FORMATS = (
    ", ".join(each.name for each in (*_TABLES, *_DOCUMENTS))
    + ", Matrix Market, .npz and .mat, also zipped or gzipped"
)

_BY_SUFFIX: dict[str, TableFormat | DocumentFormat] = {
    suffix: each for each in (*_TABLES, *_DOCUMENTS) for suffix in each.suffixes
}
_OPENING = 2**16


def format_named(file: File) -> TableFormat | DocumentFormat | None:
    """The format that a file's name claims. Mail and news archives only number their files."""
    is_unmarked = not file.suffix or file.suffix[1:].isdecimal()
    if is_unmarked and b"\0" not in file.data[:1000]:
        return PLAIN_TEXT
    return _BY_SUFFIX.get(file.suffix)


def table_within(file: File, options: ReadOptions) -> TableFormat | None:
    """The format of a plain text file that holds rows or records, and not running text."""
    if options.unit:
        return None
    if options.separator:
        return DELIMITED
    encoding = file.encoding(options.encoding)
    opening = plain_lines(file.lines(encoding).read(_OPENING)).lstrip()
    for each in _TABLES:
        if each.opening and each.opening.match(opening):
            return each
    if options.header or options.kind in ("counts", "triples"):
        return DELIMITED
    is_running_text = is_talk(opening) or articles_of(opening) or is_web_page(file)
    return DELIMITED if not is_running_text and is_table(file, encoding) else None
