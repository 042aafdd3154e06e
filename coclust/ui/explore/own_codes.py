"""Taking the codes that the user's table already has."""

import streamlit as st

from coclust.run import Run
from coclust.ui import session, text
from coclust.ui.explore.editing import preview


@st.dialog("Take codes from your own columns", width="medium")
def own_codes_dialog(run: Run) -> None:
    corpus = run.corpus
    text.caption(
        "Choose a column that holds the names of codes, or a column of 0 and 1 for each code. A "
        "row that is blank in all of them is not coded. Undo takes it back."
    )
    offered = [name for name in corpus.table if name not in corpus.layout.text_columns]
    choices = {
        "random": st.checkbox(
            "The coded rows were drawn at random",
            help="Only then can they correct the shares. The first rows of a file are not random.",
        ),
        "only": st.checkbox("Only these themes", help="Every other theme is given up."),
        "columns": st.multiselect("Columns", offered, key="own-codes"),  # last: its list stays open
    }
    if choices["columns"]:
        with text.showing_input_errors():
            text.notice(f"The result would be: {preview(run, 'import_codes', **choices).said}")
            if st.button("Take the codes", type="primary"):
                session.edit("import_codes", **choices)
                st.rerun()
