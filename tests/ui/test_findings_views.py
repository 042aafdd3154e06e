import pytest

from coclust.analysis.columns import groupable_columns
from coclust.analysis.filters import filtered
from coclust.ui.findings.crosstabs import crosstab_view
from tests.analysis.findings import shaped_run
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
