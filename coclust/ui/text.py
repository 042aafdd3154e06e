"""Ways to show users' text as text. Streamlit renders Markdown, and fetches its images, in labels,
captions and alerts; so cells, words and names go through here, st.text or st.dataframe."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from typing import Literal

import pandas as pd
import streamlit as st

from coclust.algorithms.model import Side
from coclust.errors import InputError
from coclust.figures.theme import cluster_colour

# Messages name a setting and then its command-line option, which means nothing on a page.
_OPTION = re.compile(r" \(--[a-z-]+(?: [a-z]+)?\)")


def caption(text: str) -> None:
    st.html(f'<p class="cc-caption">{escape(text)}</p>')


def heading(title: str, what_to_see: str = "") -> None:
    """A compact heading, with a line that says what to see below it."""
    title = f'<b role="heading" aria-level="3">{escape(title)}</b>'
    st.html(f'<p class="cc-heading">{title} {escape(what_to_see)}</p>')


def notice(text: str, kind: Literal["info", "warning", "error"] = "info") -> None:
    role = "alert" if kind == "error" else "status"
    text = _OPTION.sub("", text)
    st.html(f'<p class="cc-notice cc-{kind}" role="{role}">{escape(text)}</p>')


def table(cells: pd.DataFrame, wraps: bool = False) -> None:
    """Every cell in full, where st.dataframe would clip the long ones."""
    rows = cells.astype(str).map(escape).to_numpy()
    body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
    head = "".join(f"<th>{escape(str(name))}</th>" for name in cells.columns)
    kind = "cc-results cc-wraps" if wraps else "cc-results"
    st.html(
        f'<div class="{kind}" tabindex="0"><table><thead><tr>{head}</tr></thead>'
        f"<tbody>{body}</tbody></table></div>"
    )


def progress_bar(stage: str, share: float) -> None:
    st.html(
        f'<label class="cc-progress cc-caption">{escape(stage)}'
        f'<progress value="{share:.3f}"></progress></label>'
    )


def cluster_chip(side: Side, cluster: int, title: str) -> str:
    """HTML for a cluster's title behind a square of its colour, for st.html."""
    square = f'<span class="cc-square" style="background:{cluster_colour(side, cluster)}"></span>'
    return f'<span class="cc-chip">{square}{escape(title)}</span>'


@contextmanager
def showing_input_errors() -> Iterator[None]:
    """Show an InputError where it happens, and go on with the page."""
    try:
        yield
    except InputError as error:
        notice(str(error), "error")
