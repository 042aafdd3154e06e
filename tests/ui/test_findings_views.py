from datetime import date

import pytest
import streamlit as st

from coclust.analysis.base import base_of
from coclust.analysis.findings.columns import groupable_columns
from coclust.analysis.findings.filters import filtered
from coclust.ui import session
from coclust.ui.findings.crosstabs import crosstab_view
from coclust.ui.findings.filter import filter_bar
from tests.analysis.findings import exported, shaped_run
from tests.analysis.runs import SHAPES
from tests.ui.drawn import Drawn

RUNS = {
    "sub-themes": shaped_run,
    "filtered": lambda: filtered(shaped_run(), {"rating": 1, "date": {"to": "2025-01"}}),
} | {name: SHAPES[name] for name in ("one theme and other", "no word clusters", "count table")}


@pytest.mark.parametrize("shape", RUNS)
def test_every_column_of_every_run_can_be_crossed(shape):
    run = RUNS[shape]()
    if not groupable_columns(run):
        assert "no other columns" in Drawn(crosstab_view, run).text
    for column, count in zip(
        groupable_columns(run), ("Mentions", "Themes", "Themes"), strict=False
    ):
        drawn = Drawn(crosstab_view, run, column=column, choices={"count": count})
        assert "<table" in drawn.panels.get("crosstab", "") or drawn.charts["timeline"]


def filtering(run, where):
    session.study().choose("filter", where)
    st.text(base_of(filter_bar(run)).size)


def test_the_filter_takes_ranges_and_outlives_a_lost_column_or_an_empty_result():
    run, rows = shaped_run(), exported(shaped_run())
    drawn = Drawn(filtering, run, {"date": {"from": "2025-04-01"}, "gone": ["x"], "rating": []})
    assert drawn.app.text[0].value == str((rows["date"] >= "2025-04-01").sum())
    assert [box.value for box in drawn.app.date_input] == [date(2025, 4, 1), None]
    drawn = Drawn(filtering, run, {"rating": {"from": 9.0}})
    assert drawn.app.text[0].value == str(len(rows))
    assert "there is none</b> where rating is from 9" in drawn.panels["filter"]
