"""Widgets that show a value which lives elsewhere, and widgets made from Parameters."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import count
from typing import Any

import streamlit as st

from coclust.parameters import Parameter
from coclust.settings import PARAMETERS
from coclust.ui import session

_versions = count()


def synced(key: str, value: Any, store: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments that make a widget show `value`, and hand a change to `store`.

    The value goes in as the widget's default. One set through session state reaches the browser
    only once, and if that run is cut short, the widget reports its minimum as the user's choice.
    """
    state = st.session_state
    shown: dict[str, tuple[str, Any]] = state.setdefault("synced-widgets", {})
    in_use, last = shown.get(key, (key, value))
    if last != value or state.get(in_use, value) != value:
        # Changed from elsewhere. A poll already on its way still carries the old value, which
        # under the same key would pass for the user changing it back.
        in_use = f"{key}-{next(_versions)}"
    shown[key] = in_use, value

    def changed() -> None:
        # Streamlit also calls this, with no change or no value, for a widget that is gone.
        if shown[key][0] == in_use and shown[key][1] != state.get(in_use, shown[key][1]):
            shown[key] = in_use, state[in_use]
            store(state[in_use])

    return {"key": in_use, "value": value, "on_change": changed}


# These three take `value`, as `synced` gives it, where Streamlit's own have another name for it.


def selectbox(label: str, options: Iterable[Any], *, value: Any, **arguments: Any) -> Any:
    listed = list(options)
    return st.selectbox(label, listed, listed.index(value), **arguments)


def radio(label: str, options: Iterable[Any], *, value: Any, **arguments: Any) -> Any:
    listed = list(options)
    return st.radio(label, listed, listed.index(value), **arguments)


def segmented_control(label: str, options: Iterable[Any], *, value: Any, **arguments: Any) -> Any:
    return st.segmented_control(label, list(options), default=value, **arguments)


def multiselect(label: str, options: Iterable[Any], *, value: Any, **arguments: Any) -> Any:
    return st.multiselect(label, list(options), default=value, **arguments)


def bound(name: str, **also: Any) -> dict[str, Any]:
    """Arguments that tie a widget to the control `name`. A change sets those in `also` too."""
    return synced(
        f"control-{name}",
        session.controls()[name],
        lambda chosen: session.change(**{name: chosen}, **also),
    )


def control(name: str, **also: Any) -> None:
    """The usual widget for one of the visitor's controls."""
    labelled_input(PARAMETERS[name], bound(name, **also), partial(session.change, **{name: None}))


def labelled_input(parameter: Parameter, tie: dict[str, Any], reset: Callable[[], None]) -> Any:
    """A widget tied by `synced`, with the way back to automatic at the end of its label."""
    with st.container(key=f"cc-input-{parameter.name}", gap=None):
        value = parameter_input(parameter, **tie)
        automatic_button(parameter, tie["value"], reset)
    return value


def automatic_button(parameter: Parameter, value: Any, reset: Callable[[], None]) -> None:
    """Streamlit lets nobody empty a number box that it has filled, so this does."""
    if parameter.default is None and value is not None:
        st.button(
            "auto",
            key=f"cc-automatic-{parameter.name}",
            help=f"Choose “{parameter.label}” automatically",
            on_click=reset,
            type="tertiary",
            size="small",
        )


def parameter_input(parameter: Parameter, **arguments: Any) -> Any:
    """A widget for a bool, a choice or a number. `arguments` must give its `value`."""
    arguments = {"label": parameter.label, "help": parameter.help} | arguments
    if parameter.kind is bool:
        return st.toggle(**arguments)
    if parameter.choices:
        return selectbox(options=parameter.choices, **arguments)
    if parameter.kind is float:
        arguments = {"format": "%g"} | arguments
    low, high = parameter.kind(parameter.low), parameter.kind(parameter.high)
    return st.number_input(min_value=low, max_value=high, placeholder="auto", **arguments)
