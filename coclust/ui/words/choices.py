"""A list to choose from whose options may be the user's text."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from coclust.ui import forms


def choice(label: str, options: Sequence[Any], key: str, worded: str, first: str = "") -> Any:
    """It lasts while the reader looks at a word, and falls back if its option is gone.

    `worded` has a {} for the option, and `first` is the wording of None.
    """
    held = st.session_state.get(f"{key}-held")
    held = held if held in options else options[0]
    forms.selectbox(
        label,
        range(len(options)),
        format_func=lambda place: worded.format(options[place] or first),
        label_visibility="collapsed",
        width=220,
        **forms.synced(
            f"{key}-{hash(tuple(options))}",
            options.index(held),
            lambda place: st.session_state.update({f"{key}-held": options[place]}),
        ),
    )
    return held
