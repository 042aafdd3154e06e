"""Making an edit from the page, and saying what came of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from coclust.errors import InputError
from coclust.run import Run
from coclust.study.editing import is_own, with_ids
from coclust.themes.edits.labels import with_themes
from coclust.themes.edits.table import Outcome, outcome
from coclust.ui import session
from coclust.ui.explore import place
from coclust.ui.explore.panel import action

_NEWS, _BESIDE = "explore-news", "explore-beside"


def note_whose(run: Run) -> None:
    study = session.study()
    st.session_state[_BESIDE] = study.has_themes and not is_own(study, run)


def is_beside() -> bool:
    """Whether the run on show is another fit beside the user's themes, and so only to look at."""
    return st.session_state.get(_BESIDE, False)


def announce(said: str, failed: bool = False) -> None:
    st.session_state[_NEWS] = said, failed


def take_news() -> tuple[str, bool]:
    return st.session_state.pop(_NEWS, ("", False))


@contextmanager
def announcing_errors() -> Iterator[None]:
    """In a callback, where an InputError would otherwise take the place of the whole page."""
    try:
        yield
    except InputError as error:
        announce(str(error), failed=True)


def preview(run: Run, verb: str, /, **arguments: Any) -> Outcome:
    """What an edit would make of the run on show."""
    own = with_ids(session.study(), run)
    return outcome(
        with_themes(own, first_free=session.study().question.next_numbers), verb, arguments
    )


@action
def edit(verb: str, arguments: dict[str, Any]) -> None:
    with announcing_errors():
        session.edit(verb, **arguments)
    place.stay_in_view()


@action
def edit_ticked(verb: str, arguments: dict[str, Any], documents: list[int]) -> None:
    edit(verb, arguments | {"documents": documents})


@action
def merge_into(theme: int, other: int) -> None:
    edit("merge", {"theme": theme, "others": [other]})
