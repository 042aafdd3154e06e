"""Where a run differs from what the user would expect. Pages show this at their top."""

from dataclasses import replace

import streamlit as st

from coclust.model_choice import goes_by_meaning
from coclust.run import Run
from coclust.ui import session, text

_BY_WORDS = (
    "This run compares texts by their words, not their meaning: that is how the published method "
    "uses additional documents."
)


def run_notes(run: Run | None) -> None:
    """The container is always there, so that a note coming or going does not remount the page."""
    with st.container(horizontal=True, vertical_alignment="center", key="cc-run-notes"):
        lost_meaning = run is not None and _lost_meaning(run)
        if notes := [*(run.features.notes if run else ()), *[_BY_WORDS] * lost_meaning]:
            text.notice(" ".join(notes))
        if lost_meaning:
            by_meaning = {"similarity": "meaning"}
            st.button("Go by meaning", on_click=session.change, kwargs=by_meaning, size="small")


def _lost_meaning(run: Run) -> bool:
    """Whether the run would go by meaning, had the user not added related documents."""
    if run.features.model or run.matrix.additional is None or session.sample_key():
        return False
    return goes_by_meaning(run.corpus, replace(run.matrix, additional=None), run.settings.features)
