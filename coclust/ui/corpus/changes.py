"""Widgets that each change one choice of one study, in the background."""

from collections.abc import Callable, Hashable
from typing import Any

import streamlit as st

from coclust.study.open_study import OpenStudy
from coclust.ui import forms, loading
from coclust.ui.jobs import Job

_PENDING = "pending-changes"


def changing(
    study: OpenStudy,
    name: str,
    value: Any,
    work: Callable[[Any, Job], object],
    labels: Hashable = (),
) -> dict[str, Any]:
    """Arguments for a widget that shows `value`, and has `work` make the user's choice of it.

    The widget belongs to `study`, whichever the tab turns to, and is a new one if its `labels`
    change. While a choice waits its turn the widget keeps it, so that the next builds on it.
    """
    key = f"corpus-{name}-{study.id}-{study.key}-{hash(labels)}"
    pending: dict[str, tuple[Any, Job]] = st.session_state.setdefault(_PENDING, {})
    if key in pending and not pending[key][1].active:
        del pending[key]

    def store(chosen: Any) -> None:
        pending[key] = chosen, loading.start(lambda job: work(chosen, job))

    return forms.synced(key, pending[key][0] if key in pending else value, store)


def change_button(label: str, work: Callable[[], object], **arguments: Any) -> None:
    def start() -> None:
        loading.start(lambda _: work())

    st.button(label, on_click=start, size="small", **arguments)
