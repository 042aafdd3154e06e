"""Who and when: the clusters against any column and, with labels, against the classes."""

import pandas as pd
import streamlit as st

from coclust.analysis.groupings import Grouping, groupable_columns
from coclust.analysis.metadata import LEAST_EXPECTED, confusion_table, cross_table
from coclust.analysis.scores import describe_scores, run_scores
from coclust.figures.metadata import confusion_figure, cross_figure, timeline_figure
from coclust.run import Run
from coclust.ui import text
from coclust.ui.chart import chart
from coclust.ui.explore import markup, place
from coclust.ui.explore.narrowing import column_choice

_CONFUSION, _OVER_TIME, _CHANCE = "Confusion matrix", "Over time", "Against chance"


def metadata_view(run: Run) -> None:
    if not groupable_columns(run):
        text.notice(
            "This corpus has no other columns. With more columns in your file, such as an author, "
            "a rating or a date, this view shows which themes go with each."
        )
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**Compare the themes by**", width="content")
        groups = column_choice(run)
        st.space("stretch")
        chosen = _chart_choice(run, groups)
    numbers, unit = cross_table(run, groups), markup.unit(run)
    if chosen == _CONFUSION:
        text.heading("Clusters against labels", f"{unit.capitalize()}s of each class, by cluster.")
        text.caption(describe_scores(run_scores(run)))
        numbers = confusion_table(numbers)
        key, figure = "confusion", confusion_figure(numbers)
    elif chosen == _OVER_TIME and groups.times is not None:
        text.heading(
            "Over time",
            f"Each theme’s share of the {unit}s. Pale bars rest on fewer than ten. "
            "Click a bar to read them.",
        )
        key, figure = "timeline", timeline_figure(numbers, groups.times)
    else:
        text.heading(
            "Who talks about what",
            "Each column adds up to 100%. Blue is more than chance would give, and orange is less. "
            f"Click a cell to read its {unit}s.",
        )
        key, figure = "crossed", cross_figure(numbers)
    if click := chart(figure, numbers, key, subject=f"{run.id}-{groups.column}", clickable=True):
        _read(groups, numbers, *map(int, click["customdata"][:2]))
    if chosen == _CHANCE and numbers["small"].any():
        text.caption(f"* Too few to judge: chance would put fewer than {LEAST_EXPECTED} there.")


def _chart_choice(run: Run, groups: Grouping) -> str:
    """Labels and periods have a chart of their own, beside the one that every column has."""
    if groups.column == run.corpus.layout.label_column and "labelled" in run_scores(run):
        return place.choice_in_url("Chart", (_CONFUSION, _CHANCE), "labels")
    if groups.times is not None:
        return place.choice_in_url("Chart", (_OVER_TIME, _CHANCE), "periods")
    return _CHANCE


def _read(groups: Grouping, shown: pd.DataFrame, cluster: int, level: int) -> None:
    chosen = shown["level"].unique()[level]
    place.go(place.DOCUMENTS, cluster=cluster, column=groups.column, level=chosen)
    st.rerun()
