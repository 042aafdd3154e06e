"""The blocks of the heatmap, each a click from its words and documents."""

import streamlit as st

from coclust.analysis.blocks import block_table
from coclust.figures.heatmaps import blocks_figure
from coclust.run import Run
from coclust.ui import text
from coclust.ui.chart import chart
from coclust.ui.explore import markup, place
from coclust.ui.explore.drilldown import show_block

_CHANCE, _MASS = "Against chance", "Raw mass"
_HEIGHT, _HEIGHT_A_CLUSTER = 540, 18
_ROOM_FOR_LABELS = 70


def blocks_view(run: Run) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        text.heading(
            "Blocks",
            f"Rows are clusters of {markup.unit(run)}s, and columns are groups of words. "
            "Click a block to read what is in it.",
        )
        colour = place.choice_in_url("Colour", (_CHANCE, _MASS), "colour")
    blocks = block_table(run)
    height = max(_HEIGHT, 160 + _HEIGHT_A_CLUSTER * blocks["doc_cluster"].nunique())
    figure = blocks_figure(blocks, height, raw_mass=colour == _MASS, room_for=_ROOM_FOR_LABELS)
    if click := chart(figure, blocks, "explore-blocks", subject=run.id, clickable=True):
        block_dialog(run, *map(int, click["customdata"][:2]))


@st.dialog("Inside a block", width="large")
def block_dialog(run: Run, doc_cluster: int, word_cluster: int) -> None:
    show_block(run, doc_cluster, word_cluster)
