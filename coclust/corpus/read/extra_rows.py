"""Rows of a table that are nobody's answer: a survey's previews, and a footer."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from coclust.corpus.model import FOOTER, PREVIEW, Source
from coclust.corpus.text.no_answer import is_no_answer
from coclust.corpus.text_columns import filled_sample, prose_words

# Qualtrics' columns, in lower case and without spaces, and their values for a trial run.
_PREVIEWS = {
    "status": ("Survey Preview", "Survey Test"),
    "responsetype": ("Survey Preview", "Survey Test"),
    "distributionchannel": ("preview", "test"),
}
# Each has a number, and nothing after it: "Total waste of money" is an answer.
_FOOTER = re.compile(
    r"(?:(?:total|number of|no\. of) )?"
    r"(?:total|n|base|count|responses|respondents|answers|comments|records|rows)"
    r"[ :=(n]+[\d,. ]+\)?(?: responses| respondents)?|page \d+ of \d+"
    r"|(?:report |data )?(?:exported|generated|downloaded|printed)(?::| on| at| by) "
    r".{0,40}\b\d{4}\b[\d\W]*(?:[ap]m)?",
    re.IGNORECASE,
)
_SUMMARY = re.compile(r"(?:grand )?totals?|sum|count|mean|average", re.IGNORECASE)
_MOST_FOOTER_ROWS = 10


def with_extra_rows(source: Source) -> Source:
    """The source with a reason beside each such row. The rows stay, so they can be brought in."""
    table = source.table
    reasons = np.array(source.row_reasons or [""] * len(table), object)
    for name, cells in table.items():
        if marks := _PREVIEWS.get(str(name).lower().replace(" ", "")):
            reasons[cells.isin(marks).to_numpy()] = PREVIEW
    if not source.text_columns:  # records have no footer
        reasons[_footer_start(table) :] = FOOTER
    return replace(source, row_reasons=tuple(reasons) if reasons.any() else ())


def _footer_start(table: pd.DataFrame) -> int:
    start, earliest = len(table), max(len(table) - _MOST_FOOTER_ROWS, -(-len(table) // 2))
    first_cells = filled_sample(table.iloc[:earliest, 0])[0]
    has_ids = bool(first_cells) and not any(map(prose_words, first_cells))
    while start > earliest and _is_footer(table.iloc[start - 1].tolist(), has_ids):
        start -= 1
    return start


def _is_footer(row: list[str], has_ids: bool) -> bool:
    """A footer has a usual wording, or puts words where every answer has its id or date."""
    filled = [cell.strip() for cell in row if cell.strip()]
    if has_ids and prose_words(row[0]) and not is_no_answer(row[0]):
        is_note = len(filled) == 1 or filled[0].endswith(":")
        if is_note or _SUMMARY.fullmatch(filled[0]):
            return True
    return bool(_FOOTER.fullmatch(" ".join(filled)))
