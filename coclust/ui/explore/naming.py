"""Renaming a cluster, and writing a note on it."""

import streamlit as st

from coclust.algorithms.model import Side
from coclust.analysis.names import cluster_id
from coclust.analysis.words import top_words
from coclust.run import Run
from coclust.themes import Annotation
from coclust.ui import session, text

_LONGEST_NAME, _LONGEST_NOTE = 80, 2000


@st.dialog("Name this cluster")
def rename_dialog(run: Run, side: Side, cluster: int) -> None:
    written = run.annotations.get((side, cluster), Annotation())
    words = top_words(run, side).get(cluster, [])
    text.caption(f"{cluster_id(side, cluster)}: {', '.join(words)}")
    with st.form(f"rename-{run.id}-{side}-{cluster}", border=False):
        name = st.text_input(
            "Name", written.name, _LONGEST_NAME, placeholder="Empty names it from its words"
        )
        note = st.text_area("Note", written.note, max_chars=_LONGEST_NOTE)
        if st.form_submit_button("Save", type="primary"):
            with text.showing_input_errors():
                annotation = Annotation(" ".join(name.split()), note.strip())
                session.workspace().annotate(run.id, side, cluster, annotation)
                st.rerun()
