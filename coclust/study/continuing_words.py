"""Kept word clusters under another vocabulary."""

from dataclasses import replace

import numpy as np

from coclust.algorithms.model import LOOSE
from coclust.algorithms.word_clusters.method import place_words
from coclust.corpus.model import TermMatrix
from coclust.run import Run


def with_words_of(run: Run, after: Run) -> Run:
    """`after`, with each word in the cluster that it has in `run`, and hidden if it is there."""
    columns = _old_columns(run.matrix, after.matrix)
    hidden = dict.fromkeys(run.themes.hidden_words)
    for term, column in zip(after.matrix.terms, columns.tolist(), strict=True):
        if column >= 0 and run.matrix.terms[column] in hidden:
            hidden[term] = None
    after = replace(after, themes=replace(after.themes, hidden_words=tuple(hidden)))
    if run.clustering.word_labels is None:
        return after
    labels = np.where(columns >= 0, run.clustering.word_labels[columns], LOOSE).astype(np.int32)
    if (columns < 0).any():
        labels = place_words(after.features, after.clustering.doc_labels, labels, columns < 0)
    return replace(after, clustering=replace(after.clustering, word_labels=labels))


def _old_columns(old: TermMatrix, new: TermMatrix) -> np.ndarray:
    """By term or, as when stemming changes, by the written word; −1 for a new word."""
    by_word = {word: column for column, word in enumerate(old.words)}
    return np.array(
        [
            old.column_of_term.get(term, by_word.get(word, -1))
            for term, word in zip(new.terms, new.words, strict=True)
        ]
    )
