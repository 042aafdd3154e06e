"""HTML with links in it. A hundred words as Streamlit buttons would take seconds to draw."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from coclust.ui import session
from coclust.ui.components import component, receiver
from coclust.ui.explore import place

_FOLDER = Path(__file__).parent
_DIALOG = "explore-dialog"
_ACTIONS: dict[str, Callable[..., None]] = {}


def load_style() -> None:
    for sheet in sorted(_FOLDER.glob("*.css")):
        st.html(sheet)


def panel(html: str, key: str, page: int = 1) -> None:
    """Show `html`, in which users' text is already escaped. A new `page` is read from its top."""
    mount = component("coclust_panel", _FOLDER / "panel.js")
    state = f"panel-{key}"
    mount(
        key=state,
        data={"html": html, "name": key, "page": page},
        on_action_change=receiver(state, "action", lambda action: _act(**action)),
    )


def action(function: Callable[..., None]) -> Callable[..., None]:
    """Let a link call `function`: `markup.link(html, do=[its name, *arguments])`."""
    _ACTIONS[function.__name__] = function
    return function


def open_dialog(name: str, *arguments: Any) -> None:
    """From a callback: open one of the tabs' dialogs."""
    st.session_state[_DIALOG] = [name, *arguments]


def _act(
    go: dict[str, Any] | None = None,
    stop: str = "",
    dialog: list | None = None,
    do: list | None = None,
) -> None:
    if do:
        _ACTIONS[do[0]](*do[1:])
    if go:
        place.go(**go)
    if stop:
        session.change(stop_words=list(dict.fromkeys([*session.controls()["stop_words"], stop])))
        place.stay_in_view()
    if dialog:
        open_dialog(*dialog)


def dialog_asked_for() -> list | None:
    """The name and arguments of the dialog whose link was just clicked."""
    return st.session_state.pop(_DIALOG, None)


def leave_dialog_if_asked() -> None:
    """A click in a dialog reruns only the dialog, so following its link takes a page switch."""
    if place.is_leaving() or _DIALOG in st.session_state:
        place.stay_in_view()
        st.switch_page("pages/explore.py")
