"""A count table to its matrix."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, vstack

from coclust.corpus import model
from coclust.corpus.additional_counts import with_additional
from coclust.corpus.model import Corpus, Source, TermMatrix
from coclust.corpus.text.words import fold
from coclust.corpus.text_settings import TextSettings
from coclust.errors import InputError
from coclust.messages import counted, listed


def from_counts(corpus: Corpus, taking_part: np.ndarray, settings: TextSettings) -> TermMatrix:
    """A count table keeps its rare columns: its maker has already chosen them."""
    source = corpus.source
    counts = counts_of(source)[taking_part]
    stopped = {fold(word).strip() for word in settings.stop_words}
    wanted = np.array([fold(word).strip() not in stopped for word in source.words])
    filled = counts.sum(axis=0) > 0
    columns = np.flatnonzero(wanted & filled)
    if len(columns) == 0:
        raise InputError("The table has no count above zero outside its stop words.")
    counts = counts[:, columns]
    used = np.diff(counts.indptr) > 0
    status = list(corpus.left_out)
    for row, is_used in zip(taking_part, used, strict=True):
        status[row] = model.CLUSTERED if is_used else model.ALL_ZERO
    empty = [source.words[column] for column in np.flatnonzero(~filled)]
    words = tuple(source.words[column] for column in columns)
    matrix = TermMatrix(
        counts[used],
        taking_part[used],
        words,
        words,
        tuple(status),
        "",
        tuple(sorted(stopped)),
        notes=(f"Set aside {counted(len(empty), 'all-zero column')}: {listed(empty)}.",)
        if empty
        else (),
    )
    if not corpus.additional_texts:
        return matrix
    own = np.flatnonzero([reason == model.ADDITIONAL for reason in corpus.left_out])
    parts = [counts_of(source)[own][:, columns]]
    if corpus.additional_source is not None:
        parts.append(in_columns(corpus.additional_source, words))
    related = csr_array(vstack(parts, format="csr"))
    targets = set(_row_contents(matrix.counts))
    repeats = [row in targets for row in _row_contents(related)]
    return with_additional(matrix, related, np.array(repeats))


def _row_contents(counts: csr_array) -> list[tuple[tuple[int, float], ...]]:
    rows = counts.tolil()
    return [tuple(zip(*row, strict=True)) for row in zip(rows.rows, rows.data, strict=True)]


def counts_of(source: Source) -> csr_array:
    assert source.counts is not None
    return source.counts


def in_columns(source: Source, words: Sequence[str]) -> csr_array:
    """A count table's cells under the columns named `words`."""
    column_of = {word: column for column, word in enumerate(words)}
    cells = counts_of(source).tocoo()
    columns = np.array([column_of.get(word, -1) for word in source.words], np.int32)[cells.col]
    known = columns >= 0
    return csr_array(
        (cells.data[known], (cells.row[known], columns[known])), shape=(cells.shape[0], len(words))
    )
