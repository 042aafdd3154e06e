"""What the user has taught, as arrays over the matrix's rows."""

from collections.abc import Iterable, Sequence

import numpy as np

from coclust.analysis.coding.judged import judged
from coclust.analysis.documents.search import search
from coclust.run import Run


def places(run: Run, rows: Iterable[int]) -> np.ndarray:
    """The matrix row of each corpus row, or −1 for a document that takes no part."""
    place_of_row = np.full(len(run.corpus.ids), -1)
    place_of_row[run.matrix.rows] = np.arange(len(run.matrix.rows))
    return place_of_row[np.fromiter(rows, int)]


def is_placed(run: Run) -> np.ndarray:
    """For each matrix row, whether the user placed it."""
    return judged(run).placed


def hits(run: Run, words: Sequence[str]) -> np.ndarray:
    """How many of the searches find each document."""
    return sum((search(run, query) for query in words), np.zeros(len(run.matrix.rows), int))
