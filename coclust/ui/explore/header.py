"""The top of the page: its tabs and views, the word search, the history and the settings."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from coclust.analysis.runs.describe import describe_run
from coclust.corpus.account import account
from coclust.methods import METHODS
from coclust.run import Run
from coclust.settings import PARAMETERS
from coclust.ui import forms, session, text
from coclust.ui.explore import place
from coclust.ui.explore.history import history_bar
from coclust.ui.explore.tab import Tab


def top_row(tabs: Sequence[Tab], shown: Tab) -> None:
    first_views, view = {tab.title: next(iter(tab.views)) for tab in tabs}, place.open_view()
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="cc-top"):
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
            width=220,
            **forms.synced(
                "explore-word", place.here().word if view == place.WORD else "", _search
            ),
        )
        with st.container(key="cc-history"):
            history_bar()
        with st.popover("Settings", size="small"):
            _settings()


def view_switch(tab: Tab, run: Run | None) -> None:
    forms.segmented_control(
        "View",
        tab.views,
        required=True,
        size="small",
        label_visibility="collapsed",
        **forms.synced(f"explore-view-{tab.title}", place.open_view(), place.go),
    )
    if place.open_view() == place.THEMES:
        _number_of_themes(run)


def _number_of_themes(run: Run | None) -> None:
    """A number that was found is shown too, so that + and − go on from it."""
    typed = session.controls()["doc_clusters"]
    shown = len(run.clustering.ids("doc")) if run and typed is None else typed
    with st.container(
        horizontal=True, vertical_alignment="center", gap="xsmall", width="content", key="cc-count"
    ):
        st.markdown("Number of themes", width="content")
        forms.parameter_input(
            PARAMETERS["doc_clusters"],
            label="Number of themes",
            label_visibility="collapsed",
            help=None,
            width=130,
            **forms.synced(
                "explore-count", shown or None, lambda count: session.change(doc_clusters=count)
            ),
        )
        if not session.study().has_themes:
            if run and typed is None:
                st.caption("found", width="content")
            reset = partial(session.change, doc_clusters=None)
            forms.automatic_button(PARAMETERS["doc_clusters"], typed, reset)


def _search(typed: str) -> None:
    place.go(place.WORD, word=typed.strip())


def _settings() -> None:
    """Drawn even without a run, so that a setting which broke the fit can be taken back."""
    labels = {name: method.label for name, method in METHODS.items()}
    if session.study().has_themes:
        labels = {session.MINE: "My themes"} | labels
    forms.selectbox(
        "Method",
        labels,
        format_func=labels.__getitem__,
        **forms.synced("explore-method", session.shown(), session.show),
    )
    forms.control("word_clusters")
    forms.control("tone")
    if words := list(session.controls()["stop_words"]):
        forms.multiselect(
            "Your stop words",
            words,
            **forms.synced(
                "explore-stop-words", words, lambda kept: session.change(stop_words=kept)
            ),
        )
    text.caption("The Dashboard has the other settings.")


def run_footer(run: Run) -> None:
    for note in run.clustering.notes:
        text.notice(note)
    text.caption(f"{run.corpus.title} · {account(run.corpus, run.matrix)} · {describe_run(run)}")


def offer_method(method: str, why: str) -> None:
    """For a view that needs what this run lacks."""
    with st.container(gap="xsmall"):
        text.notice(why)
        st.button(
            f"Switch to {METHODS[method].label}",
            on_click=session.show,
            args=(method,),
            help="What you see now is kept. Settings, above, switches back.",
        )
