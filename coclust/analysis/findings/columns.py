"""The columns that a run's documents can be grouped and filtered by."""

import pandas as pd

from coclust.analysis.documents.tone import MIXED, document_tone_names, has_tone
from coclust.cache import cached
from coclust.corpus.account import other_columns
from coclust.corpus.columns import BLANK, Column, column_of, typed_column
from coclust.corpus.layout import column_named
from coclust.corpus.matrix import language_names
from coclust.corpus.model import ColumnType
from coclust.errors import InputError
from coclust.features.tone.scoring import COMPLAINT, NEITHER, PRAISE
from coclust.messages import listed
from coclust.run import Run, by_clusters

__all__ = ["BLANK", "Column", "groupable_columns", "language_column", "read_column"]


def groupable_columns(run: Run) -> list[str]:
    """Every column but the texts, ids and weights: the label and the metadata first."""
    layout = run.corpus.layout
    names = [*other_columns(run.corpus), language_column(run), tone_column(run)]
    # An id groups documents only when they are its passages.
    unfit = {"", layout.weight_column, "" if layout.passage_words else layout.id_column}
    return [name for name in dict.fromkeys(names) if name not in unfit]


def language_column(run: Run) -> str:
    """The name under which each row's language is offered; "" if the corpus has only one."""
    return _detected(run, "language") if run.matrix.languages else ""


def tone_column(run: Run) -> str:
    return _detected(run, "tone") if has_tone(run) else ""


def _detected(run: Run, name: str) -> str:
    is_taken = name in {each.strip().casefold() for each in run.corpus.table}
    return f"{name} (detected)" if is_taken else name


def read_column(run: Run, name: str) -> Column:
    if not isinstance(name, str | int):
        raise InputError(f"Name one column at a time, not {name!r}.")
    if name and name == language_column(run):
        return _languages(run)
    if name and name == tone_column(run):
        return _tones(run)
    try:
        return typed_column(run.corpus, column_named(run.corpus.source, str(name)))
    except InputError:
        offered = listed(groupable_columns(run), 50) or "none besides the text"
        raise InputError(
            f"There is no column called “{name}”. The columns are: {offered}."
        ) from None


@cached(lambda run: by_clusters(run, run.themes, tone_column(run)))
def _tones(run: Run) -> Column:
    name, cells = tone_column(run), pd.Series("", range(len(run.corpus.table)), dtype="str")
    cells.iloc[run.matrix.rows] = document_tone_names(run)
    return column_of(name, cells, ColumnType(name, order=(PRAISE, MIXED, NEITHER, COMPLAINT)))


@cached(lambda run: (run.matrix, language_column(run)))
def _languages(run: Run) -> Column:
    return column_of(language_column(run), pd.Series(language_names(run.matrix), dtype="str"))
