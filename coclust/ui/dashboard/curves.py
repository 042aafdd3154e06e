"""The annealing curve and the aIBCC trajectory."""

import streamlit as st

from coclust.analysis.runs.describe import describe_run
from coclust.analysis.steps import step_table
from coclust.figures.annealing import annealing_figure
from coclust.figures.trajectory import trajectory_figure
from coclust.ui import session, text
from coclust.ui.chart import chart
from coclust.ui.fits import ANNEALING_METHOD, MERGING_METHOD, Fit, fit_status
from coclust.ui.progress import POLL_SECONDS

_HEIGHT = 195


def _status(fit: Fit, method: str) -> None:
    with st.container(key=f"cc-status-{method}"):
        if fit.run:
            text.caption(describe_run(fit.run))
        else:
            fit_status(fit, method, key=method)


def annealing_view(fit: Fit) -> None:
    text.heading("Annealing curve", "It climbs as rising α lets clusters split off.")
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        _status(fit, ANNEALING_METHOD)
        parts = st.toggle("Parts", key="annealing-parts", persist_state="session")
    live = fit.job is not None and fit.job.active
    st.fragment(_annealing_chart, run_every=POLL_SECONDS if live else None)(fit, parts)


def _annealing_chart(fit: Fit, parts: bool) -> None:
    so_far = list(fit.job.steps) if fit.job and fit.job.state != "failed" else []
    shown = fit.run or (None if so_far else fit.outdated)
    steps = step_table(shown.clustering.steps if shown else so_far)
    alpha = shown.settings.parameters["alpha"] if shown else None
    figure = annealing_figure(steps, alpha, parts, _HEIGHT)
    drawing = bool(so_far) and fit.job is not None and fit.job.state != "stopped"
    subject = fit.run.id if fit.run else ""
    chart(figure, steps, "annealing", subject=subject, stale=not (fit.run or drawing))


def trajectory_view(fit: Fit) -> None:
    text.heading("aIBCC trajectory", "Each step from the seeds merges two clusters.")
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        _status(fit, MERGING_METHOD)
        if (study := session.study()).question.cut:
            st.button(
                "Cut by a click. Reset",
                help="aIBCC keeps the counts that you clicked. Go back to those in the sidebar.",
                on_click=study.cut_tree,
                kwargs={"shown": False},
                size="small",
            )
    shown = fit.run or fit.outdated
    steps, cut = step_table(shown.clustering.steps if shown else ()), None
    if shown:
        cut = (len(shown.clustering.ids("doc")), len(shown.clustering.ids("word")))
    click = chart(
        trajectory_figure(steps, cut, _HEIGHT),
        steps,
        "trajectory",
        subject=fit.run.id if fit.run else "",
        stale=fit.run is None,
        clickable=True,
    )
    if click and fit.run:
        session.recut(fit.run, int(click["x"]), int(click["y"]))
        st.rerun()
