"""Narrowing a run to the rows that meet conditions on the user's columns, with no refit.

A filter is plain JSON. It gives each of some columns a value, a list of values, or a range whose
ends are included, and keeps the rows that meet them all:
`{"airline": "United", "rating": [1, 2], "date": {"from": "2025-03-01", "to": "2025-03-31"}}`.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from coclust.analysis.findings.columns import BLANK, Column, read_column
from coclust.errors import InputError
from coclust.messages import listed
from coclust.run import Run

Filter = Mapping[str, Any]


def filtered(run: Run, where: Filter | None) -> Run:
    """The same themes, with the rows that `where` keeps as their base."""
    passing = kept(run, where or {})
    if not passing.any():
        raise InputError(f"No document is left where {describe_filter(where or {})}.")
    return run.unfiltered if passing.all() else replace(run, passing=passing)


def kept(run: Run, where: Filter) -> np.ndarray:
    """For each document, whether it meets every condition."""
    return kept_rows(run, where)[run.matrix.rows]


def kept_rows(run: Run, where: Filter) -> np.ndarray:
    """The same for every row of the corpus, whether or not it takes part."""
    keeps = np.ones(len(run.corpus.table), bool)
    for name, condition in where.items():
        keeps &= _meets(read_column(run, name), condition)
    return keeps


def value_counts(run: Run, where: Filter, name: str) -> dict[str, int]:
    """How many documents each value of a column would keep, beside the other conditions."""
    column = read_column(run, name)
    table = column.table[run.matrix.rows]
    others = kept(run, {each: condition for each, condition in where.items() if each != name})
    sizes = (others.astype(int) @ table).tolist()
    return {column.values[code]: sizes[code] for code in np.unique(table.indices).tolist()}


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
    values = _values(condition)
    found = column.having(*values)
    if column.numbers is not None:  # 10 also finds "Extremely likely"
        found |= np.isin(column.numbers, pd.to_numeric(values, errors="coerce"))
    return found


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
