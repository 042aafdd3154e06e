"""A list of themes as a spreadsheet, out of this study and into it."""

from functools import partial

import streamlit as st

from coclust.run import Run
from coclust.store.codebook import codebook_file
from coclust.study.inputs import read_codebook
from coclust.ui import session, text

_FORMATS = {"xlsx": "Excel", "csv": "CSV", "qdc": "REFI-QDA"}
_EXAMPLES = 20


@st.dialog("Codebook")
def codebook_dialog(run: Run) -> None:
    text.heading("Export", "Each theme’s name, words, description and note.")
    quoted = st.checkbox(
        f"Quote up to {_EXAMPLES} documents for each theme",
        help="Examples carry a theme much better than words do. Read them for names first.",
    )
    with st.container(horizontal=True):
        for suffix, label in _FORMATS.items():
            file = partial(codebook_file, run, suffix, _EXAMPLES * quoted)
            st.download_button(label, file, f"codebook.{suffix}", on_click="ignore")
    text.heading(
        "Import",
        "A REFI-QDA file, or a spreadsheet with a row for each theme: its name, and any of words, "
        "description, examples, parent and note. Undo takes it back.",
    )
    only = st.checkbox("Only these themes", help="Every other theme is given up.")
    if upload := st.file_uploader("Codebook", label_visibility="collapsed"):
        with text.showing_input_errors():
            entries = read_codebook([(upload.name, upload.getvalue())])
            session.edit("import_codebook", entries=entries, only=only)
            st.rerun()
