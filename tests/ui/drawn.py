"""One view of the Explore page, drawn without a browser."""

import json
from functools import cache

from streamlit.testing.v1 import AppTest


def script():
    import streamlit as st

    from coclust.ui.explore import place

    view, arguments, changes = st.session_state["drawn"]
    place.go(**vars(place.Place()) | changes)
    view(*arguments)


@cache
def app():
    """One for all the tests, as each new one scans the installed packages."""
    return AppTest.from_function(script)


class Drawn:
    """The panels' HTML and the charts' traces, by key, and the rest of the page's text."""

    def __init__(self, view, *arguments, choices=None, **changes):
        self.app = app()
        self.app.session_state["drawn"] = view, arguments, changes
        self.app.query_params = dict(choices or {})
        self.app.run(timeout=60)
        assert not self.app.exception, self.app.exception[0].stack_trace
        mounted = [json.loads(each.proto.json) for each in self.app.get("bidi_component")]
        self.panels = {each["name"]: each["html"] for each in mounted if "html" in each}
        self.charts = {
            each["name"]: json.loads(each["figure"])["data"] for each in mounted if "figure" in each
        }
        self.text = " ".join(each.proto.body for each in self.app.get("html"))
        assert "<img" not in repr([self.panels, self.charts, self.text])
