"""Themes and word clusters in one picture, with a column's groups laid over it."""

import streamlit as st

from coclust.analysis.findings.columns import groupable_columns
from coclust.analysis.words.correspondence import THEME, WORD_CLUSTER, correspondence
from coclust.errors import InputError
from coclust.figures.word_correspondence import correspondence_figure
from coclust.run import Run
from coclust.ui import text
from coclust.ui.chart import chart
from coclust.ui.explore import place
from coclust.ui.explore.narrowing import chosen_grouping
from coclust.ui.words.cards import lacks_word_clusters
from coclust.ui.words.choices import choice

_PLANES = {"1 and 2": (0, 1), "1 and 3": (0, 2), "2 and 3": (1, 2), "3 and 4": (2, 3)}


def correspondence_view(run: Run) -> None:
    if lacks_word_clusters(run):
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        columns = [None, *groupable_columns(run)]
        column = choice("Lay over", columns, "correspondence-column", "Lay over: {}", "no column")
        groups = None if column is None else chosen_grouping(run, column)
        try:
            found = correspondence(run, groups)
        except InputError as error:
            text.notice(str(error))
            return
        planes = [name for name, axes in _PLANES.items() if axes[1] < len(found.inertias)]
        axes = _PLANES[choice("Axes", planes, "correspondence-axes", "Axes {}")]
        text.caption(
            "A theme or group uses the word clusters that lie in its direction from the centre. "
            f"These two axes show {found.shares[list(axes)].sum():.0%} of the differences. "
            "Drag to zoom."
        )
    figure, subject = correspondence_figure(found, *axes), f"{run.id}-{axes}"
    if click := chart(
        figure, found.on_axes(*axes), "correspondence", subject=subject, clickable=True
    ):
        kind, number = click["customdata"][:2]
        if kind == THEME:
            place.go(place.DOCUMENTS, cluster=number)
        elif kind == WORD_CLUSTER:
            place.go(place.WORD_CLUSTERS, word_cluster=number)
        elif groups and column:
            level = groups.levels[number]
            place.go(place.DOCUMENTS, cluster=place.ALL, column=column, level=level)
        st.rerun()
