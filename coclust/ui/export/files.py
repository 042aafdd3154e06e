"""Download buttons that make their file only when they are clicked."""

import re
from collections.abc import Callable
from typing import Any

import streamlit as st

from coclust.corpus.model import Corpus


def file_name(corpus: Corpus, ending: str) -> str:
    """Such as survey-clusters.csv, so that a download never takes the name of its input."""
    stem = re.sub(r"(\.\w{1,7})+$", "", corpus.title)
    return "-".join([*re.findall(r"\w+", stem[:60]), ending])


def download(label: str, make: Callable[[], bytes], name: str, **arguments: Any) -> None:
    st.download_button(
        label, make, name, on_click="ignore", icon=":material/download:", **arguments
    )
