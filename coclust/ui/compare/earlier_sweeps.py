"""The sweeps that a study has run. Each keeps the Dashboard's settings from when it started.

Those settings are named in the page's address: spelt out on a bundled corpus, so that whoever
follows the link can fit the same sweep, and otherwise by a digest, which gives nothing away.
"""

import hashlib
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from coclust.errors import InputError
from coclust.settings import PARAMETERS
from coclust.sweeps.results import Results
from coclust.ui import address, links, session, text
from coclust.ui.compare import choices, saved

_CHOICE = "sweeps"
_MOST_LISTED = 20


def controls() -> dict[str, Any]:
    """The settings that hold wherever the sweep on the page is silent."""
    now = {name: value for name, value in session.controls().items() if name in PARAMETERS}
    name = st.query_params.get(choices.SETTINGS, "")
    written = next(
        (each["settings"] for each in _listed() if each["address"][choices.SETTINGS] == name),
        dict(parse_qsl(name)),
    )
    try:
        return now | links.read_settings(written) if written else now
    except InputError:
        return now  # the caption and the command show what holds instead


def remember(results: Results, title: str) -> None:
    """List the sweep that now starts, and tie the page to its settings."""
    held = controls()
    written = {"method": held["method"]} | links.written_settings(held)
    name = urlencode(written)
    if session.sample_key() is None:
        name = hashlib.sha256(f"{session.study().id}{name}".encode()).hexdigest()[:12]
    choices.choose({choices.SETTINGS: name})
    keys = [cell.key(results.fingerprint) for cell in results.sweep.cells]
    sweep = {
        "id": hashlib.sha256("".join(keys).encode()).hexdigest()[:12],
        "title": replace(results, points={}).caption(title),
        "address": choices.in_address(),
        "settings": written,
        "first fit": keys[0],
    }
    others = [each for each in _listed() if each["id"] != sweep["id"]]
    session.study().choose(_CHOICE, [sweep, *others][:_MOST_LISTED])


def earlier_sweeps() -> None:
    """A way to each sweep that has results, and from its settings to the Dashboard's."""
    fingerprint, stored = session.corpus().fingerprint, saved.store().point_keys()
    sweeps = [
        each
        for each in _listed()
        if each["first fit"] in stored and each["first fit"].startswith(fingerprint)
    ]
    if sweeps:
        with st.popover(f"Sweeps so far ({len(sweeps)})", type="tertiary"):
            _list(sweeps)
    if links.written_settings(controls()) != links.written_settings(session.controls()):
        st.button(
            "Use the Dashboard’s new settings",
            help="This sweep keeps the settings that the Dashboard had when it ran.",
            on_click=choices.choose,
            args=({choices.SETTINGS: None},),
            size="small",
        )


def _list(sweeps: list[dict[str, Any]]) -> None:
    for sweep in sweeps:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            key = f"open-sweep-{sweep['id']}"
            st.button("Open", key=key, on_click=_open, args=(sweep["address"],), size="small")
            text.caption(sweep["title"])


def _open(named: dict[str, str]) -> None:
    address.write(named, keep=links.NAMES)
    choices.keep()


def _listed() -> list[dict[str, Any]]:
    return session.study().choice(_CHOICE, [])
