"""Coclust Explorer. Start it with `streamlit run app.py` or `coclust app`."""

import streamlit as st

from coclust.ui.frame import show_page, show_uncaught
from coclust.ui.server import MIDDLEWARE, ROUTES
from coclust.ui.warm_up import warming_up

PAGES = ("Dashboard", "Corpus", "Explore", "Compare", "Lessons", "Export")
ADDRESSES = {"Lessons": "learn"}  # as in the links that classes have been given


def main() -> None:
    show_page(
        [
            st.Page(f"pages/{title.lower()}.py", title=title, url_path=ADDRESSES.get(title))
            for title in PAGES
        ]
    )


# Without st.App, a deep link on a cold server would run its page without this file.
app = st.App(
    main, routes=ROUTES, middleware=MIDDLEWARE, lifespan=warming_up, on_script_error=show_uncaught
)
