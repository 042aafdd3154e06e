"""The columns that a run's documents can be grouped and filtered by."""

import pandas as pd

from coclust.cache import cached
from coclust.corpus.account import other_columns
from coclust.corpus.columns import BLANK, Column, column_of, typed_column
from coclust.corpus.layout import column_named
from coclust.corpus.matrix import language_names
from coclust.corpus.model import DETECTED_LANGUAGE
from coclust.errors import InputError
from coclust.messages import listed
from coclust.run import Run

__all__ = ["BLANK", "Column", "groupable_columns", "language_column", "read_column"]


def groupable_columns(run: Run) -> list[str]:
    """Every column but the texts, ids and weights: the label and the metadata first."""
    layout = run.corpus.layout
    names = [*other_columns(run.corpus), language_column(run)]
    # An id groups documents only when they are its passages.
    unfit = {"", layout.weight_column, "" if layout.passage_words else layout.id_column}
    return [name for name in dict.fromkeys(names) if name not in unfit]


def language_column(run: Run) -> str:
    """The name under which each row's language is offered; "" if the corpus has only one."""
    if not run.matrix.languages:
        return ""
    taken = {name.strip().casefold() for name in run.corpus.table}
    return DETECTED_LANGUAGE if "language" in taken else "language"


def read_column(run: Run, name: str) -> Column:
    if not isinstance(name, str | int):
        raise InputError(f"Name one column at a time, not {name!r}.")
    if name and name == language_column(run):
        return _languages(run)
    try:
        return typed_column(run.corpus, column_named(run.corpus.source, str(name)))
    except InputError:
        offered = listed(groupable_columns(run), 50) or "none besides the text"
        raise InputError(
            f"There is no column called “{name}”. The columns are: {offered}."
        ) from None


@cached(lambda run: (run.matrix, language_column(run)))
def _languages(run: Run) -> Column:
    return column_of(language_column(run), pd.Series(language_names(run.matrix), dtype="str"))
