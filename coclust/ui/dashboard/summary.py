"""What became of the corpus, in a line, and what the user should know about it."""

import streamlit as st

from coclust.corpus.model import Corpus
from coclust.run import Run
from coclust.ui import text
from coclust.ui.fits import Fit


def corpus_summary(corpus: Corpus, run: Run | None) -> None:
    parts = [f"{len(corpus.table):,} {'passages' if corpus.layout.passage_words else 'rows'}"]
    if run:
        clustered, words = run.matrix.counts.shape
        if left_out := len(corpus.table) - clustered:
            parts.append(f"{left_out:,} left out (the Corpus page says why)")
        parts.append(f"{words:,} words")
    if (columns := corpus.layout.text_columns) and not corpus.credit:
        parts.append(f"text from “{'”, “'.join(columns)}”")
    text.caption(" · ".join(parts))


def corpus_notes(corpus: Corpus, run: Run | None) -> None:
    notes = corpus.notes
    if run:
        notes += run.matrix.notes
    for note in dict.fromkeys(notes):
        text.notice(note)
    if corpus.credit:
        text.caption(corpus.credit)


def shared_fault(*fits: Fit) -> str:
    errors = {fit.job.error if fit.job else "" for fit in fits}
    return errors.pop() if len(errors) == 1 else ""


def stop_if_nothing_fits(*fits: Fit) -> None:
    """A fault that every method shares is shown once, in place of three empty views."""
    if error := shared_fault(*fits):
        text.notice(error, "error")
        st.page_link("pages/corpus.py", label="Columns and word settings are on the Corpus page →")
        st.stop()
