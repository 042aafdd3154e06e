"""The one filter of the Explore page."""

from datetime import date
from functools import partial
from html import escape
from typing import Any

import numpy as np
import streamlit as st

from coclust.analysis.findings.columns import Column, groupable_columns, read_column
from coclust.analysis.findings.filters import describe_filter, filtered, kept, value_counts
from coclust.errors import InputError
from coclust.messages import shortened
from coclust.run import Run
from coclust.ui import forms, session, text
from coclust.ui.explore import markup, panel

_CHOICE = "filter"
_MOST_VALUES = 2000


def filter_bar(run: Run) -> Run:
    """Draw the filter into a horizontal container, and give the run as it leaves it."""
    if not groupable_columns(run):
        return run
    where = active_filter(run)
    count = int(kept(run, where).sum())
    # Always there, so that the popover beside it stays open when the first condition is set.
    with st.container(width="content"):
        panel.panel(_summary(run, where, count) if where else "", "filter")
    with st.popover("Filter", icon=":material/filter_list:", key="cc-filter", size="small"):
        _conditions(run, where)
    return filtered(run, where) if count else run


def active_filter(run: Run) -> dict[str, Any]:
    """Without the columns that are chosen but not yet narrowed."""
    return {name: condition for name, condition in _stored(run).items() if condition}


def _stored(run: Run) -> dict[str, Any]:
    """A condition that the table has since lost the column for is ignored."""
    usable = {}
    for name, condition in session.study().choice(_CHOICE, {}).items():
        try:
            kept(run, {name: condition} if condition else {})
        except InputError:
            condition = []
        if name in groupable_columns(run):
            usable[name] = condition
    return usable


@panel.action
def clear_filter() -> None:
    session.study().choose(_CHOICE, {})


def _summary(run: Run, where: dict[str, Any], count: int) -> str:
    unit, total = markup.unit(run), len(run.matrix.rows)
    said = escape(shortened(describe_filter(where), 110))
    if count:
        said = f"<b>{count:,} of {total:,}</b> {unit}s, where {said}"
    else:
        said = f"<b>All {total:,} {unit}s are shown: there is none</b> where {said}"
    return markup.line(said, markup.link("Clear", do=["clear_filter"]))


def _conditions(run: Run, where: dict[str, Any]) -> None:
    stored = _stored(run)

    def choose_columns(names: list[str]) -> None:
        session.study().choose(_CHOICE, {name: _stored(run).get(name, []) for name in names})

    forms.multiselect(
        "Filter by",
        groupable_columns(run),
        placeholder="Choose columns",
        width=380,
        # A new widget after each choice closes the list, which would cover the values below.
        **forms.synced(f"filter-columns-{hash(tuple(stored))}", list(stored), choose_columns),
    )
    for name, condition in stored.items():
        column, store = read_column(run, name), partial(_store, run, name)
        with st.container(gap="xxsmall", width=380):
            text.caption(name)
            if column.is_continuous or (condition and isinstance(condition, dict)):
                _range(run, column, condition if isinstance(condition, dict) else {}, store)
            else:
                _values(name, value_counts(run, where, name), condition or [], store)
    text.caption("It holds across Explore. The themes stay as they are.")


def _store(run: Run, name: str, condition: Any) -> None:
    session.study().choose(_CHOICE, _stored(run) | {name: condition})


def _values(name: str, counts: dict[str, int], chosen: list[str], store: Any) -> None:
    common = set(sorted(counts, key=lambda value: -counts[value])[:_MOST_VALUES])
    offered = dict.fromkeys([*(value for value in counts if value in common), *chosen])
    # The browser knows an option by its label, so other counts need another widget.
    key = f"filter-values-{hash((name, *counts.items()))}"
    forms.multiselect(
        "Values",
        offered,
        format_func=lambda value: f"{value} ({counts.get(value, 0):,})",
        placeholder="Any value",
        label_visibility="collapsed",
        **forms.synced(key, chosen, store),
    )


def _range(run: Run, column: Column, ends: dict[str, Any], store: Any) -> None:
    def store_end(end: str, value: Any) -> None:
        changed = ends | {end: value.isoformat() if isinstance(value, date) else value}
        store({each: limit for each, limit in changed.items() if limit is not None})

    by_day = column.precision in ("day", "month")
    low, high = _extent(run, column)
    for box, end, limit in zip(st.columns(2), ("from", "to"), (low, high), strict=True):
        value = ends.get(end)
        value = date.fromisoformat(value) if isinstance(value, str) else value
        tied = forms.synced(f"filter-{end}-{hash(column.name)}", value, partial(store_end, end))
        if by_day:
            days = [day for day in (low, high, value) if day]
            box.date_input(end.capitalize(), min_value=min(days), max_value=max(days), **tied)
        elif column.kind == "number":
            box.number_input(end.capitalize(), format="%g", placeholder=f"{limit:g}", **tied)
        else:
            box.number_input(end.capitalize(), step=1, placeholder=f"{limit:.0f}", **tied)


def _extent(run: Run, column: Column) -> tuple[Any, Any]:
    if column.dates is None:
        assert column.numbers is not None
        return np.nanmin(column.numbers), np.nanmax(column.numbers)
    days = column.dates.astype("datetime64[D]")
    low, high = np.nanmin(days).item(), np.nanmax(days).item()
    return (low.year, high.year) if column.precision == "year" else (low, high)
