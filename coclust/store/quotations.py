"""The documents that a report quotes."""

import re
from dataclasses import dataclass

import numpy as np

from coclust.algorithms.model import OTHER
from coclust.analysis.base import base_of
from coclust.analysis.documents.ranking import best_first, typicality
from coclust.analysis.documents.search import any_of, search_spans
from coclust.analysis.findings.columns import read_column
from coclust.run import Run
from coclust.store.masking import Span, masked
from coclust.store.report_plan import ReportPlan, text_key

_EXAMPLES, _CANDIDATES = 3, 12
_EXAMPLE_CHARACTERS, _STARRED_CHARACTERS = 420, 1500
_SHORTEST_NAME = 3


@dataclass(frozen=True)
class Quotation:
    key: str  # its `text_key`
    text: str
    source: str  # the cells of the columns that the user asked to cite
    starred: bool


def theme_quotations(run: Run, theme: int, plan: ReportPlan) -> list[Quotation]:
    """The starred documents, or else a few typical ones. Other has nothing typical."""
    inside = base_of(run).inside & (run.clustering.doc_labels == theme)
    starred = run.matrix.rows[inside & np.isin(run.matrix.rows, run.themes.starred)].tolist()
    if starred or theme == OTHER:
        return _quoted(run, starred, plan, starred=True)
    return examples(run, run.matrix.rows[best_first(inside, typicality(run))].tolist(), plan)


def examples(run: Run, rows: list[int], plan: ReportPlan, most: int = _EXAMPLES) -> list[Quotation]:
    """The first few of `rows` that differ, preferring those in which no word must be hidden."""
    texts = run.corpus.texts
    if texts is None:
        return []
    distinct: dict[str, int] = {}
    for row in rows:
        distinct.setdefault(texts[row][:_EXAMPLE_CHARACTERS].casefold().strip(), row)
        if len(distinct) == _CANDIDATES:
            break
    ranked = sorted(
        distinct.values(),
        key=lambda row: bool(_private(run, row, texts[row][:_EXAMPLE_CHARACTERS])),
    )
    return _quoted(run, ranked[:most], plan, starred=False)


def _quoted(run: Run, rows: list[int], plan: ReportPlan, starred: bool) -> list[Quotation]:
    """Nothing takes the place of one that is left out: it would go out unseen."""
    texts, length = run.corpus.texts, _STARRED_CHARACTERS if starred else _EXAMPLE_CHARACTERS
    if texts is None:
        return []
    return [
        Quotation(
            key, _opening(run, row, texts[row], length, plan), _cited(run, row, plan), starred
        )
        for row in rows
        if (key := text_key(texts[row])) not in plan.leave_out_texts
    ]


def _opening(run: Run, row: int, text: str, length: int, plan: ReportPlan) -> str:
    """Masked before it is cut, as half a phone number would no longer be known for one."""
    whole = " ".join(text.split())
    line = whole[: 4 * length]
    if plan.mask:
        line = masked(line, _private(run, row, line))
    if len(line) <= length and len(whole) <= 4 * length:
        return line
    return re.sub(r" \S{0,30}$", "", line[:length]) + " …"


def _private(run: Run, row: int, text: str) -> list[Span]:
    """The user's stop words, which are often names, and the row's own id, as in a signature."""
    words = run.settings.text.stop_words
    spans = search_spans(run, text, any_of(words)) if words else []
    if column := run.corpus.layout.id_column:
        name = run.corpus.table[column].iloc[row].strip()
        if len(name) >= _SHORTEST_NAME and not name.isdigit():
            own = re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE)
            spans = [*spans, *(found.span() for found in own)]
    return spans


def _cited(run: Run, row: int, plan: ReportPlan) -> str:
    columns = [read_column(run, name) for name in plan.cite]
    cells = [(each, each.values[each.codes[row]]) for each in columns]
    # A bare "4" says nothing without its column's name.
    return " · ".join(
        f"{column.name} {cell}" if column.kind == "number" or len(cell) < 4 else cell
        for column, cell in cells
        if cell != column.values[-1]
    )
