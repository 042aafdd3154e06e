"""Any column of the user's table as a few groups: categories, ranges of a number, or periods."""

import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd

from coclust.analysis.memo import per_run
from coclust.corpus.text.words import fold
from coclust.run import Run

BLANK, OTHER = "(blank)", "(all others)"

_MOST_LEVELS, _MOST_PERIODS, _RANGES = 24, 60, 5
_MOSTLY = 0.9  # of the filled cells must read as a number or a date
_YEAR = r"(?:1\d|20|21)\d\d(?:\.0)?"
_DATE = r"\d{4}[-/.]\d\d?(?:\D.*)?|\d\d?[-/.]\d\d?[-/.]\d{2,4}\b.*|.{0,15}[^\W\d]{3}.{0,8}\d{4}\b.*"
_ZONE = r"(?<=:\d\d)(?:\.\d+)? ?(?:Z|UTC|GMT|[+-]\d\d:?\d\d)$"
_PERIODS = ("D", "M", "Q", "Y")


@dataclass(frozen=True, eq=False)
class Grouping:
    column: str
    codes: np.ndarray  # each clustered document's place in `levels`
    levels: tuple[str, ...]
    times: np.ndarray | None = None  # when each period starts; any other level comes after them

    def having(self, level: str) -> np.ndarray:
        return self.codes == (self.levels.index(level) if level in self.levels else -1)


def groupable_columns(run: Run) -> list[str]:
    """Every column but the texts and ids: the label and the metadata first."""
    layout = run.corpus.layout
    names = dict.fromkeys([layout.label_column, *layout.metadata_columns, *run.corpus.table])
    # An id groups documents only when they are its passages.
    unfit = {"", *layout.text_columns, "" if layout.passage_words else layout.id_column}
    return [name for name in names if name not in unfit]


@per_run
def _known(run: Run) -> dict[str, Grouping]:
    return {}


def grouping(run: Run, column: str) -> Grouping:
    if column not in _known(run):
        cells = run.corpus.table[column].iloc[run.matrix.rows]
        is_label = column == run.corpus.layout.label_column
        _known(run)[column] = group_cells(column, cells, as_categories=is_label)
    return _known(run)[column]


def main_groupings(run: Run, most: int = 4) -> list[Grouping]:
    """The first few label and metadata columns whose values tell documents apart."""
    layout = run.corpus.layout
    main = {layout.label_column, *layout.metadata_columns}
    found = [grouping(run, name) for name in groupable_columns(run)[: 2 * most] if name in main]
    telling = [each for each in found if len(each.levels) > 1 and each.having(OTHER).mean() < 0.5]
    return telling[:most]


def group_cells(column: str, cells: pd.Series, as_categories: bool = False) -> Grouping:
    codes, distinct = pd.factorize(cells.str.strip())
    values, sizes = pd.Series(distinct), np.bincount(codes)
    filled = (values != "").to_numpy()

    def mostly(read: pd.Series) -> bool:
        return bool(filled.any() and sizes[read].sum() >= _MOSTLY * sizes[filled].sum())

    numbers = (
        pd.to_numeric(values, errors="coerce").astype(float).replace([np.inf, -np.inf], np.nan)
    )
    times = None
    if as_categories:
        named = _categories(values, sizes, numbers, most=4 * _MOST_LEVELS)
    elif mostly(years := values.str.fullmatch(_YEAR)):
        named, times = _years(numbers.where(years))
    elif mostly(numbers.notna()) and numbers.nunique() > _MOST_LEVELS:
        named = _ranges(numbers, codes)
    elif mostly(values.str.fullmatch(_DATE)) and mostly((read := _dates(values))[0].notna()):
        named, times = _periods(*read)
    else:
        named = _categories(values, sizes, numbers, _MOST_LEVELS)
    levels = [*named.categories, OTHER, BLANK]
    places = np.where(named.codes >= 0, named.codes, len(levels) - 1 - filled)
    used, codes = np.unique(places[codes], return_inverse=True)
    return Grouping(column, codes, tuple(levels[place] for place in used), times)


def _categories(
    values: pd.Series, sizes: np.ndarray, numbers: pd.Series, most: int
) -> pd.Categorical:
    """Values that differ only in case take their commonest spelling."""
    table = pd.DataFrame({"name": values, "size": sizes, "number": numbers})
    table["key"] = [fold(value) for value in values]
    named = table[~values.isin(["", BLANK, OTHER])].sort_values("size", ascending=False)
    groups = named.groupby("key").agg({"name": "first", "size": "sum", "number": "first"})
    kept = groups.nlargest(most, "size").sort_values(["number", "key"])
    return pd.Categorical.from_codes(kept.index.get_indexer(table["key"]), kept["name"])


def _ranges(numbers: pd.Series, codes: np.ndarray) -> pd.Categorical:
    edges = np.nanquantile(numbers.to_numpy()[codes], np.arange(1, _RANGES) / _RANGES)
    bins = numbers.groupby(np.searchsorted(edges, numbers))
    low, high = (bins.transform(end).map("{:.10g}".format) for end in ("min", "max"))
    return _in_order(low.where(low == high, low + " to " + high).where(numbers.notna()), numbers)


def _in_order(names: pd.Series, order: pd.Series) -> pd.Categorical:
    return pd.Categorical(names, names[order.sort_values().index].dropna().unique())


def _years(years: pd.Series) -> tuple[pd.Categorical, np.ndarray]:
    suffix = ""
    if years.nunique() > 2 * _MOST_PERIODS:
        years, suffix = years // 10 * 10, "s"
    names = years.map(lambda year: f"{year:.0f}{suffix}", na_action="ignore")
    return _in_order(names, years), np.unique(years.dropna()).astype(int)


def _dates(values: pd.Series) -> tuple[pd.Series, tuple[str, ...]]:
    """The dates, and the periods that they are sure of: 03/04/2020 settles only the year."""
    values = values.str.replace(_ZONE, "", regex=True).where(values.str.fullmatch(_DATE))
    if values.dropna().str.match(r"\d{4}").all():
        return pd.to_datetime(values, format="ISO8601", errors="coerce", utc=True), _PERIODS
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        readings = [
            pd.to_datetime(values, errors="coerce", dayfirst=dayfirst, utc=True)
            for dayfirst in (False, True)
        ]
    if readings[0].count() == readings[1].count() and not readings[0].equals(readings[1]):
        return readings[0], ("Y",)
    return max(readings, key=pd.Series.count), _PERIODS


def _periods(dates: pd.Series, allowed: tuple[str, ...]) -> tuple[pd.Categorical, np.ndarray]:
    for period in allowed[:-1]:
        periods = dates.dt.tz_localize(None).dt.to_period(period)
        if (periods.max() - periods.min()).n < _MOST_PERIODS * 2 // 3:
            starts = periods.dropna().drop_duplicates().sort_values().dt.start_time
            names = periods.astype(str).where(periods.notna())
            return _in_order(names, dates), starts.dt.strftime("%Y-%m-%d").to_numpy()
    return _years(dates.dt.year.astype(float))
