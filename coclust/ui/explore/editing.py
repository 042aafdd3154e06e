"""Making an edit from the page, and saying what came of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from coclust.errors import InputError
from coclust.ui import session
from coclust.ui.explore import place
from coclust.ui.explore.panel import action

_NEWS = "explore-news"


def is_beside() -> bool:
    """Whether the run on show is another fit beside the user's themes, and so only to look at."""
    return session.study().has_themes and session.shown() != session.MINE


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


@action
def edit(verb: str, arguments: dict[str, Any]) -> None:
    with announcing_errors():
        session.study().edit(verb, **arguments)
    place.stay_in_view()


@action
def edit_ticked(verb: str, arguments: dict[str, Any], documents: list[int]) -> None:
    edit(verb, arguments | {"documents": documents})


@action
def merge_into(theme: int, other: int) -> None:
    edit("merge", {"theme": theme, "others": [other]})
