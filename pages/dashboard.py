"""The first screen: a corpus, the controls, and three views of the clustering."""

import time

import streamlit as st

from coclust.ui import fits, loading, session
from coclust.ui.dashboard.controls import sidebar_controls
from coclust.ui.dashboard.curves import annealing_view, trajectory_view
from coclust.ui.dashboard.heatmaps import heatmap_view
from coclust.ui.dashboard.picker import corpus_picker
from coclust.ui.dashboard.summary import (
    corpus_notes,
    corpus_summary,
    shared_fault,
    stop_if_nothing_fits,
)
from coclust.ui.explore.blocks import block_dialog
from coclust.ui.lessons.player import player_switch
from coclust.ui.run_notes import run_notes

PATIENCE = 2.5  # seconds, after which a refit gets a progress bar

sidebar_controls()
corpus, until = session.corpus(), time.monotonic() + PATIENCE
shown = fits.request()
annealing = fits.request(fits.ANNEALING_METHOD)
merging = fits.request(fits.MERGING_METHOD)
shown = fits.awaited(shown, None, until)

with st.container(gap="xsmall"):
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        corpus_picker()
        if not loading.status():
            corpus_summary(corpus, shown.run)
    run_notes(shown.run)
    stop_if_nothing_fits(shown, annealing, merging)
    left, right = st.columns(2, gap="medium")
    # The views are drawn in the order in which their fits usually end.
    with st.container(gap=None):
        clicked = heatmap_view(shown)
    with right, st.container(gap=None):
        trajectory_view(merging := fits.awaited(merging, fits.MERGING_METHOD, until))
    with left, st.container(gap=None):
        annealing_view(annealing := fits.awaited(annealing, fits.ANNEALING_METHOD, until))

if shared_fault(shown, annealing, merging):  # they failed while the views were being drawn
    st.rerun()
corpus_notes(corpus, shown.run)
player_switch(annealing)
if clicked and shown.run:
    block_dialog(shown.run, *clicked)
