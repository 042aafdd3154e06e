"""Which themes the Export page is about."""

from collections.abc import Callable

import streamlit as st

from coclust.analysis.runs.describe import describe_run
from coclust.methods import METHODS
from coclust.run import Run
from coclust.study.editing import current_run, is_own
from coclust.ui import fits, session, text
from coclust.ui.explore.questions import subject_of


def exported_run() -> Run:
    """The user's own themes, if they have any. A run that is on show beside them must be picked."""
    wanted = session.shown()
    with st.container(horizontal=True, vertical_alignment="center"):
        if session.study().has_themes and wanted != session.MINE:
            titles = {session.MINE: "My themes", wanted: f"The {METHODS[wanted].label} run on show"}
            wanted = st.segmented_control(
                "What to export",
                list(titles),
                default=session.MINE,
                format_func=titles.__getitem__,
                required=True,
                label_visibility="collapsed",
                size="small",
                key=f"exported-{wanted}",
                persist_state="session",
            )
        run = fits.require_run(wanted)
        session.note_drawn(run)
        text.caption(f"{subject_of(session.study())} · {describe_run(run)}")
    return run


def at_download(run: Run) -> Callable[[], Run]:
    """`run` as it will be when a button is clicked, as another tab may change it meanwhile."""
    study = session.study()
    is_beside = study.has_themes and not is_own(study, run)
    return lambda: (
        current_run(study) if study.has_themes and not is_beside else study.with_names(run)
    )
