"""Literature exports: RIS, Web of Science, PubMed and BibTeX."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

from coclust.corpus.model import ReadOptions, Source
from coclust.corpus.read.header import records_source
from coclust.corpus.read.unpacking import File
from coclust.errors import InputError
from coclust.messages import counted, listed
from coclust.progress import OnStep

# Exports may open with a few lines about the search.
RIS = re.compile(r"(?:.*\n){0,10}?TY  ?- \w+ *\n(?:\s*\n)?[A-Z][A-Z0-9]  ?-")
WEB_OF_SCIENCE = re.compile(r"(?:FN[ \t].*\nVR[ \t].*\n\s*)?PT[ \t][A-Z] *\n[A-Z][A-Z0-9][ \t]")
PUBMED = re.compile(r"PMID- ?\d+")
_BIBTEX_PREFACE = (  # comments, and what Scopus, JabRef and Mendeley write before the first entry
    "%|@(?i:comment|string|preamble)|Scopus|EXPORT DATE|This file was created|Encoding:"
    "|Automatically generated|Any changes to this file|BibTeX export options"
)
BIBTEX = re.compile(rf"(?:(?:(?:{_BIBTEX_PREFACE}).*)?\n)*@\w+ *\{{[^\n,]*,\s*[\w-]+ *=")

# Each column, and the tags that may hold it, best first. Other tags become columns as they are.
_RIS_TAGS = {
    "id": ("ID", "AN"),
    "title": ("TI", "T1"),
    "abstract": ("AB", "N2"),
    "year": ("PY", "Y1", "DA"),
    "journal": ("JF", "T2", "JO", "JA", "J2"),
    "authors": ("AU", "A1"),
    "keywords": ("KW",),
    "doi": ("DO",),
}
_SHARED_TAGS = {"title": ("TI",), "abstract": ("AB",), "authors": ("AU",)}
_WEB_OF_SCIENCE_TAGS = _RIS_TAGS | _SHARED_TAGS | {"id": ("UT",), "year": ("PY", "EA")}
_WEB_OF_SCIENCE_TAGS |= {"journal": ("SO",), "keywords": ("DE",), "doi": ("DI",)}
_PUBMED_TAGS = _RIS_TAGS | _SHARED_TAGS | {"id": ("PMID",), "year": ("DP",)}
_PUBMED_TAGS |= {"title": ("TI", "BTI")}  # a book has only the second
_PUBMED_TAGS |= {"journal": ("JT", "TA"), "keywords": ("OT",)}
_BIBTEX_FIELDS: dict[str, tuple[str, ...]] = {name: (name,) for name in _RIS_TAGS}
_BIBTEX_FIELDS |= {"id": ("ID",), "authors": ("author",)}
_BIBTEX_FIELDS |= {"year": ("year", "date"), "journal": ("journal", "journaltitle", "booktitle")}
_RUNNING_TEXT = {"TI", "T1", "AB", "N2", "JF", "T2", "JO", "SO", "JT", "DE", "FX"}
_ALWAYS = ("title", "abstract", "year", "journal")
_NOT_LATEX = ("ID", "url", "doi", "file")
# References to other works and places, and a link's address, are no part of the prose.
_POINTER = re.compile(
    r"(?:[ ~]?\\(?:[a-z]*cite[a-z]*|label)|\\[a-z]*ref)\*?(?:\[[^]]*\])*\{[^{}]*\}"
)
_SIGNS = {"textless": "<", "textgreater": ">", "LaTeX": "LaTeX", "TeX": "TeX"}
_TAGGED = re.compile(r"([A-Z][A-Z0-9]{1,3}) {0,2}-(?: |$)")


def read_ris(file: File, options: ReadOptions, on_step: OnStep) -> Source:
    from rispy import RisParser

    text = re.sub(r"(?m)^([A-Z][A-Z0-9]) -(?= |$)", r"\1  -", file.text(options.encoding))
    return _source(file, _tagged(file, text, RisParser), _RIS_TAGS, options)


def read_web_of_science(file: File, options: ReadOptions, on_step: OnStep) -> Source:
    from rispy import WokParser

    text = re.sub(r"(?m)^\t", "   ", file.text(options.encoding))
    return _source(file, _tagged(file, text, WokParser), _WEB_OF_SCIENCE_TAGS, options)


def read_pubmed(file: File, options: ReadOptions, on_step: OnStep) -> Source:
    from rispy import RisParser

    class PubMedParser(RisParser):
        START_TAG = "PMID"

        def parse_line(self, line: str) -> Any:
            tagged = _TAGGED.match(line)
            return (tagged[1], line[tagged.end() :].strip()) if tagged else (None, line.strip())

    # PubMed marks only where a record starts.
    text = file.text(options.encoding).replace("\nPMID-", "\nER  -\nPMID-") + "\nER  -"
    return _source(file, _tagged(file, text, PubMedParser), _PUBMED_TAGS, options)


def _tagged(file: File, text: str, parser: Any) -> list[dict[str, str]]:
    lines = [line.lstrip("\ufeff") for line in text.split("\n") if line.strip()]
    # Every tag is kept under its own name, and as a list: rispy would drop a repeated one.
    tags = {parser().parse_line(line)[0] for line in lines} - {None}
    mapping = {tag: tag for tag in (*tags, parser.START_TAG, parser.UNKNOWN_TAG)}
    reader = parser(mapping=mapping, list_tags=list(tags), delimiter_tags_mapping={})
    records = reader.parse_lines(iter(lines))
    started = sum(reader.parse_line(line)[0] == parser.START_TAG for line in lines)
    if started != len(records):
        raise InputError(
            f"{file.name} is cut off or damaged: {counted(started, 'record')} start in it, and "
            f"{len(records):,} end with ER."
        )
    return [{tag: _joined(tag, value) for tag, value in each.items()} for each in records]


def _joined(tag: str, value: str | list[str]) -> str:
    return value if isinstance(value, str) else (" " if tag in _RUNNING_TEXT else "; ").join(value)


class _Abbreviations(dict[str, str]):
    """Journals' abbreviations are often defined in another file, and then stand for themselves."""

    def __missing__(self, name: str) -> str:
        return name


def read_bibtex(file: File, options: ReadOptions, on_step: OnStep) -> Source:
    from bibtexparser.bparser import BibTexParser

    parser = BibTexParser(ignore_nonstandard_types=False)
    parser.bib_database.strings = _Abbreviations(parser.bib_database.strings)
    # Scopus and Web of Science write field names and keys with spaces, which BibTeX does not allow.
    text = re.sub(
        r"(?m)^\s*[\w-]+( [\w-]+){1,3}(?= *= *\{)",
        lambda name: "_".join(name[0].split()),
        file.text(options.encoding),
    )
    text = re.sub(r"(?m)^@\w+\{[^,\n{}=]+,", lambda key: key[0].replace(" ", ""), text)
    entries = parser.parse(text).entries
    records = [{name: _plain(name, value) for name, value in each.items()} for each in entries]
    source = _source(file, records, _BIBTEX_FIELDS, options)
    keys = re.findall(r"(?im)^\s*@(?!comment|string|preamble)\w+\s*[{(]\s*([^,\n]*)", text)
    if broken := sorted(set(map(str.strip, keys)) - {each["ID"] for each in entries}):
        note = f"Skipped what is cut off or is not valid BibTeX: {listed(broken)}."
        source = replace(source, notes=(*source.notes, note))
    return source


def _plain(field: str, value: str) -> str:
    if "\\" in value and field not in _NOT_LATEX:
        # Databases leave these signs bare, where LaTeX would take "50% of" for a comment.
        bare = r"(?<!\\)[%&#$]" if len(re.findall(r"(?<!\\)\$", value)) % 2 else r"(?<!\\)[%&#]"
        latex = re.sub(bare, r"\\\g<0>", _POINTER.sub("", value))
        with suppress(LookupError, AttributeError, TypeError):  # a command without its arguments
            return " ".join(_latex_reader().latex_to_text(latex).split())
    return " ".join(re.sub("[{}]", "", value).split())


@cache
def _latex_reader() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

    commands = get_default_latex_context_db()
    signs = [MacroTextSpec(name, sign) for name, sign in _SIGNS.items()]
    commands.add_context_category("signs", signs, prepend=True)
    commands.set_unknown_macro_spec(MacroTextSpec("", discard=False))  # keeps what it encloses
    return LatexNodes2Text(commands)


def _source(
    file: File,
    records: Iterable[Mapping[str, str]],
    tags: Mapping[str, tuple[str, ...]],
    options: ReadOptions,
) -> Source:
    def named(record: Mapping[str, str]) -> dict[str, str]:
        rest, columns = dict(record), {}
        for column, choices in tags.items():
            value = next((rest.pop(tag) for tag in choices if rest.get(tag)), "")
            if value or column in _ALWAYS:
                columns[column] = value
        if year := re.search(r"\d{4}", columns["year"]):
            columns["year"] = year[0]
        return columns | {tag: value for tag, value in rest.items() if value}

    source = records_source(file.name, map(named, records), options, ("title", "abstract"))
    return replace(source, used=ReadOptions(encoding=file.encoding(options.encoding)))
