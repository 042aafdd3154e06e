"""On a bundled corpus the URL holds the settings, so that it can be handed to a class.

It names samples and settings only: never an upload, a run or a visitor.
"""

from typing import Any

import streamlit as st

from coclust.corpus.samples import SAMPLES, load_sample
from coclust.errors import InputError
from coclust.settings import PARAMETERS
from coclust.ui import session

_CORPUS = "corpus"


def follow() -> None:
    """Take the corpus and the controls from the URL that opened this tab."""
    key = st.query_params.get(_CORPUS)
    if key is None:
        return
    if key not in SAMPLES or SAMPLES[key].needs_download:
        raise InputError(f"This link asks for {key}, which is not one of the bundled corpora.")
    values = {
        name: _parse(name, st.query_params[name]) if name in st.query_params else default
        for name, default in session.DEFAULT_CONTROLS.items()
    }
    session.use_corpus(load_sample(key), **values)


def publish() -> None:
    """Bring the URL up to date with the controls."""
    key = session.sample_key()
    wanted = {_CORPUS: key} | {
        name: _format(value) if key and _format(value) != _format(default) else None
        for name, value in session.controls().items()
        for default in [session.DEFAULT_CONTROLS.get(name)]
    }
    for name, value in wanted.items():
        if value is None:
            st.query_params.pop(name, None)
        elif st.query_params.get(name) != value:
            st.query_params[name] = value


def _format(value: Any) -> str:
    return "|".join(value) if isinstance(value, list | tuple) else str(value)


def _parse(name: str, written: str) -> Any:
    kind = PARAMETERS[name].kind if name in PARAMETERS else bool
    if kind is bool:
        return written.lower() == "true"
    try:
        return PARAMETERS[name].check(written.split("|") if kind is tuple else kind(written))
    except ValueError as error:
        raise InputError(f"This link has an impossible setting: {name} = {written}.") from error
