"""Puts the additional documents' counts beside a matrix."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from coclust.corpus.model import TermMatrix
from coclust.messages import counted


def with_additional(matrix: TermMatrix, counts: csr_array, repeats: np.ndarray) -> TermMatrix:
    rows = np.flatnonzero(~repeats)
    counts = counts[rows]
    notes = list(matrix.notes)
    if repeats.any():
        notes.append(
            f"Set aside as repeats of the corpus: {counted(repeats.sum(), 'additional document')}."
        )
    if unrelated := (np.diff(counts.indptr) == 0).sum():
        notes.append(
            "No word in common with the corpus, and so zero similarity: "
            f"{counted(unrelated, 'additional document')}."
        )
    if len(rows) == 0:
        return replace(matrix, notes=tuple(notes))
    return replace(matrix, additional=counts, additional_rows=rows, notes=tuple(notes))
