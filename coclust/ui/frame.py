"""What surrounds every page: navigation, style, links and the one place that shows errors."""

from collections.abc import Sequence

import streamlit as st

from coclust.errors import InputError
from coclust.features.meaning.encoder import restrict_to_host
from coclust.patches import streamlit_callbacks, streamlit_downloads
from coclust.ui import address, links, loading, session, text
from coclust.ui.components import component
from coclust.ui.dashboard.picker import JUST_OPENED, study_list
from coclust.ui.jobs import UNEXPECTED
from coclust.ui.server import STATIC_FOLDER
from coclust.workspace.parts import Unreadable

_PAGES_WITH_OWN_LINKS = ("Lessons",)
_PAGES_THAT_SHOW_LOADS = ("Dashboard", "Corpus")  # where they have room to spare


def show_page(pages: Sequence[st.Page]) -> None:
    restrict_to_host()
    streamlit_callbacks.let_finish()
    streamlit_downloads.keep_until_fetched()
    address.trust_the_browser()
    icon = STATIC_FOLDER / "icon.svg"
    page = st.navigation(pages, position="top")
    st.set_page_config(
        f"{page.title} · Coclust Explorer", icon, layout="wide", initial_sidebar_state=300
    )
    st.logo(STATIC_FOLDER / "logo.svg", size="large")
    st.html(STATIC_FOLDER / "app.css")
    with st.container(key="cc-script"):
        mount = component("coclust_page", STATIC_FOLDER / "page.js")
        settings = () if page.title in _PAGES_WITH_OWN_LINKS else links.NAMES
        mount(key="page-script", data={"settings": settings}, on_reconnected_change=lambda: None)
    # Always there, so that a message coming or going does not remount the page below it.
    messages = st.container(key="cc-messages")
    with text.showing_input_errors():
        try:
            _prepare(page, messages)
            page.run()
        except Unreadable as error:  # the other studies must stay within reach
            text.notice(str(error), "error")
            study_list()


def _prepare(page: st.Page, messages: st.delta_generator.DeltaGenerator) -> None:
    loading.adopt(f"pages/{page.title.lower()}.py")
    visitor = session.visitor()
    if page.title not in _PAGES_WITH_OWN_LINKS:
        if "opened" not in st.session_state:
            links.follow()
            st.session_state[JUST_OPENED] = not st.query_params
        st.session_state["opened"] = True
        if st.session_state.pop(JUST_OPENED, False) and page.title == "Dashboard":
            _go_to_own_themes()
        links.notice_other_tabs()
        with st.container(key="cc-private"):
            text.caption(links.publish())
    st.session_state["opened"] = True
    with messages:
        links.show_note()
        if problem := visitor.workspace.problem or visitor.unsaved_run:
            text.notice(problem, "warning")
        if page.title not in _PAGES_THAT_SHOW_LOADS:
            loading.status()
    visitor.unsaved_run = ""  # the page tries to save again, and may set it anew


def _go_to_own_themes() -> None:
    """Someone who has shaped a study's themes comes back for those, not for the three views."""
    if (study := session.study()).has_themes:
        study.show_themes()
        st.switch_page("pages/explore.py")


def show_uncaught(error: Exception) -> bool:
    """For what `show_page` cannot catch: a widget's callback, or a fault of ours."""
    text.notice(str(error) if isinstance(error, InputError) else UNEXPECTED, "error")
    st.button("Continue")
    return True
