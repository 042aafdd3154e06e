"""Choosing a column, and narrowing documents to one of its values."""

from html import escape

import numpy as np
import streamlit as st

from coclust.analysis.base import base_of
from coclust.analysis.findings.columns import groupable_columns
from coclust.analysis.findings.groupings import Grouping, grouping, main_groupings, offered_periods
from coclust.messages import counted
from coclust.run import Run
from coclust.ui import forms
from coclust.ui.explore import markup, place
from coclust.ui.explore.panel import panel

_MOST_BUTTONS, _LONGEST_BUTTON = 5, 14
_PERIOD = "explore-chosen-period"


def column_choice(run: Run, prefer_time: bool = False) -> Grouping:
    """The run must have a column besides its text. Dates also get a choice of period."""
    columns, chosen = groupable_columns(run), place.here().column
    if chosen not in columns:
        main = main_groupings(run)
        main.sort(key=lambda each: prefer_time and each.times is None)
        chosen = main[0].column if main else columns[0]
    arguments = {"label_visibility": "collapsed", **place.tied("column", chosen, level="")}
    # Buttons save a click, but they render Markdown, so only plain names may go on them.
    plain = all(name.isalnum() and len(name) <= _LONGEST_BUTTON for name in columns)
    if plain and len(columns) <= _MOST_BUTTONS:
        forms.segmented_control("Column", columns, required=True, size="small", **arguments)
    else:
        forms.selectbox("Column", columns, width=220, **arguments)
    groups, periods = chosen_grouping(run, chosen), offered_periods(run, chosen)
    if len(periods) > 1:
        forms.selectbox(
            "Period",
            periods,
            format_func="by {}".format,
            label_visibility="collapsed",
            width=130,
            **forms.synced("explore-period", groups.period, _choose_period),
        )
    return groups


def chosen_grouping(run: Run, column: str) -> Grouping:
    """By the period that the reader chose, if it suits this column."""
    period = st.session_state.get(_PERIOD, "")
    return grouping(run, column, period if period in offered_periods(run, column) else "")


def _choose_period(period: str) -> None:
    st.session_state[_PERIOD] = period
    place.go(level="")


def narrowed(run: Run, chosen: np.ndarray, title: str = "") -> np.ndarray:
    """Those of `chosen` with the value that was clicked, after a line that counts them."""
    at, way_out, chosen = place.here(), "", chosen & base_of(run).inside
    if at.level and at.column in groupable_columns(run):
        chosen = chosen & chosen_grouping(run, at.column).having(at.level)
        way_out = f"where {escape(at.column)} is <b>{escape(at.level)}</b> "
        way_out += markup.link("Show all", go={"level": ""})
    count = counted(int(chosen.sum()), markup.unit(run))
    panel(markup.line(title and f'<b class="cc-title">{title}</b>', count, way_out), "found")
    return chosen
