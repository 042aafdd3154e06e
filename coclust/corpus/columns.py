"""What a column of the user's table holds: numbers, categories, several values a cell, or dates.

The user's choice lies over what the file declares, and that over what the cells look like.
"""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.cache import cached
from coclust.corpus import model
from coclust.corpus.categories import in_natural_order, ranks, split_cells, value_key
from coclust.corpus.dates import month_numbers, read_dates
from coclust.corpus.model import ColumnType, Corpus, Layout, Source
from coclust.corpus.numbers import missing_codes, read_numbers
from coclust.corpus.text.no_answer import is_no_answer

BLANK = "(blank)"
FEW_VALUES = 24  # a number with no more values than this is a scale, such as a rating

_MOSTLY = 0.9  # of the filled cells must read as a number
_MOST_CODES = 50  # a column with more different words than this is no number with gaps
# Prices have four digits too, so an early year needs a column that is named for it.
_RECENT_YEAR, _ANY_YEAR = r"(?:1[89]|20)\d\d(?:\.0)?", r"(?:1\d|2[01])\d\d(?:\.0)?"
_YEAR_NAME = re.compile(r"year|date|jahr|jaar|année|\b(?:yr|py|año|ano|anno|år)\b", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Column:
    """Each array has a place for every row of the corpus."""

    name: str
    kind: Literal["category", "number", "year", "date"]
    codes: np.ndarray  # into `values`; for a cell with several values, the first
    values: tuple[str, ...]  # in their natural order, with BLANK last
    numbers: np.ndarray | None = None  # NaN where a cell is no number. Categories may have codes
    dates: np.ndarray | None = None  # NaT where a cell is no date
    precision: str = ""  # the finest period that the dates are sure of: day, month or year
    is_ordered: bool = False
    several: csr_array | None = None  # rows x values, if a cell can hold several
    missing: tuple[str, ...] = ()  # the values that no mean counts

    @cached_property
    def keys(self) -> list[str]:
        return [value_key(value) for value in self.values]

    @property
    def is_continuous(self) -> bool:
        """Whether it is better cut into ranges than listed value by value."""
        return self.kind == "date" or (self.kind != "category" and len(self.values) > FEW_VALUES)

    @property
    def shown_kind(self) -> str:
        """The one of COLUMN_KINDS that a user would choose for it."""
        if self.kind != "category":
            return model.NUMBER if self.kind == "number" else model.DATE
        if self.several is not None:
            return model.SEVERAL
        return model.ORDERED if self.is_ordered else model.CATEGORY

    @property
    def table(self) -> csr_array:
        """Rows x values: 1 where the row has that value."""
        if self.several is not None:
            return self.several
        return _ticks(np.arange(len(self.codes)), self.codes, len(self.codes), len(self.values))

    def having(self, *values: str) -> np.ndarray:
        """For each row, whether it has any of these values."""
        wanted = {value_key(value) for value in values}
        return self.table @ np.array([key in wanted for key in self.keys], int) > 0


def column_type(source: Source, layout: Layout, name: str) -> ColumnType:
    """What the file declares, with the user's choices over it."""
    found = next((each for each in source.column_types if each.column == name), ColumnType(name))
    if found.kind == model.CATEGORY and found.numbers:
        found = replace(found, kind="")  # SPSS calls most scales nominal, so look at the cells
    return found.under(layout.type_of(name))


@cached(size=100)
def typed_column(corpus: Corpus, name: str) -> Column:
    """Read from the whole table, so that no filter changes what a cell means."""
    layout = corpus.layout
    declared = column_type(corpus.source, layout, name)
    if name == layout.label_column:
        declared = replace(declared, kind=model.CATEGORY)
    files = np.searchsorted(corpus.source.file_starts[1:], corpus.source_rows, "right")
    return column_of(name, corpus.table[name], declared, layout.date_order, files)


def column_of(
    name: str,
    cells: pd.Series,
    declared: ColumnType | None = None,
    date_order: str = "",
    files: np.ndarray | None = None,
) -> Column:
    """`files` numbers the file that each cell came from."""
    declared = declared or ColumnType(name)
    kind = declared.kind
    places, values = _distinct(cells.str.strip(), declared)
    sizes = np.bincount(places, minlength=len(values))
    written = read_numbers(values)
    coded = {value_key(label): code for label, code in declared.numbers}
    numbers = values.map(value_key).map(coded).astype(float).fillna(written) if coded else written
    gaps = _gaps(values, written, numbers, guess=not declared.missing)
    numbers = numbers.mask(gaps)
    missing = tuple(filter(None, (*declared.missing, *values[gaps])))
    codes, names, is_ordered = _categories(values, sizes, numbers, places, declared.order)
    column = Column(name, "category", codes, names, is_ordered=is_ordered, missing=missing)
    answered = sizes[~gaps & (values != "")].sum()

    def mostly(read: pd.Series) -> bool:
        return bool(answered and sizes[read].sum() >= _MOSTLY * answered)

    if kind in ("", model.DATE):
        years = values.str.fullmatch(_ANY_YEAR if kind or _YEAR_NAME.search(name) else _RECENT_YEAR)
        if mostly(years):
            return replace(column, kind="year", numbers=numbers.where(years).to_numpy()[places])
        times = pd.Series(values.array.take(places), name=name)
        if dates := read_dates(times, date_order, files, declared=bool(kind)):
            times = dates.times.to_numpy()
            return replace(column, kind="date", dates=times, precision=dates.precision)
    # Where every code has a label, as regions do, the codes may be no more than names.
    is_number = not kind and mostly(numbers.notna()) and (written.notna() & ~gaps).any()
    if (kind == model.NUMBER and numbers.notna().any()) or is_number:
        return replace(column, kind="number", numbers=numbers.to_numpy()[places])
    if kind == model.SEVERAL or not (kind or coded or is_ordered):
        lists = split_cells(name, values.tolist(), declared=bool(kind))
        if lists is not None:
            return replace(_several(name, lists, places, declared), missing=declared.missing)
    if mostly(numbers.notna()) and kind != model.CATEGORY:
        column = replace(column, numbers=numbers.to_numpy()[places])
    return replace(
        column,
        is_ordered=kind == model.ORDERED or (is_ordered and not kind),
        missing=tuple(filter(None, declared.missing)),
    )


def _distinct(cells: pd.Series, declared: ColumnType) -> tuple[np.ndarray, pd.Series]:
    """Each cell's place among the different values, once some are merged and the missing blank."""
    places, distinct = pd.factorize(cells)
    values = pd.Series(distinct, dtype="str")
    if not declared.merged and not declared.missing:
        return places, values
    becomes = {value_key(old): new for old, new in declared.merged}
    merged = values.map(lambda each: becomes.get(value_key(each), each)).astype("str")
    # The code 99 is also "99.0", "99 - Refused", and the label that the file gives it.
    codes = read_numbers(pd.Series(declared.missing, dtype="str")).dropna().tolist()
    labels = [label for label, code in declared.numbers if code in codes]
    missing = set(map(value_key, (*declared.missing, *labels)))
    is_missing = values.map(value_key).isin(missing) | merged.map(value_key).isin(missing)
    is_missing |= read_numbers(values).isin(codes)
    changed, distinct = pd.factorize(merged.mask(is_missing, ""))
    return changed[places], pd.Series(distinct, dtype="str")


def _gaps(values: pd.Series, written: pd.Series, numbers: pd.Series, guess: bool) -> pd.Series:
    """The values that say "no answer" without being declared so."""
    words = values[written.isna()]
    said = [word for word in words if is_no_answer(word)] if len(words) <= _MOST_CODES else []
    # A label such as "None" for the code 0 is an answer.
    gaps = values.isin(said) & (numbers != 0)
    return gaps | missing_codes(values, written) if guess else gaps


def _categories(
    values: pd.Series,
    sizes: np.ndarray,
    numbers: pd.Series,
    places: np.ndarray,
    order: tuple[str, ...],
) -> tuple[np.ndarray, tuple[str, ...], bool]:
    """Each cell's code, the values in their commonest spelling, and whether they have an order."""
    keys = pd.Series([value_key(value) for value in values.tolist()], dtype="str")
    months = month_numbers(values)
    known = ranks(keys.unique().tolist()) if len(keys) <= 2 * FEW_VALUES else {}
    # Rows that come value by value, as waves do, are in the order that their maker meant.
    in_blocks = np.count_nonzero(np.diff(places)) < len(values)
    rank = numbers
    if order and (numbers.isna().all() or not _ascends(order, keys, numbers)):
        rank = keys.map({value_key(each): place for place, each in enumerate(order)})
    elif months is not None:
        rank = months
    elif known and not order:
        rank = keys.map(known)
    elif in_blocks and not order and numbers[values != ""].isna().any():
        rank = numbers * np.nan
    table = pd.DataFrame(
        {
            "name": values,
            "key": keys,
            "rank": rank.astype(float),
            "block": np.arange(len(values)) * in_blocks,
            "natural": [in_natural_order(key[:100]) for key in keys.tolist()],
        }
    )
    named = table.iloc[np.argsort(-sizes, kind="stable")].drop_duplicates("key")
    named = named[~named["key"].isin(["", BLANK])].sort_values(["rank", "block", "natural"])
    codes = pd.Index(named["key"]).get_indexer(table["key"])
    return (
        np.where(codes < 0, len(named), codes)[places],
        (*(" ".join(name.split()) for name in named["name"].tolist()), BLANK),
        bool(order or known) or months is not None,
    )


def _ascends(order: tuple[str, ...], keys: pd.Series, numbers: pd.Series) -> bool:
    """Whether `order` only repeats that of the numbers, as a scale's labelled ends do."""
    number_of = dict(zip(keys, numbers, strict=True))
    listed = pd.Series([number_of.get(value_key(each)) for each in order], dtype=float)
    return listed.dropna().is_monotonic_increasing


def _several(name: str, lists: list[list[str]], places: np.ndarray, declared: ColumnType) -> Column:
    lists = [parts or [""] for parts in lists]
    parts = pd.Series([each for parts in lists for each in parts], dtype="str")
    options = column_of(name, parts, replace(declared, kind=model.CATEGORY))
    lengths = np.array([len(parts) for parts in lists])
    cells, blank = np.repeat(np.arange(len(lists)), lengths), len(options.values) - 1
    named = options.codes != blank
    empty = np.setdiff1d(cells, cells[named])
    cells = np.append(cells[named], empty)
    codes = np.append(options.codes[named], np.full(len(empty), blank))
    table = _ticks(cells, codes, len(lists), blank + 1)[places]
    return Column(name, "category", table.indices[table.indptr[:-1]], options.values, several=table)


def _ticks(rows: np.ndarray, codes: np.ndarray, height: int, width: int) -> csr_array:
    table = csr_array((np.ones(len(rows), int), (rows, codes)), (height, width))
    table.data[:] = 1
    return table
