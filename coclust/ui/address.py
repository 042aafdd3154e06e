"""A view's own choices, kept in the address, so that a link, a reload and Back restore them."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Any

import streamlit as st

from coclust.ui import text
from coclust.ui.forms import synced

_ON_ITS_WAY, _JUST_CHANGED = "address-on-its-way", "address-just-changed"


def write(values: Mapping[str, Any], keep: Collection[str] | None = None) -> None:
    """Set `values`; None removes one. Of the other parameters, `keep` these, or else all."""
    kept = {name: each for name, each in st.query_params.items() if keep is None or name in keep}
    wanted = {
        name: _written(each) for name, each in (kept | dict(values)).items() if each is not None
    }
    if wanted != st.query_params.to_dict():
        st.query_params.from_dict(wanted)


def read(name: str, default: Any, among: Collection[Any] | None, quietly: bool = False) -> Any:
    """The one `among` these that the address names; several, if `default` is a list.

    With no `among`, any text will do. A wrong value gets a message, and the default stands in.
    """
    written = st.query_params.get(name)
    if written is None or among is None:
        return default if written is None else written
    options = {_written(option).casefold(): option for option in among}
    with suppress(KeyError, ValueError):
        if isinstance(default, list):
            return [options[each] for each in dict.fromkeys(written.casefold().split())]
        return options[
            written.casefold() if written.casefold() in options else _written(float(written))
        ]
    if not quietly:
        warn(name, written)
    return default


def warn(name: str, written: str | None) -> None:
    text.notice(f"This link has an impossible setting: {name} = {written}.", "warning")


def linked(
    name: str,
    default: Any,
    among: Collection[Any] | None,
    store: Callable[[Mapping[str, Any]], None] = write,
    quietly: bool = False,
) -> dict[str, Any]:
    """Arguments that tie a widget to the parameter `name`."""
    value = read(name, default, among, quietly)

    def changed(chosen: Any) -> None:
        # A quick second click comes with the address that the browser had before the first.
        sent, state = st.query_params.to_dict(), st.session_state
        before, after = state.get(_ON_ITS_WAY, (None, None))
        if sent == before:
            st.query_params.from_dict(after)
        store({name: chosen})
        state[_ON_ITS_WAY], state[_JUST_CHANGED] = (sent, st.query_params.to_dict()), True

    return synced(f"address-{name}", value, changed)


def trust_the_browser() -> None:
    """Call it in every run. One that no linked widget began, such as Back's, means its address."""
    if not st.session_state.pop(_JUST_CHANGED, False):
        st.session_state.pop(_ON_ITS_WAY, None)


def _written(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(value)
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:g}" if isinstance(value, float) else str(value)
