"""Any column of the user's table as a few groups: categories, ranges of a number, or periods."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, eye_array

from coclust.analysis.base import base_of
from coclust.analysis.findings.columns import groupable_columns, read_column
from coclust.cache import cached
from coclust.corpus.columns import BLANK, FEW_VALUES, Column
from coclust.errors import InputError
from coclust.features.weights import indicator
from coclust.run import Run

REST, NO_DATE = "(all others)", "(no date)"
PERIODS = {"day": "D", "week": "W", "month": "M", "quarter": "Q", "year": "Y"}

_MOST_CLASSES, _RANGES = 96, 5
_USUAL_PERIODS, _MOST_PERIODS, _MOST_YEARS = 40, 400, 120


@dataclass(frozen=True, eq=False)
class Grouping:
    column: str
    codes: np.ndarray  # each document's place in `levels`, or −1 outside the base
    levels: tuple[str, ...]
    times: np.ndarray | None = None  # when each period starts; NO_DATE comes after them
    period: str = ""
    several: csr_array | None = None  # the `table`, if a document can be in several levels

    def having(self, level: str) -> np.ndarray:
        return self.table @ np.array([each == level for each in self.levels], int) > 0

    @property
    def table(self) -> csr_array:
        """Documents x levels: 1 where the document has that value."""
        if self.several is not None:
            return self.several
        return csr_array(indicator(self.codes)[: len(self.levels)].T).astype(int)


@cached(
    lambda run, column, period="", every_value=False: (
        read_column(run, column),
        run.matrix,
        run.filter_key,
        period,
        every_value,
    ),
    size=8,
)
def grouping(run: Run, column: str, period: str = "", every_value: bool = False) -> Grouping:
    """Dates go by `period`, or one that suits their span. Rare categories are pooled as REST."""
    most = _MOST_CLASSES if column == run.corpus.layout.label_column else FEW_VALUES
    base, read = base_of(run), read_column(run, column)
    found = grouped(read, base.rows_of(run.matrix.rows), period, None if every_value else most)
    codes = np.full(len(base.inside), -1)
    codes[base.inside] = found.codes
    if found.several is None:
        return replace(found, codes=codes)
    placed = csr_array(eye_array(len(codes), dtype=int, format="csc")[:, base.inside])
    return replace(found, codes=codes, several=placed @ found.several)


def groupings(run: Run, columns: list[str], period: str = "") -> list[Grouping]:
    """With every value. `period` is for those of the columns that hold dates."""
    if not columns:
        raise InputError("Name at least one column.")
    dated = [name for name in columns if read_column(run, name).dates is not None] or columns
    return [grouping(run, name, period * (name in dated), every_value=True) for name in columns]


def main_groupings(run: Run, most: int = 4) -> list[Grouping]:
    """The first few label and metadata columns whose values tell documents apart."""
    layout = run.corpus.layout
    main = {layout.label_column, *layout.metadata_columns}
    found = [grouping(run, name) for name in groupable_columns(run)[: 2 * most] if name in main]
    telling = [
        each
        for each in found
        if len(each.levels) > 1 and base_of(run).share(each.having(REST)) < 0.5
    ]
    return telling[:most]


def offered_periods(run: Run, column: str) -> list[str]:
    """Those that the column's dates are sure of, and that a chart has room for."""
    read = read_column(run, column)
    if read.dates is None:
        return []
    dates = pd.Series(read.dates[base_of(run).rows_of(run.matrix.rows)]).dropna()
    spans = {period: _span(dates, period) for period in _sure_periods(read)}
    return [period for period, span in spans.items() if span < _MOST_PERIODS or period == "year"]


def grouped(
    column: Column, rows: np.ndarray, period: str = "", most: int | None = FEW_VALUES
) -> Grouping:
    times, last = None, [BLANK]
    if period and period not in _sure_periods(column):
        raise InputError(_why_not(column, period))
    if column.dates is not None:
        dates, last = pd.Series(column.dates[rows]), [NO_DATE]
        period = period or _usual_period(column, dates.dropna())
        codes, names, times = _periods(dates, period)
    elif column.numbers is not None and column.kind == "year":
        (codes, names, times), last = _years(column.numbers[rows]), [NO_DATE]
    elif column.numbers is not None and column.is_continuous:
        codes, names = _ranges(column.numbers[rows])
    elif column.several is not None:
        return _ticked(column, rows, most)
    else:
        places, names = _commonest(column, rows, most)
        codes = places[column.codes[rows]]
    levels = [*names, *last]
    used, codes = np.unique(codes % len(levels), return_inverse=True)
    times = times if times is not None and len(times) else None
    return Grouping(column.name, codes, tuple(levels[place] for place in used), times, period)


def _ticked(column: Column, rows: np.ndarray, most: int | None) -> Grouping:
    places, names = _commonest(column, rows, most)
    levels = [*names, BLANK]
    table = csr_array(column.table[rows] @ indicator(places % len(levels)).T > 0).astype(int)
    used = np.unique(table.indices)
    table = table[:, used]
    first = table.indices[table.indptr[:-1]]
    return Grouping(column.name, first, tuple(levels[place] for place in used), several=table)


def _why_not(column: Column, period: str) -> str:
    if period not in PERIODS:
        return f"There is no period called “{period}”. Choose from: {', '.join(PERIODS)}."
    if column.dates is None:
        return f"“{column.name}” holds no dates, so it cannot be counted by {period}."
    return f"The dates in “{column.name}” are only sure of the {column.precision}."


def _commonest(column: Column, rows: np.ndarray, most: int | None) -> tuple[np.ndarray, list[str]]:
    """The names to show, and each value's place among them: −1 for BLANK."""
    names, sizes = column.values[:-1], column.table[rows].sum(axis=0)[:-1]
    sizes[[place for place, name in enumerate(names) if name == REST]] = 0
    kept = np.sort(np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)][:most])
    places = np.full(len(column.values), len(kept))
    places[kept], places[-1] = np.arange(len(kept)), -1
    return places, [*(names[place] for place in kept.tolist()), REST]


# Each of these gives names, and a place among them for each row, or −1 for a row with no value.


def _ranges(numbers: np.ndarray) -> tuple[np.ndarray, list[str]]:
    known = pd.Series(numbers).dropna()
    edges = known.quantile(np.arange(1, _RANGES) / _RANGES).to_numpy()
    codes, _ = pd.factorize(np.where(np.isnan(numbers), np.nan, edges.searchsorted(numbers)), True)
    ends = known.groupby(codes[codes >= 0]).agg(["min", "max"]).map("{:.15g}".format)
    return codes, [low if low == high else f"{low} to {high}" for low, high in ends.to_numpy()]


def _years(years: np.ndarray) -> tuple[np.ndarray, list[str], np.ndarray]:
    by_decade = pd.Series(years).nunique() > _MOST_YEARS
    codes, starts = pd.factorize(years // 10 * 10 if by_decade else years, sort=True)
    return codes, [f"{year:.0f}{'s' * by_decade}" for year in starts], starts.astype(int)


def _periods(dates: pd.Series, period: str) -> tuple[np.ndarray, list[str], np.ndarray]:
    if period == "year":
        return _years(dates.dt.year.to_numpy(float))
    codes, periods = pd.factorize(dates.dt.to_period(PERIODS[period]), sort=True)
    starts = periods.asfreq("D", "start").astype(str).to_numpy()
    names = [f"Week of {day}" for day in starts] if period == "week" else list(map(str, periods))
    return codes, names, starts


def _sure_periods(column: Column) -> list[str]:
    return list(PERIODS)[list(PERIODS).index(column.precision) :] if column.precision else []


def _span(dates: pd.Series, period: str) -> int:
    if dates.empty:
        return 0
    return (dates.max().to_period(PERIODS[period]) - dates.min().to_period(PERIODS[period])).n


def _usual_period(column: Column, dates: pd.Series) -> str:
    """Weeks only on request: they straddle months, which is what people report by."""
    periods = [period for period in _sure_periods(column) if period != "week"]
    return next((each for each in periods if _span(dates, each) < _USUAL_PERIODS), "year")
