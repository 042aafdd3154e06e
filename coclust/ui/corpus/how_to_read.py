"""How a file is read: each choice, and what was worked out where none was made."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import streamlit as st

from coclust.corpus.model import Source
from coclust.corpus.read import top_rows
from coclust.messages import shortened
from coclust.study.inputs import uploads_of
from coclust.study.open_study import OpenStudy
from coclust.ui import forms, loading, text
from coclust.ui.corpus.changes import changing
from coclust.ui.jobs import Job
from coclust.workspace.parts import Ref
from coclust.workspace.records import Files

GUESS = "Work it out"
# Each option's label, and its values' titles.
CHOICES = {
    "kind": (
        "The table holds",
        {"text": "Texts", "counts": "Counts of words", "triples": "Counts as row, column, count"},
    ),
    "header": ("Column names", {"yes": "In the first row", "no": "None"}),
    "separator": (
        "Cells are parted by",
        {
            "comma": "Commas",
            "semicolon": "Semicolons",
            "tab": "Tabs",
            "bar": "Bars",
            "space": "Spaces",
            "none": "Nothing",
        },
    ),
    "unit": (
        "One document is",
        {
            "file": "A file",
            "paragraph": "A paragraph",
            "line": "A line",
            "turn": "A speaker's turn",
            "article": "A news article",
        },
    ),
    "encoding": (
        "Encoding",
        {
            "utf-8": "UTF-8",
            "utf-16": "UTF-16",
            "cp1252": "Western (Windows)",
            "mac-roman": "Western (old Mac)",
            "cp1250": "Central European",
            "cp1251": "Cyrillic",
            "cp1253": "Greek",
            "cp1254": "Turkish",
            "cp1255": "Hebrew",
            "cp1256": "Arabic",
            "cp874": "Thai",
            "gb18030": "Chinese, simplified",
            "big5": "Chinese, traditional",
            "cp932": "Japanese",
            "cp949": "Korean",
        },
    ),
}
_ALSO_UTF_8 = {"ascii": "UTF-8", "utf-8-sig": "UTF-8"}
_SETTLED_BY_SUFFIX = (".csv", ".tsv", ".tab", ".rtf", ".md", ".html", ".eml", ".vtt", ".srt")
_SHOWN_CELLS = 8


@dataclass(frozen=True)
class HeldFile:
    """One of a study's files, and the verb that reads it again."""

    study: OpenStudy
    name: str  # among the study's files
    source: Source
    files: Ref[Files]
    read: Callable[..., OpenStudy | None]


def how_to_read(held: HeldFile) -> None:
    source = held.source
    for option in _options(source):
        label, known = CHOICES.get(option) or ("Sheet", {name: name for name in source.sheets})
        asked, used = getattr(source.options, option), getattr(source.used, option)
        found = f"{GUESS}: {_title(option, used, known)}" if used and not asked else GUESS
        titles = {"": found} | known | ({asked: _title(option, asked, known)} if asked else {})
        work = partial(_read, held, option)
        arguments = changing(held.study, f"{held.name}-{option}", asked, work, (*titles.values(),))
        forms.selectbox(label, titles, format_func=titles.__getitem__, **arguments)
        if option == "header" and st.button(
            "Point at the header row", key=f"point-{held.name}", size="small"
        ):
            _point_at_header(held)


def _options(source: Source) -> Iterator[str]:
    """Those that apply. Plain text may be a table or running text, so it has both kinds."""
    used, asked = source.used, source.options
    is_plain = bool(
        used.encoding and (used.unit or used.separator)
    ) and not source.name.lower().endswith(_SETTLED_BY_SUFFIX)
    if len(source.sheets) > 1 or asked.sheet:
        yield "sheet"
    for option in CHOICES:
        is_other_kind = is_plain and option in ("unit", "separator")
        if getattr(used, option) or getattr(asked, option) or is_other_kind:
            yield option


def _title(option: str, value: str, known: dict[str, str]) -> str:
    if option == "header" and value not in known:
        return f"Rows {value.replace('-', ' to ')}" if "-" in value else f"Row {value}"
    return (_ALSO_UTF_8 | known).get(value, value) if option != "sheet" else value


def _read(held: HeldFile, option: str, chosen: str, job: Job) -> loading.Opened | None:
    # A unit says that a file is running text, and a separator that it is not.
    also = {"unit": ""} if option == "separator" else {}
    study = held.read(on_step=job.on_step, **{option: chosen}, **also)
    return loading.turning_to(study) if study and study.key != held.study.asked_question else None


@st.dialog("Point at the header row", width="large")
def _point_at_header(held: HeldFile) -> None:
    st.html(Path(__file__).with_name("corpus.css"))
    with text.showing_input_errors():
        rows = _top_rows(held)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            depth = st.number_input("Rows in the header", 1, 5, width=150)
            text.caption("Click its first row. The rows above it are skipped.")
        first, _, last = held.source.used.header.partition("-")
        in_use = range(int(first), int(last or first) + 1) if first.isdecimal() else ()
        with st.container(height=420, border=False, gap="xxsmall"):
            for number, row in rows.items():
                with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                    kind: Any = "primary" if number in in_use else "secondary"
                    if st.button(f"Row {number}", type=kind, size="small", width=72):
                        header = f"{number}-{number + depth - 1}" if depth > 1 else str(number)
                        loading.start(partial(_read, held, "header", header))
                        st.rerun()
                    cells = [escape(shortened(cell)) for cell in row[:_SHOWN_CELLS]]
                    spans = "".join(f"<span>{cell}</span>" for cell in cells)
                    st.html(f'<div class="cc-cells">{spans}</div>')


def _top_rows(held: HeldFile) -> dict[int, list[str]]:
    """Kept while the dialog is in use, since a workbook must be read whole to show its top."""
    source = held.source
    kept = st.session_state.get("top-rows")
    if not kept or kept[0] is not source:
        options = replace(source.options, sheet=source.used.sheet)
        rows = top_rows(uploads_of(held.files), options)
        width = min(max(map(len, rows.values()), default=0), _SHOWN_CELLS)
        padded = {number: [*row, *[""] * width][:width] for number, row in rows.items()}
        kept = st.session_state["top-rows"] = source, padded
    return kept[1]
