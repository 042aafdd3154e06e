"""For the researcher: the runs so far, every method side by side, and sweeps."""

import streamlit as st

from coclust.ui import forms
from coclust.ui.compare import choices, saved
from coclust.ui.compare.experiments import methods_view, sweeps_view
from coclust.ui.compare.history import history_view

VIEWS = {"Two runs": history_view, "Every method": methods_view, "Sweeps": sweeps_view}

saved.drop_points_of_deleted_corpora()
usual = next(iter(VIEWS))
choices.resume(usual)
view = forms.segmented_control(
    "View",
    list(VIEWS),
    required=True,
    label_visibility="collapsed",
    **choices.bound("view", usual, VIEWS),
)
with st.container(gap="small", key=f"cc-compare-{list(VIEWS).index(view)}"):
    VIEWS[view]()
