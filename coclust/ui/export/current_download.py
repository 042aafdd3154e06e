"""A download that holds what was typed just before the click.

Streamlit's own button asks for its file apart from the script, and so can overtake the text box
that the click has just left. This one's file is made by the script run that the click starts.
"""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from coclust.ui.components import component, receiver


def current_download(label: str, make: Callable[[], str], name: str, **arguments: Any) -> None:
    """For a text file. The request stays until the browser has the file, so no rerun loses it."""
    state, request = st.session_state, f"download-request-{label}"
    st.button(
        label,
        icon=":material/download:",
        on_click=lambda: state.update({request: secrets.token_hex(8)}),
        **arguments,
    )
    token = None if arguments.get("disabled") else state.get(request)

    def saved(answered: str) -> None:
        if answered == state.get(request):
            state.pop(request, None)

    mount = component("coclust_download", Path(__file__).with_suffix(".js"))
    data = {"token": token, "name": name, "text": token and make()}
    key = f"download-{label}"
    mount(key=key, data=data, on_saved_change=receiver(key, "saved", saved))
