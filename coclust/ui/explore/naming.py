"""Renaming a cluster, and writing a note on it."""

import streamlit as st

from coclust.algorithms.model import Side
from coclust.analysis.names import cluster_id
from coclust.analysis.words.tables import top_words
from coclust.run import Run
from coclust.ui import session, text

LONGEST_NAME, LONGEST_NOTE = 80, 2000


@st.dialog("Rename")
def rename_dialog(run: Run, side: Side, cluster: int) -> None:
    written = run.themes.of(side, cluster)
    words = top_words(run, side).get(cluster, [])
    text.caption(f"{cluster_id(side, cluster)} {', '.join(words)}")
    # A longer one, written from Python or a codebook, must not be cut by opening this.
    longest = max(LONGEST_NAME, len(written.name)), max(LONGEST_NOTE, len(written.note))
    with st.form(f"rename-{run.id}-{side}-{cluster}", border=False):
        name = st.text_input(
            "Name", written.name, longest[0], placeholder="Leave empty for an automatic name"
        )
        note = st.text_area("Note", written.note, max_chars=longest[1])
        saved = st.form_submit_button("Save", type="primary")
    if saved:
        typed = {"name": " ".join(name.split()), "note": note.strip()}
        # Only what was changed here, since another tab may have changed the rest meanwhile.
        changed = {field: each for field, each in typed.items() if each != getattr(written, field)}
        with text.showing_input_errors():
            if changed:
                session.edit("rename", theme=cluster, side=side, **changed)
            st.rerun()
