"""Texts that occur many times. Each counts in a share, but they must not shape the clusters."""

from itertools import combinations

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components

_SHARED = 0.7  # of the words that either of two texts has
_FEWEST_WORDS = 4  # two people can both write "very good service", and neither is a copy
_HASHES, _KEYS = 12, 24  # a key is three hashes; texts at the limit share one 98 times in 100
_FEWEST_LEFT, _LEAST_SHARE_LEFT = 30, 0.1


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


def distinct_texts(words: csr_array) -> np.ndarray:
    """`thinned`, for word clusters: the rows with words, and only the first of a longer text's
    copies and versions. One paper in four versions would be the tightest "subject" of all.

    In a table of few columns, rows are alike without being copies. So if next to nothing would be
    left, all stay.
    """
    sizes = np.diff(words.indptr)
    rows = np.intersect1d(thinned(words, None), np.flatnonzero(sizes))
    if len(long := rows[sizes[rows] >= _FEWEST_WORDS]) > 1:
        firsts = np.unique(_versions(words[long]), return_index=True)[1]
        rows = np.setdiff1d(rows, np.delete(long, firsts))
    enough = len(rows) >= max(_FEWEST_LEFT, _LEAST_SHARE_LEFT * len(sizes))
    return rows if enough else np.flatnonzero(sizes)


def _versions(table: csr_array) -> np.ndarray:
    """A number for each row, which its versions share. Candidates come from MinHash (Broder
    1997), and each is then checked on its words."""
    rng, count = np.random.default_rng(0), table.shape[0]
    hashes = rng.integers(2**31, size=(_HASHES, table.shape[1]), dtype=np.int32)
    least = np.array(
        [np.minimum.reduceat(each[table.indices], table.indptr[:-1]) for each in hashes]
    )
    found = []
    for chosen in rng.permutation(list(combinations(range(_HASHES), 3)))[:_KEYS]:
        keys = rng.integers(2**30, size=3) @ least[chosen]
        order = np.argsort(keys, kind="stable")
        alike = np.flatnonzero(np.diff(keys[order]) == 0)
        found.append(order[alike] * count + order[alike + 1])
    first, second = np.divmod(np.unique(np.concatenate(found)), count)
    present, sizes = table.astype(bool), np.diff(table.indptr)
    shared = np.diff(present[first].multiply(present[second]).indptr)
    close = shared >= _SHARED * (sizes[first] + sizes[second] - shared)
    links = coo_array((np.ones(close.sum()), (first[close], second[close])), (count, count))
    return connected_components(links, directed=False)[1]
