"""Texts that occur many times. Each counts in a share, but they must not shape the themes."""

import numpy as np
from scipy.sparse import csr_array


def first_copies(words: csr_array | None, meaning: np.ndarray | None) -> np.ndarray:
    """For each row, the first with the same sentence vector or, without those, the same words."""
    if meaning is not None:
        keys = np.array([hash(row.tobytes()) for row in meaning])
    else:
        assert words is not None
        weights = np.random.default_rng(0).random(words.shape[1])
        totals = words.sum(axis=1)
        keys = np.round((words @ weights) / np.where(totals > 0, totals, 1), 12)
    _, firsts, kinds = np.unique(keys, return_index=True, return_inverse=True)
    return firsts[kinds]


def thinned(words: csr_array | None, meaning: np.ndarray | None) -> np.ndarray:
    """The rows to learn from: a text's 1st, 2nd, 4th, 8th... copy. So 400 copies weigh as 9.

    Rows with a zero vector, which have nothing to say, are left out.
    """
    firsts = first_copies(words, meaning)
    order, numbers = np.argsort(firsts, kind="stable"), np.empty(len(firsts), int)
    numbers[order] = 1 + np.arange(len(firsts)) - np.searchsorted(firsts[order], firsts[order])
    kept = numbers & (numbers - 1) == 0
    return np.flatnonzero(kept if meaning is None else kept & meaning.any(axis=1))
