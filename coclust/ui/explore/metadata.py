"""Who and when: the clusters against any column and, with labels, against the classes."""

from typing import Any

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
    crossed, unit = cross_table(run, groups), markup.unit(run)
    subject = f"{run.id}-{groups.column}"

    def show(figure: Any, numbers: pd.DataFrame, key: str) -> None:
        if click := chart(figure, numbers, key, subject=subject, clickable=True):
            _read(groups, numbers, *map(int, click["customdata"][:2]))

    if groups.column == run.corpus.layout.label_column and "labelled" in run_scores(run):
        text.heading("Clusters against labels", f"{unit.capitalize()}s of each class, by cluster.")
        text.caption(describe_scores(run_scores(run)))
        confusion = confusion_table(crossed)
        show(confusion_figure(confusion), confusion, "confusion")
    if groups.times is not None:
        text.heading(
            "Over time",
            f"Each theme’s share of the {unit}s. Pale bars rest on fewer than ten. "
            "Click a bar to read them.",
        )
        show(timeline_figure(crossed, groups.times), crossed, "timeline")
    text.heading(
        "Who talks about what",
        "Each column adds up to 100%. Blue is more than chance would give, and orange is less. "
        f"Click a cell to read its {unit}s.",
    )
    show(cross_figure(crossed), crossed, "crossed")
    if crossed["small"].any():
        text.caption(f"* Too few to judge: chance would put fewer than {LEAST_EXPECTED} there.")


def _read(groups: Grouping, shown: pd.DataFrame, cluster: int, level: int) -> None:
    chosen = shown["level"].unique()[level]
    place.go(place.DOCUMENTS, cluster=cluster, column=groups.column, level=chosen)
    st.rerun()
