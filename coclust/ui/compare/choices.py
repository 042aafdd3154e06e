"""How the page is set. That lies in its address, and is kept for a visit that names none."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from coclust.settings import PARAMETERS
from coclust.sweeps.presets import DOC_CLUSTERS
from coclust.ui import address, forms, session

_CHOICE, _AUTOMATIC = "compare", "auto"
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


def resume(usual_view: str) -> None:
    """An address always names its view, or it would open on whatever its reader left."""
    if not _in_address():
        address.write({"view": usual_view} | session.study().choice(_CHOICE, {}))


def keep() -> None:
    session.study().choose(_CHOICE, _in_address())


def bound(name: str, default: Any, among: Collection[Any] | None, quietly: bool = False) -> dict:
    return address.linked(name, default, among, _choose, quietly)


def count_box(name: str) -> int | None:
    """A number of clusters for sweeps alone. It follows the Dashboard's until it is changed."""
    parameter, key = PARAMETERS[name], f"sweep_{name}"
    among: list[Any] = [*range(int(parameter.low), int(parameter.high) + 1)]
    if name == "doc_clusters":
        parameter = replace(parameter, default=DOC_CLUSTERS)
    among += [_AUTOMATIC] * (parameter.default is None)
    value = address.read(key, session.controls()[name] or parameter.default, among)

    def store(chosen: int | None = None) -> None:
        _choose({key: chosen or _AUTOMATIC})

    with st.container(width=170):
        tie = forms.synced(key, None if value == _AUTOMATIC else value, store)
        return forms.labelled_input(parameter, tie, store)


def _choose(values: Mapping[str, Any]) -> None:
    address.write({reset: None for name in values for reset in _RESETS[name]} | dict(values))
    keep()


def _in_address() -> dict[str, str]:
    return {name: st.query_params[name] for name in _RESETS if name in st.query_params}
