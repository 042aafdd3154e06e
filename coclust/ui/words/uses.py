"""The documents that use a word or a word cluster: who wrote them and when, and what they say."""

import numpy as np
import streamlit as st

from coclust.analysis.base import base_of
from coclust.analysis.documents.ranking import best_first
from coclust.analysis.findings.crosstabs import share_table
from coclust.analysis.findings.groupings import Grouping, main_groupings
from coclust.figures.metadata import share_figure
from coclust.run import Run
from coclust.ui import text
from coclust.ui.chart import chart
from coclust.ui.explore import markup, place
from coclust.ui.explore.narrowing import column_choice, narrowed
from coclust.ui.explore.reading import DocumentWriter, document_pages

_MOST_MARKED = 4


def use_by_column(run: Run, found: np.ndarray, said: str, subject: str) -> None:
    if not found.any() or not main_groupings(run):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        text.heading("Who and when", f"{said} Click a bar.")
        groups = column_choice(run, prefer_time=True)
    shares, subject = (
        share_table(base_of(run), found, groups),
        f"{run.id}-{subject}-{groups.column}",
    )
    figure = share_figure(shares, groups.times)
    if click := chart(figure, shares, "word-shares", subject=subject, clickable=True):
        place.go(column=groups.column, level=groups.levels[int(click["customdata"][1])])
    if standing_out := [
        each for groups in main_groupings(run) for each in _marked(run, found, groups)
    ]:
        text.caption(f"Commoner, beyond chance, where {'; '.join(standing_out[:_MOST_MARKED])}.")


def _marked(run: Run, found: np.ndarray, groups: Grouping) -> list[str]:
    """Periods are left to the chart."""
    if groups.times is not None:
        return []
    base, said = base_of(run), []
    for level in np.array(groups.levels)[base.marks(found, groups.table)[0] > 0]:
        inside = groups.having(level)
        share, rest = (markup.percent(base.where(each).share(found)) for each in (inside, ~inside))
        said.append(f"{groups.column} is {level} ({share} against {rest})")
    return said


def uses_in_context(
    reader: DocumentWriter, found: np.ndarray, scores: np.ndarray, title: str
) -> None:
    if found.any():
        document_pages(reader, best_first(narrowed(reader.run, found, title), scores), "uses")
