"""Widgets made from Parameters."""

from collections.abc import Callable
from itertools import count
from typing import Any

import streamlit as st

from coclust.parameters import Parameter
from coclust.settings import PARAMETERS
from coclust.ui import session

_versions = count()


def synced(key: str, value: Any, store: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments that make a widget show `value`, and hand a change to `store`."""
    state = st.session_state
    shown: dict[str, tuple[str, Any]] = state.setdefault("synced-widgets", {})
    in_use = shown[key][0] if key in shown else key
    if in_use in state and state[in_use] != value:
        # Changed from elsewhere. A poll already on its way still carries the old value, which
        # under the same key would pass for the user changing it back.
        in_use = f"{key}-{next(_versions)}"
    if in_use not in state:
        state[in_use] = value
    shown[key] = in_use, value

    def changed() -> None:
        # Streamlit also calls this, with no change, when such a poll names a widget that is gone.
        if shown[key][0] == in_use and shown[key][1] != state[in_use]:
            shown[key] = in_use, state[in_use]
            store(state[in_use])

    return {"key": in_use, "on_change": changed}


def bound(name: str, **also: Any) -> dict[str, Any]:
    """Arguments that tie a widget to the control `name`. A change sets those in `also` too."""
    return synced(
        f"control-{name}", session.controls()[name], lambda value: _store(name, value, also)
    )


def _store(name: str, value: Any, also: dict[str, Any]) -> None:
    # An emptied number box means the default.
    session.change(**{name: session.DEFAULT_CONTROLS[name] if value is None else value}, **also)


def control(name: str, **also: Any) -> None:
    """The usual widget for one of the visitor's controls."""
    parameter_input(PARAMETERS[name], **bound(name, **also))


def parameter_input(parameter: Parameter, **arguments: Any) -> Any:
    """A widget for a bool, a choice or a number. Give `value`, or a key that holds one."""
    arguments = {"label": parameter.label, "help": parameter.help} | arguments
    if parameter.kind is bool:
        return st.toggle(**arguments)
    if parameter.choices:
        return st.selectbox(options=parameter.choices, **arguments)
    if parameter.default is None:
        arguments = {"value": None, "placeholder": "auto"} | arguments
    if parameter.kind is float:
        arguments = {"format": "%g"} | arguments
    low, high = parameter.kind(parameter.low), parameter.kind(parameter.high)
    return st.number_input(min_value=low, max_value=high, **arguments)
