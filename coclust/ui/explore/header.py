"""The top of the page: the view switch, the word search, and what run is shown."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from coclust.analysis.describe import describe_run
from coclust.methods import METHODS
from coclust.run import Run
from coclust.ui import forms, session, text
from coclust.ui.explore import markup, place
from coclust.ui.explore.panel import panel
from coclust.ui.explore.tab import Tab

_MOST_STOP_WORDS_SHOWN = 8


def tab_switch(tabs: Sequence[Tab], shown: Tab) -> None:
    first_views, view = {tab.title: next(iter(tab.views)) for tab in tabs}, place.open_view()
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        forms.segmented_control(
            "Tab",
            first_views,
            required=True,
            label_visibility="collapsed",
            **forms.synced("explore-tab", shown.title, lambda title: place.go(first_views[title])),
        )
        st.text_input(
            "Search for a word",
            type="search",
            placeholder="Search for a word",
            label_visibility="collapsed",
            **forms.synced(
                "explore-word", place.here().word if view == place.WORD else "", _search
            ),
        )
        with st.popover("Settings"):
            _settings()
    _stop_words()


def view_switch(tab: Tab) -> None:
    with st.container(key="cc-views", width="content"):
        forms.segmented_control(
            "View",
            tab.views,
            required=True,
            size="small",
            label_visibility="collapsed",
            **forms.synced(f"explore-view-{tab.title}", place.open_view(), place.go),
        )


def _search(typed: str) -> None:
    place.go(place.WORD, word=typed.strip())


def _settings() -> None:
    forms.selectbox(
        "Method", METHODS, format_func=lambda name: METHODS[name].label, **forms.bound("method")
    )
    forms.control("doc_clusters")
    forms.control("word_clusters")
    text.caption("The Dashboard has the other settings.")


def _stop_words() -> None:
    """Drawn even without a run, so that a word whose removal broke the fit can come back."""
    words = session.controls()["stop_words"]
    links = [
        markup.link(f"Bring back “{escape(word)}”", restore=word)
        for word in words[::-1][:_MOST_STOP_WORDS_SHOWN]
    ]
    said = "You added stop words. Earlier runs are kept, with their names."
    # Always there, so that a line coming or going does not remount the view below it.
    with st.container(key="cc-stop-words"):
        if words:
            panel(markup.line(markup.muted(said), *links), "stop-words")


def run_footer(run: Run) -> None:
    for note in run.clustering.notes:
        text.notice(note)
    text.caption(f"{run.corpus.title} · {describe_run(run)}")


def offer_method(method: str, why: str) -> None:
    """For a view that needs what this run lacks."""
    with st.container(gap="xsmall"):
        text.notice(why)
        st.button(
            f"Switch to {METHODS[method].label}",
            on_click=session.change,
            kwargs={"method": method},
            help="This run is kept, with its names. Settings, above, switches back.",
        )
