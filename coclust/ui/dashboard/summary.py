"""What became of the corpus, in a line, and what the user should know about it."""

from coclust.corpus.model import Corpus
from coclust.run import Run
from coclust.ui import text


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
    notes = (*corpus.source.notes, *corpus.notes)
    if run:
        notes += (*run.matrix.notes, *run.features.notes)
    for note in dict.fromkeys(notes):
        text.notice(note)
    if corpus.credit:
        text.caption(corpus.credit)
