import streamlit as st

from coclust.ui.components import receiver


def test_an_event_of_a_component_that_has_gone_is_dropped(monkeypatch):
    taken = []
    monkeypatch.setattr(st, "session_state", {"there": {"click": 3}})
    for key in ("gone", "there"):
        receiver(key, "click", taken.append)()
    assert taken == [3]
