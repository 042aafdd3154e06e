"""This tab's study. Its state lies in the visitor's workspace, so tabs, pages and restarts agree.

A tab stays on its study and question until the user picks others; a new tab opens the last.
"""

import secrets
from typing import Any

import streamlit as st

from coclust.corpus.model import Corpus
from coclust.corpus.samples import DEFAULT_SAMPLE
from coclust.run import Run
from coclust.settings import Settings
from coclust.study import data, editing, opening
from coclust.study.open_study import OpenStudy
from coclust.themes.edits.table import Outcome
from coclust.ui.server import COOKIE
from coclust.ui.visitors import Visitor, find_visitor
from coclust.workspace.workspace import Workspace

MINE = "mine"  # in place of a method: the user's own themes
_STUDY, _QUESTION, _DRAWN = "study-id", "question-key", "drawn-run"


def visitor() -> Visitor:
    cookie = st.context.cookies.get(COOKIE)
    if not isinstance(cookie, str) or not cookie:
        # A browser that refuses cookies gets a workspace for as long as its tab lasts.
        cookie = st.session_state.setdefault(COOKIE, secrets.token_hex(16))
    return find_visitor(cookie)


def workspace() -> Workspace:
    return visitor().workspace


def study() -> OpenStudy:
    """Its edits are aimed at the run that this tab last drew, so make them in callbacks."""
    held = workspace()
    index = held.index()
    if st.session_state.get(_STUDY) not in index.studies:
        is_open = index.open in index.studies
        switch_to(index.open if is_open else opening.open_sample(held, DEFAULT_SAMPLE))
    state = st.session_state
    key = OpenStudy(held, state[_STUDY], state.get(_QUESTION, "")).key
    if state.get(_QUESTION) != key:
        switch_to(state[_STUDY], key)
    return OpenStudy(held, state[_STUDY], key, state.get(_DRAWN))


def study_id() -> str:
    """Known even if the study cannot be read."""
    return st.session_state.get(_STUDY, "")


def switch_to(study_id: str, question: str = "") -> None:
    st.session_state.update({_STUDY: study_id, _QUESTION: question})
    st.session_state.pop(_DRAWN, None)


def note_drawn(run: Run) -> None:
    st.session_state[_DRAWN] = run


def edit(verb: str, /, **arguments: Any) -> Outcome:
    return editing.edit(study(), verb, **arguments)


def corpus() -> Corpus:
    return study().corpus


def controls() -> dict[str, Any]:
    return study().controls


def change(**values: Any) -> None:
    """Change some controls. A value out of range raises InputError and changes nothing."""
    study().change(**values)


def settings(method: str | None = None) -> Settings:
    return study().settings(method)


def shown() -> str:
    """MINE, or the method whose run is on show."""
    current = study()
    return MINE if current.question.shows_themes else current.controls["method"]


def show(name: str) -> None:
    if name == MINE:
        study().show_themes()
    else:
        change(method=name)


def use_run(run: Run) -> None:
    """Make a saved run the one that every page shows."""
    data.return_to(study(), run.themes.origin or run.id)


def recut(run: Run, doc_clusters: int, word_clusters: int) -> None:
    """Show `run` with its merge tree cut elsewhere. The other methods keep their counts."""
    current, cut = study(), run.cut(doc_clusters, word_clusters)
    current.cut_tree(doc_clusters, word_clusters)
    visitor().keep_run(current, cut, current.settings(cut.settings.method))


def sample_key() -> str | None:
    """The key of this study's corpus, if that is a bundled sample just as it comes."""
    return study().bundled_sample
