"""Narrowing a run to the rows that meet conditions on the user's columns, with no refit.

A filter is plain JSON. It gives each of some columns a value, a list of values, or a range whose
ends are included, and keeps the rows that meet them all:
`{"airline": "United", "rating": [1, 2], "date": {"from": "2025-03-01", "to": "2025-03-31"}}`.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from coclust.analysis.columns import BLANK, Column, read_column
from coclust.analysis.memo import per_run
from coclust.analysis.subset import Subset, cut_parts, own_fields, whole_of
from coclust.cache import Cache
from coclust.corpus.text.words import fold
from coclust.errors import InputError
from coclust.messages import listed
from coclust.run import Run

Filter = Mapping[str, Any]


def filtered(run: Run, where: Filter | None) -> Run:
    """The same themes on the rows that `where` keeps. `whole_of` leads back."""
    run = whole_of(run)
    docs = np.flatnonzero(kept(run, where or {}))
    if len(docs) == len(run.matrix.rows):
        return run
    if len(docs) == 0:
        raise InputError(f"No document is left where {describe_filter(where or {})}.")
    parts = _recent(run).get(docs.tobytes(), lambda: cut_parts(run, docs))
    return Subset(**own_fields(run) | parts, whole=run)


@per_run
def _recent(run: Run) -> Cache:
    return Cache(size=3)


def kept(run: Run, where: Filter) -> np.ndarray:
    """For each document, whether it meets every condition."""
    keeps = np.ones(len(run.corpus.table), bool)
    for name, condition in where.items():
        keeps &= _meets(read_column(run, name), condition)
    return keeps[run.matrix.rows]


def value_counts(run: Run, where: Filter, name: str) -> dict[str, int]:
    """How many documents each value of a column would keep, beside the other conditions."""
    column = read_column(run, name)
    codes = column.codes[run.matrix.rows]
    others = kept(run, {each: condition for each, condition in where.items() if each != name})
    counts = np.bincount(codes[others], minlength=len(column.values))
    return {column.values[code]: int(counts[code]) for code in np.unique(codes).tolist()}


def describe_filter(where: Filter) -> str:
    """Such as "airline is United, and rating is 1 or 2"."""
    return ", and ".join(f"{name} is {_worded(each)}" for name, each in where.items())


def as_json(where: Filter) -> dict[str, Any]:
    """With each value and date as text, so that it can be stored."""
    return {
        name: json.loads(json.dumps(dict(each), default=str))
        if isinstance(each, Mapping)
        else _values(each)
        for name, each in where.items()
    }


def _worded(condition: Any) -> str:
    if not isinstance(condition, Mapping):
        values = _values(condition)
        return " or ".join(values) if len(values) <= 3 else f"one of {listed(values, 8)}"
    ends = [(word, condition.get(end)) for word, end in (("from", "from"), ("up to", "to"))]
    return " ".join(
        f"{word} {end:.15g}" if isinstance(end, float) else f"{word} {end}"
        for word, end in ends
        if end is not None
    )


def _values(condition: Any) -> list[str]:
    several = isinstance(condition, Iterable) and not isinstance(condition, str)
    return [str(value).strip() or BLANK for value in (condition if several else [condition])]


def _meets(column: Column, condition: Any) -> np.ndarray:
    if isinstance(condition, Mapping):
        return _within(column, condition)
    wanted = {fold(value) for value in _values(condition)}
    return np.array([key in wanted for key in column.keys])[column.codes]


def _within(column: Column, ends: Mapping[str, Any]) -> np.ndarray:
    if not ends.keys() <= {"from", "to"}:
        raise InputError(f"A range of “{column.name}” has the keys “from” and “to”, and no other.")
    cells = column.numbers if column.dates is None else column.dates.astype("datetime64[D]")
    if cells is None:
        raise InputError(f"“{column.name}” holds neither numbers nor dates, so it has no range.")
    inside = np.ones(len(cells), bool)
    for end, holds in (("from", np.greater_equal), ("to", np.less_equal)):
        if ends.get(end) is not None:
            inside &= holds(cells, _limit(column, ends[end], end))
    return inside


def _limit(column: Column, value: Any, end: str) -> float | np.datetime64:
    try:
        if column.dates is None:
            return float(value)
        # "To 2025-03" means to the end of March.
        day = pd.Period(str(value)).asfreq("D", "start" if end == "from" else "end")
        return np.datetime64(str(day), "D")
    except (TypeError, ValueError):
        kind = "number" if column.dates is None else "date, such as 2025-03-31"
        raise InputError(f"The range of “{column.name}” needs a {kind}, not “{value}”.") from None
