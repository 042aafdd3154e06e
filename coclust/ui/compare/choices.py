"""How the page is set. That lies in its address, and is kept for a visit that names none."""

from collections.abc import Collection, Mapping
from typing import Any

import streamlit as st

from coclust.settings import PARAMETERS
from coclust.ui import address, forms, session
from coclust.ui.compare import saved

_AUTOMATIC = "auto"
_MEASURES = ("left", "right")
# Each parameter, and those that go back to their defaults when it changes.
_RESETS = {
    "view": _MEASURES,
    "experiment": _MEASURES,
    "vary": ("values",),
    "and_vary": ("and_values",),
    **dict.fromkeys(("values", "and_values", "seeds", "published", "methods", *_MEASURES), ()),
    **dict.fromkeys(("sweep_doc_clusters", "sweep_word_clusters"), ()),
}


def resume() -> None:
    if not _in_address() and (earlier := saved.store().choices()):
        address.write({name: earlier[name] for name in _RESETS if name in earlier})


def bound(name: str, default: Any, among: Collection[Any] | None, quietly: bool = False) -> dict:
    return address.linked(name, default, among, _choose, quietly)


def count_box(name: str) -> int | None:
    """A number of clusters for sweeps alone. It follows the Dashboard's until it is changed."""
    parameter, key = PARAMETERS[name], f"sweep_{name}"
    among: list[Any] = [*range(int(parameter.low), int(parameter.high) + 1)]
    among += [_AUTOMATIC] * (parameter.default is None)
    value = address.read(key, session.controls()[name], among)

    def store(chosen: int | None = None) -> None:
        _choose({key: chosen or _AUTOMATIC})

    with st.container(width=170):
        tie = forms.synced(key, None if value == _AUTOMATIC else value, store)
        return forms.labelled_input(parameter, tie, store)


def _choose(values: Mapping[str, Any]) -> None:
    address.write({reset: None for name in values for reset in _RESETS[name]} | dict(values))
    saved.store().set_choices(_in_address())


def _in_address() -> dict[str, str]:
    return {name: st.query_params[name] for name in _RESETS if name in st.query_params}
