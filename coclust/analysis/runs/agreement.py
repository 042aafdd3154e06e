"""How far two labellings of the same items agree."""

import numpy as np


def cross_counts(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """How many items each cluster of `first` shares with each cluster of `second`.

    Label −1, if any item has it, is the last row or column.
    """
    first, second = (np.where(each < 0, each.max(initial=-1) + 1, each) for each in (first, second))
    rows, columns = int(first.max(initial=0)) + 1, int(second.max(initial=0)) + 1
    pairs = first.astype(np.int64) * columns + second
    return np.bincount(pairs, minlength=rows * columns).reshape(rows, columns)


def adjusted_rand(first: np.ndarray, second: np.ndarray, undefined: float = 1.0) -> float:
    """The adjusted Rand index, quick enough for all pairs of seeds of a sweep in progress.

    It is `undefined` when both put all items together, or both keep all apart.
    """
    table = cross_counts(first, second).astype(np.float64)
    both, in_first, in_second, pairs = (
        float((sizes * (sizes - 1)).sum())
        for sizes in (table, table.sum(axis=1), table.sum(axis=0), table.sum())
    )
    if in_first == in_second and in_first in (0, pairs):
        return undefined
    by_chance = in_first * in_second / pairs
    return (both - by_chance) / ((in_first + in_second) / 2 - by_chance)
