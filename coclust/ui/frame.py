"""What surrounds every page: navigation, style, links and the one place that shows errors."""

from collections.abc import Sequence

import streamlit as st

from coclust.errors import InputError
from coclust.ui import links, loading, session, text
from coclust.ui.jobs import UNEXPECTED
from coclust.ui.server import STATIC_FOLDER

_PAGES_WITH_LINKS = ("Dashboard", "Explore")


def show_page(pages: Sequence[st.Page]) -> None:
    icon = STATIC_FOLDER / "icon.svg"
    page = st.navigation(pages, position="top")
    st.set_page_config(
        f"{page.title} · Coclust Explorer", icon, layout="wide", initial_sidebar_state=300
    )
    st.logo(STATIC_FOLDER / "logo.svg", size="large")
    st.html(STATIC_FOLDER / "app.css")
    is_new_tab = "opened" not in st.session_state
    # Always there, so that a message coming or going does not remount the page below it.
    messages = st.empty()
    with text.showing_input_errors():
        with messages, text.showing_input_errors():
            loading.adopt()
        visitor = session.visitor()
        if visitor.save_problem:
            with messages:
                text.notice(visitor.save_problem, "warning")
            visitor.save_problem = ""  # the page tries to save again, and may set it anew
        if page.title in _PAGES_WITH_LINKS:
            if is_new_tab:
                with messages, text.showing_input_errors():
                    links.follow()
            links.publish()
        st.session_state["opened"] = True
        page.run()


def show_uncaught(error: Exception) -> bool:
    """For what `show_page` cannot catch: a widget's callback, or a fault of ours."""
    text.notice(str(error) if isinstance(error, InputError) else UNEXPECTED, "error")
    st.button("Continue")
    return True
