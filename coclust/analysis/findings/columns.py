"""What a column of the user's table holds: categories, numbers, years or dates."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from coclust.cache import cached
from coclust.corpus.dates import month_numbers, read_dates
from coclust.corpus.matrix import language_names
from coclust.corpus.text.no_answer import is_no_answer
from coclust.corpus.text.words import fold
from coclust.errors import InputError
from coclust.messages import listed
from coclust.run import Run

BLANK = "(blank)"
FEW_VALUES = 24  # a number with no more values than this is a scale, such as a rating

_MOSTLY = 0.9  # of the filled cells must read as a number
_MOST_CODES = 50  # a column with more different words than this is no number with gaps
# Prices have four digits too, so an early year needs a column that is named for it.
_RECENT_YEAR, _ANY_YEAR = r"(?:1[89]|20)\d\d(?:\.0)?", r"(?:1\d|2[01])\d\d(?:\.0)?"
_YEAR_NAME = re.compile(r"year|date|jahr|jaar|année|\b(?:yr|py|año|ano|anno|år)\b", re.IGNORECASE)
_MISSING_CODE = r"-(?:9+[78]?|77+|88+)(?:\.0+)?"
_THOUSANDS = r"[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?"


@dataclass(frozen=True, eq=False)
class Column:
    """Each array has a place for every row of the corpus."""

    name: str
    kind: Literal["category", "number", "year", "date"]
    codes: np.ndarray  # into `values`
    values: tuple[str, ...]  # in their natural order, with BLANK last
    numbers: np.ndarray | None = None  # NaN where a cell is no number
    dates: np.ndarray | None = None  # NaT where a cell is no date
    precision: str = ""  # the finest period that the dates are sure of: day, month or year

    @cached_property
    def keys(self) -> list[str]:
        return [fold(value) for value in self.values]

    @property
    def is_continuous(self) -> bool:
        """Whether it is better cut into ranges than listed value by value."""
        return self.kind == "date" or (self.kind != "category" and len(self.values) > FEW_VALUES)


def groupable_columns(run: Run) -> list[str]:
    """Every column but the texts and ids: the label and the metadata first."""
    layout = run.corpus.layout
    names = [layout.label_column, *layout.metadata_columns, *run.corpus.table, language_column(run)]
    # An id groups documents only when they are its passages.
    unfit = {"", *layout.text_columns, "" if layout.passage_words else layout.id_column}
    return [name for name in dict.fromkeys(names) if name not in unfit]


def language_column(run: Run) -> str:
    """The name under which each row's language is offered; "" if the corpus has only one."""
    if not run.matrix.languages:
        return ""
    taken = {name.strip().casefold() for name in run.corpus.table}
    return "language (detected)" if "language" in taken else "language"


@cached(lambda run, name: (run.corpus, run.matrix.languages and run.matrix, name), size=100)
def read_column(run: Run, name: str) -> Column:
    """Read from the whole table, so that no filter changes what a cell means."""
    corpus = run.corpus
    if name in corpus.table:
        cells = corpus.table[name]
    elif name and name == language_column(run):
        cells = pd.Series(language_names(run.matrix), dtype="str")
    else:
        offered = listed(groupable_columns(run), 50) or "none besides the text"
        raise InputError(f"There is no column called “{name}”. The columns are: {offered}.")
    return column_of(name, cells, name == corpus.layout.label_column, corpus.layout.date_order)


def column_of(name: str, cells: pd.Series, plain: bool = False, date_order: str = "") -> Column:
    """A `plain` column holds categories, whatever they look like."""
    cells = cells.str.strip().reset_index(drop=True)
    places, distinct = pd.factorize(cells)
    values, sizes = pd.Series(distinct, dtype="str"), np.bincount(places)
    numbers = _numbers(values)
    codes, names = _categories(values, sizes, numbers, places)
    if plain:
        return Column(name, "category", codes, names)
    answered = sizes[_answered(values, numbers)].sum()

    def mostly(read: pd.Series) -> bool:
        return bool(answered and sizes[read].sum() >= _MOSTLY * answered)

    years = values.str.fullmatch(_ANY_YEAR if _YEAR_NAME.search(name) else _RECENT_YEAR)
    if mostly(years):
        return Column(name, "year", codes, names, numbers.where(years).to_numpy()[places])
    if dates := read_dates(cells, date_order):
        times = dates.times.to_numpy()
        return Column(name, "date", codes, names, dates=times, precision=dates.precision)
    if mostly(numbers.notna()):
        return Column(name, "number", codes, names, numbers.to_numpy()[places])
    return Column(name, "category", codes, names)


def _numbers(values: pd.Series) -> pd.Series:
    bare = values.str.replace(r"^[$€£]\s*|\s*[%€]$", "", regex=True)
    with_commas = bare[bare.str.fullmatch(r"[+-]?[\d.]*,[\d,.]*")]
    bare = bare.str.replace(",", "" if with_commas.str.fullmatch(_THOUSANDS).all() else ".")
    numbers = pd.to_numeric(bare, errors="coerce").astype(float)
    # A code such as -99 would wreck every mean. Among other negative numbers it is one of them.
    if values[numbers < 0].str.fullmatch(_MISSING_CODE).all():
        numbers = numbers.where(numbers >= 0)
    return numbers.where(np.isfinite(numbers))


def _answered(values: pd.Series, numbers: pd.Series) -> pd.Series:
    words = values[numbers.isna()]
    codes = [word for word in words if is_no_answer(word)] if len(words) <= _MOST_CODES else []
    return ~values.isin(["", *codes])


def _categories(
    values: pd.Series, sizes: np.ndarray, numbers: pd.Series, places: np.ndarray
) -> tuple[np.ndarray, tuple[str, ...]]:
    """Values that differ only in case are one, in their commonest spelling."""
    months = month_numbers(values)
    # Rows that come value by value, as waves do, are in the order that their maker meant.
    in_blocks = np.count_nonzero(np.diff(places)) < len(values)
    if in_blocks and numbers[values != ""].isna().any():
        numbers = numbers * np.nan
    table = pd.DataFrame(
        {
            "name": values,
            "key": pd.Series([fold(value) for value in values.tolist()], dtype="str"),
            "number": numbers if months is None else months.astype(float),
            "block": np.arange(len(values)) * in_blocks,
        }
    )
    named = table.iloc[np.argsort(-sizes, kind="stable")].drop_duplicates("key")
    named = named[~named["key"].isin(["", BLANK])].sort_values(["number", "block", "key"])
    codes = pd.Index(named["key"]).get_indexer(table["key"])
    return np.where(codes < 0, len(named), codes)[places], (*named["name"].tolist(), BLANK)
