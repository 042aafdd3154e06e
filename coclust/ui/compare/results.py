"""A sweep on the page: its charts and its table, which fill in as the points come."""

from collections.abc import Sequence

import streamlit as st

from coclust.corpus.model import Corpus
from coclust.store.spreadsheets import csv_bytes
from coclust.sweeps.figure import sweep_figure
from coclust.sweeps.grid import Sweep
from coclust.sweeps.latex import latex_bytes
from coclust.sweeps.presets import EVERY_METHOD
from coclust.sweeps.replay import sweep_command
from coclust.sweeps.results import MEASURES, Results
from coclust.ui import forms, session, text
from coclust.ui.chart import chart
from coclust.ui.compare import choices, saved
from coclust.ui.compare.running import run_controls
from coclust.ui.server import shown_program

MOST_FITS = 2000
_REFRESH_SECONDS = 1.0
_MOST_LINES = 8
_MEASURES_HELP = (
    "Purity, entropy, matched accuracy, NMI and ARI need labels; for entropy, lower is better. "
    "Information kept rises with the number of clusters. Stability is the mean ARI between seeds."
)


def results_view(sweep: Sweep, name: str, title: str, measures: Sequence[str]) -> None:
    """`name` is the experiment's, and `measures` are the two that it charts at first."""
    corpus = session.corpus()
    if len(sweep.cells) > MOST_FITS:
        text.notice(f"This page runs up to {MOST_FITS:,} fits. For {len(sweep.cells):,}, use:")
        st.code(sweep_command(corpus, sweep, shown_program()), language=None, wrap_lines=True)
        return
    results = saved.store().results(sweep, corpus.fingerprint)
    button = "Run every method" if name == EVERY_METHOD.name else "Run the sweep"
    with st.container(key="cc-status-sweep"):
        live = run_controls(results, title, button)
    show = st.fragment(_points, run_every=_REFRESH_SECONDS if live else None)
    show(corpus, sweep, name, measures)
    text.caption("The same from the command line, in the folder that holds the input:")
    st.code(sweep_command(corpus, sweep, shown_program()), language=None, wrap_lines=True)


def _points(corpus: Corpus, sweep: Sweep, name: str, wanted: Sequence[str]) -> None:
    results = saved.store().results(sweep, corpus.fingerprint)
    with st.container(gap="xsmall"):
        if not results.summary.empty:
            _charts(results, name, wanted)
            _table(results, results.caption(corpus.title), name)
        else:
            text.caption(results.caption(corpus.title))
    with st.container(gap="xsmall"):
        if failures := results.failures():
            text.notice(_some_of(["These fits failed:", *failures]), "warning")
        if notes := results.notes():
            with st.expander(f"Notes on the fits ({len(notes):,})"):
                text.notice(_some_of(notes))


def _charts(results: Results, name: str, wanted: Sequence[str]) -> None:
    offered, defaults = results.measures, results.headline(wanted)
    for column, side, default in zip(
        st.columns(2, gap="medium"), ("left", "right"), defaults, strict=True
    ):
        with column, st.container(gap=None):
            measure = forms.selectbox(
                f"Measure on the {side}",
                offered,
                format_func=MEASURES.__getitem__,
                label_visibility="collapsed",
                width=230,
                **choices.bound(side, default, offered, quietly=True),
            )
            if not results.summary.filter([measure]).count().any():  # only stability can be
                text.notice("Stability needs two finished seeds, and more than one cluster.")
                continue
            figure = sweep_figure(results, measure, 240)
            chart(figure, results.summary, f"sweep-{side}", subject=f"{name}-{measure}")


def _table(results: Results, caption: str, name: str) -> None:
    table = results.readable_table()
    files = (
        ("Table as CSV", f"{name}.csv", lambda: csv_bytes(results.summary)),
        ("LaTeX", f"{name}.tex", lambda: latex_bytes(table, caption)),
        ("Each fit", f"{name}-fits.csv", lambda: csv_bytes(results.fit_table())),
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        for label, file, content in files:
            st.download_button(
                label, content, file, key=f"save-{label}", on_click="ignore", size="small"
            )
        text.caption(caption)
    text.table(table)
    text.caption(_MEASURES_HELP)


def _some_of(lines: Sequence[str]) -> str:
    more = [f"“Each fit” lists {len(lines) - _MOST_LINES:,} more."] * (len(lines) > _MOST_LINES)
    return "\n".join([*lines[:_MOST_LINES], *more])
