"""The information that merging two clusters would lose, kept up to date as clusters merge."""

from collections.abc import Callable

import numpy as np
from scipy.special import xlogy

from coclust.algorithms.kernels.arithmetic import pooled_xlogx
from coclust.algorithms.kernels.compiling import kernel


def mixing_entropies(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """(a + b) H(Π) for masses a and b, where Π = (a, b) / (a + b)."""
    return xlogy(left + right, left + right) - xlogy(left, left) - xlogy(right, right)


@kernel
def pooled_with_others(table: np.ndarray, row: int, others: np.ndarray) -> np.ndarray:
    result = np.empty(len(others))
    for place in range(len(others)):
        result[place] = pooled_xlogx(table[row], table[others[place]])
    return result


class PairLosses:
    """For p(cluster, y), the fall in I(cluster; Y) if two clusters merged, for every pair.

    That is p(a + b) JS_Π[p(Y|a), p(Y|b)]. A cluster's loss with itself, or with one that has been
    merged away, means nothing. `report` is called often while they are first worked out.
    """

    def __init__(self, table: np.ndarray, report: Callable[[], None] = lambda: None) -> None:
        self._table = np.array(table, np.float32, order="C")
        self.alive = np.ones(len(table), bool)
        self._own = np.zeros(len(table))  # each row's Σ x log x
        self.masses = self._table.sum(axis=1, dtype=np.float64)
        self.losses = np.zeros((len(table), len(table)))
        for cluster in range(len(table)):
            report()
            self._refresh(cluster, np.arange(cluster + 1))

    @property
    def count(self) -> int:
        return int(self.alive.sum())

    def cheapest(self, costs: np.ndarray) -> tuple[int, int]:
        """The pair of live clusters with the least of `costs`, the heavier one first."""
        ids = np.flatnonzero(self.alive)
        among = costs[np.ix_(ids, ids)]
        np.fill_diagonal(among, np.inf)
        first, second = (int(ids[place]) for place in divmod(among.argmin(), len(ids)))
        return (first, second) if self.masses[first] >= self.masses[second] else (second, first)

    def merge(self, kept: int, joined: int) -> None:
        self._table[kept] += self._table[joined]
        self.masses[kept] += self.masses[joined]
        self.alive[joined] = False
        self._refresh(kept, np.flatnonzero(self.alive))

    def merge_columns(self, kept: int, joined: int) -> None:
        """Follow a merge of two values of Y, without going over the other values again."""
        alive = np.flatnonzero(self.alive)
        left, right = self._table[alive][:, [kept, joined]].T.astype(np.float64)
        own = mixing_entropies(left, right)
        pooled = mixing_entropies(left + left[:, None], right + right[:, None])
        self.losses[np.ix_(alive, alive)] += own + own[:, None] - pooled
        self._own[alive] += own
        self._table[:, kept] += self._table[:, joined]
        self._table[:, joined] = 0

    def _refresh(self, cluster: int, others: np.ndarray) -> None:
        """`others` includes `cluster`."""
        pooled = pooled_with_others(self._table, cluster, others)
        mass = self.masses[cluster]
        self._own[cluster] = pooled[others == cluster][0] / 2 - mass * np.log(2)
        mixing = mixing_entropies(mass, self.masses[others])
        losses = self._own[cluster] + self._own[others] - pooled + mixing
        self.losses[cluster, others] = self.losses[others, cluster] = losses


def merge_order(table: np.ndarray, report: Callable[[], None]) -> list[tuple[int, int]]:
    """The (kept, joined) pairs that take the rows of p(cluster, y) down to one, cheapest first."""
    clusters = PairLosses(table, report)
    pairs = []
    for _ in range(len(table) - 1):
        report()
        pairs.append(clusters.cheapest(clusters.losses))
        clusters.merge(*pairs[-1])
    return pairs
