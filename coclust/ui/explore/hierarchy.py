"""aIBCC's merges: the dendrograms, the trajectory and the costs. A click on a curve recuts."""

import streamlit as st

from coclust.algorithms.model import Side
from coclust.analysis.runs.hierarchy import dendrogram, merge_cost_table, seed_lifts
from coclust.analysis.steps import step_table
from coclust.figures.hierarchy import hierarchy_figure, merge_cost_figure
from coclust.figures.trajectory import trajectory_figure
from coclust.run import Run
from coclust.ui import session, text
from coclust.ui.chart import chart
from coclust.ui.explore.blocks import block_dialog
from coclust.ui.explore.header import offer_method
from coclust.ui.fits import MERGING_METHOD

_SIDES: tuple[Side, ...] = ("doc", "word")


def hierarchy_view(run: Run) -> None:
    tree = run.clustering.tree
    if tree is None:
        offer_method(
            MERGING_METHOD,
            "This run has no hierarchy. aIBCC builds one: it merges small clusters into ever "
            "larger ones, and you choose where to cut.",
        )
        return
    trees = {side: dendrogram(run, side) for side in _SIDES}
    cut = {side: trees[side].leaves["cluster"].nunique() for side in _SIDES}
    wanted = dict(cut)
    left, right = st.columns((7, 3), gap="medium")
    # The curves come first, so that a recut does not draw the old trees once more.
    with right, st.container(gap=None):
        text.heading("Trajectory", "Click a point to cut there.")
        steps = step_table(run.clustering.steps)
        figure = trajectory_figure(steps, (cut["doc"], cut["word"]), 200)
        if click := chart(figure, steps, "recut", subject=run.id, clickable=True):
            wanted = {"doc": int(click["x"]), "word": int(click["y"])}
        text.heading("Merge costs", "A jump marks a good place to cut.")
        for side in _SIDES:
            costs = merge_cost_table(tree, side)
            figure = merge_cost_figure(costs, side, cut[side])
            if click := chart(figure, costs, f"{side}-costs", subject=run.id, clickable=True):
                wanted[side] = int(click["x"])
    if wanted != cut:
        session.recut(run, wanted["doc"], wanted["word"])
        st.rerun()
    with left, st.container(gap=None):
        text.heading(
            "Two family trees",
            "Documents at the left and words on top, cut at the dashed lines. Click a block.",
        )
        lifts = seed_lifts(run, *trees.values())
        figure = hierarchy_figure(lifts, trees["doc"], trees["word"])
        if click := chart(figure, lifts, "hierarchy", subject=run.id, clickable=True):
            block_dialog(run, *map(int, click["customdata"][:2]))
