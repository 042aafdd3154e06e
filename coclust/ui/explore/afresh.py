"""Other themes in place of the user's own: a new fit's, or an earlier set."""

import streamlit as st

from coclust.methods import METHODS
from coclust.run import Run
from coclust.study import editing
from coclust.ui import fits, session, text
from coclust.ui.explore.editing import announce, announcing_errors
from coclust.ui.explore.panel import open_dialog

_WANTED = "explore-afresh"


def beside_notice(run: Run) -> None:
    """For a run on show that is not the user's themes, although they have some."""
    method = METHODS[run.settings.method].label
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        text.notice(
            f"This is a plain fit by {method} with seed {run.settings.seed}, beside your own "
            "themes. Yours are unchanged.",
            "warning",
        )
        st.button("Back to my themes", type="primary", on_click=session.show, args=(session.MINE,))
        st.button("Use these instead", on_click=open_dialog, args=("afresh",))


@st.dialog("Start afresh", width="medium")
def afresh_dialog(run: Run) -> None:
    study = session.study()
    if not study.has_themes:
        text.notice("These themes are a plain fit already: you have named and edited none.")
    else:
        _start(run.settings.method)
    if earlier := sorted(study.work.earlier, key=lambda each: each.changed, reverse=True):
        text.heading("Earlier themes", "Each comes back with the settings that it had.")
    for each in earlier:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            text.heading(
                ", ".join(each.names) or "Unnamed themes", f"last changed {each.changed[:10]}"
            )
            if st.button("Bring back", key=f"restore-{each.key}"):
                with text.showing_input_errors():
                    editing.restore(study, each.key)
                    st.rerun()


def _start(method: str) -> None:
    text.caption(
        f"A plain fit by {METHODS[method].label}, with today’s settings, takes the place of your "
        "themes, without your merges, moves and checks. Undo takes this back, and your themes stay "
        "listed here."
    )
    match = st.checkbox("Give my names and notes to the new themes most like them", True)
    if st.button("Start afresh", type="primary"):
        st.session_state[_WANTED] = session.study().id, method, match
        st.rerun()


def start_when_fitted() -> None:
    """After Start afresh, fit with progress and Stop, and only then replace the themes."""
    study = session.study()
    study_id, method, match = st.session_state.get(_WANTED, ("", "", False))
    if study_id != study.id:
        return
    fit = fits.request(method)
    if fit.run is None and fit.job and fit.job.active:
        fits.fit_status(fit, method, "afresh")
        st.stop()
    del st.session_state[_WANTED]
    if fit.run:
        with announcing_errors():
            study.change(method=method)
            editing.start_afresh(study, match)
    elif fit.job:
        announce(f"Your themes are unchanged. {fit.job.error}", failed=bool(fit.job.error))
        fits.forget_job(method)
