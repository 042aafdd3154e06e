"""The co-clustered heatmaps of the method that is shown."""

import pandas as pd
import streamlit as st

from coclust.analysis.blocks import block_table
from coclust.analysis.runs.describe import describe_run
from coclust.analysis.runs.picture import matrix_picture
from coclust.analysis.scores import describe_scores, run_scores
from coclust.figures.heatmaps import blocks_figure, matrix_figure
from coclust.figures.theme import new_figure
from coclust.methods import METHODS
from coclust.run import Run
from coclust.ui import forms, session, text
from coclust.ui.chart import chart
from coclust.ui.fits import MERGING_METHOD, Fit, fit_status

_HEIGHT, _HEIGHT_A_CLUSTER = 320, 15
_ROOM_FOR_LABELS = 32  # on a laptop's screen
_WIDTHS = (18, 20, 62)


def heatmap_view(fit: Fit) -> tuple[int, int] | None:
    """Returns the document cluster and word cluster of a block that was just clicked."""
    with st.container(horizontal=True, vertical_alignment="center"):
        text.heading("Heatmaps", "Blue blocks pair documents with their words. Click one.")
        labels = {session.MINE: "My themes"} if session.study().has_themes else {}
        labels |= {name: method.label for name, method in METHODS.items()}
        shown = forms.segmented_control(
            "Method",
            labels,
            format_func=labels.__getitem__,
            required=True,
            label_visibility="collapsed",
            size="small",
            **forms.synced(f"shown-{len(labels)}", session.shown(), session.show),
        )
    with st.container(key="cc-status-heatmaps"):
        if fit.run:
            _describe(fit.run, shown == session.MINE)
        else:
            fit_status(fit, key="heatmaps")
    return _charts(fit)


def _describe(run: Run, is_own: bool) -> None:
    about = f"{describe_run(run)} · {describe_scores(run_scores(run))}"
    study = session.study()
    followed = [
        each.said
        for each in study.record.steps(study.key)[-1:]
        if is_own and each.verb in ("settings", "data")
    ]
    if study.question.cut and session.shown() == MERGING_METHOD:
        followed.append("cut where you clicked the trajectory")
    text.caption(" · ".join([about, *followed]))
    for note in run.clustering.notes:
        text.notice(note)


def _charts(fit: Fit) -> tuple[int, int] | None:
    run, columns = fit.run or fit.outdated, st.columns(_WIDTHS, gap="small")
    if run is None:
        for column, key in zip(columns, ("before", "after", "blocks"), strict=True):
            with column:
                blank = new_figure(_HEIGHT, xaxis={"visible": False}, yaxis={"visible": False})
                chart(blank, pd.DataFrame(), key, stale=True)
        return None
    picture, blocks = matrix_picture(run), block_table(run)
    height = max(_HEIGHT, 140 + _HEIGHT_A_CLUSTER * len(picture.rows))
    subject, stale = run.id, fit.run is None
    with columns[0]:
        figure = matrix_figure(picture, False, height)
        chart(figure, lambda: picture.numbers(False), "before", subject=subject, stale=stale)
    with columns[1]:
        figure = matrix_figure(picture, True, height)
        on_matrix = chart(
            figure,
            lambda: picture.numbers(True),
            "after",
            subject=subject,
            stale=stale,
            clickable=True,
        )
    with columns[2]:
        figure = blocks_figure(blocks, height, room_for=_ROOM_FOR_LABELS)
        on_blocks = chart(figure, blocks, "blocks", subject=subject, stale=stale, clickable=True)
    click = on_matrix or on_blocks
    return (int(click["customdata"][0]), int(click["customdata"][1])) if click else None
