"""How the page is set. That lies in its address, and is kept for a visit that names none."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from coclust.settings import PARAMETERS
from coclust.sweeps.presets import DOC_CLUSTERS
from coclust.ui import address, forms, session

SETTINGS = "sweep_settings"  # names those with which a sweep was started
_CHOICE, _AUTOMATIC = "compare", "auto"
_MEASURES = ("left", "right")
# Each parameter, and those that go back to their defaults when it changes.
_RESETS = {
    "view": (*_MEASURES, SETTINGS),
    "experiment": (*_MEASURES, SETTINGS),
    "vary": ("values",),
    "and_vary": ("and_values",),
    **dict.fromkeys(("values", "and_values", "seeds", "published", "methods", *_MEASURES), ()),
    **dict.fromkeys(("sweep_doc_clusters", "sweep_word_clusters", SETTINGS), ()),
}


def resume(usual_view: str) -> None:
    """An address always names its view, or it would open on whatever its reader left."""
    if not in_address():
        address.write({"view": usual_view} | session.study().choice(_CHOICE, {}))


def keep() -> None:
    session.study().choose(_CHOICE, in_address())


def bound(name: str, default: Any, among: Collection[Any] | None, quietly: bool = False) -> dict:
    return address.linked(name, default, among, choose, quietly)


def count_box(name: str, usual: int | None) -> int | None:
    """A number of clusters for sweeps alone. It follows the `usual` one until it is changed."""
    parameter, key = PARAMETERS[name], f"sweep_{name}"
    among: list[Any] = [*range(int(parameter.low), int(parameter.high) + 1)]
    if name == "doc_clusters":
        parameter = replace(parameter, default=DOC_CLUSTERS)
    among += [_AUTOMATIC] * (parameter.default is None)
    value = address.read(key, usual or parameter.default, among)

    def store(chosen: int | None = None) -> None:
        choose({key: chosen or _AUTOMATIC})

    with st.container(width=170):
        tie = forms.synced(key, None if value == _AUTOMATIC else value, store)
        return forms.labelled_input(parameter, tie, store)


def choose(values: Mapping[str, Any]) -> None:
    address.write({reset: None for name in values for reset in _RESETS[name]} | dict(values))
    keep()


def in_address() -> dict[str, str]:
    return {name: st.query_params[name] for name in _RESETS if name in st.query_params}
