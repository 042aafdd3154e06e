"""Our browser components. Each script defines `render`, which is called with every new `data`."""

import time
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

_STAMPS = "component-stamps"
_IN_ORDER = Path(__file__).parent / "static" / "in_order.js"


@cache
def asset(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def component(
    name: str, script: Path, isolate_styles: bool = False, **options: Any
) -> Callable[..., Any]:
    """What mounts it, given a `key`, its `data` and Streamlit's other arguments."""
    js = asset(script) + asset(_IN_ORDER)
    mount = st.components.v2.component(name, js=js, isolate_styles=isolate_styles, **options)

    def stamped(*, key: str, data: Mapping[str, Any], **arguments: Any) -> Any:
        # The stamp changes only with the data, so that unchanged data is not sent again.
        stamps, content = st.session_state.setdefault(_STAMPS, {}), hash(repr(data))
        earlier, stamp = stamps.get(key, (None, 0.0))
        if earlier != content:
            stamp = max(time.time(), stamp + 0.001)  # the clock outlasts a restart of the server
            stamps[key] = content, stamp
        return mount(key=key, data={**data, "stamp": stamp}, **arguments)

    return stamped


def receiver(key: str, event: str, take: Callable[[Any], None]) -> Callable[[], None]:
    """A callback that hands a component's event to `take`, unless the component has gone."""

    def received() -> None:
        # An event can arrive after a quick click has taken its component off the page.
        if value := st.session_state.get(key, {}).get(event):
            take(value)

    return received
