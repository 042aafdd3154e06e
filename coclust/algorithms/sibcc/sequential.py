"""Hard clusters of a sparse matrix's rows that keep the most information about its columns."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.kernels.lanes import LANES
from coclust.algorithms.kernels.moves import LEAST_GAIN, fill_table, merge_costs, sweep

# The cube of a cell over an entry must fit in float32.
_TOTAL_MASS, _LEAST_MASS = 1e6, 1e-6
_CELLS_BETWEEN_CHECKS = 50_000_000
_DOUBTFUL_PER_MOVE, _SHORT_SWEEPS = 4, 3


@dataclass(frozen=True, eq=False)
class Items:
    """The rows to cluster, as the kernels read them: each ends with its total mass."""

    rows: tuple[np.ndarray, np.ndarray, np.ndarray]
    n_columns: int
    check: Callable[[], None]  # called often while items move; it raises to stop them

    @classmethod
    def of(cls, joint: csr_array, check: Callable[[], None] = lambda: None) -> "Items":
        totals, ends = joint.sum(axis=1), joint.indptr[1:]
        masses = np.insert(joint.data, ends, totals) * (_TOTAL_MASS / totals.sum(dtype=float))
        rows = (
            joint.indptr + np.arange(len(joint.indptr), dtype=np.int64),
            np.insert(joint.indices.astype(np.uint32), ends, joint.shape[1]),
            np.maximum(masses, _LEAST_MASS, dtype=np.float32),
        )
        return cls(rows, joint.shape[1], check)

    def __len__(self) -> int:
        return len(self.rows[0]) - 1


class Partition:
    """Labels, with the columns x clusters table that they give. Label −1 is not placed yet."""

    def __init__(self, items: Items, labels: np.ndarray) -> None:
        self.items = items
        self.labels = labels.astype(np.int32)
        self.sizes = np.bincount(self.labels[self.labels >= 0])
        self._table = np.zeros((items.n_columns + 1, in_full_lanes(len(self.sizes))), np.float32)
        fill_table(items.rows, self.labels, self._table)

    def information(self) -> float:
        """I(columns; clusters), in nats."""

        def entropy(masses: np.ndarray) -> float:
            shares = np.maximum(masses, np.float32(1e-20)) / np.float32(_TOTAL_MASS)
            return -float((shares * np.log(shares)).sum(dtype=float))

        cells = self._table[:-1]
        return entropy(cells.sum(axis=1)) + entropy(self._table[-1]) - entropy(cells)

    def settle(
        self, rng: np.random.Generator, sweeps: int, tolerance: float = 0.002
    ) -> "Partition":
        """Move items, in place, until a sweep moves no more than the share `tolerance` of them.

        Between full sweeps, short ones visit only the items that were closest to moving. Sweeps
        go in row order, which spares the memory, from a random row.
        """
        count = len(self.items)
        margins = np.full(count, np.inf, np.float32)
        for _ in range(sweeps):
            moves = self._sweep(np.roll(np.arange(count), rng.integers(count)), margins)
            if 0 < (doubtful := _DOUBTFUL_PER_MOVE * moves) < count / 2:
                order = np.flatnonzero(margins <= np.partition(margins, doubtful)[doubtful])
                for _ in range(_SHORT_SWEEPS):
                    if not self._sweep(order, margins):
                        break
            if moves <= tolerance * count:
                break
        return self

    def _sweep(self, order: np.ndarray, margins: np.ndarray) -> int:
        rows, moves = self.items.rows, 0
        at_once = 1 + len(self.items) * _CELLS_BETWEEN_CHECKS // (
            len(rows[1]) * self._table.shape[1]
        )
        for first in range(0, len(order), at_once):
            self.items.check()
            part = order[first : first + at_once]
            moves += sweep(rows, part, self.labels, self.sizes, self._table, margins)
        return moves

    def merged(self, count: int, alike_too: bool = False) -> "Partition":
        """Merge the cheapest pair of clusters, again and again, until `count` are left.

        With `alike_too`, go on while some pair holds the same mixture of columns.
        """
        table, size = self._table.copy(), len(self.sizes)
        homes = np.arange(size)

        def costs_of(cluster: int) -> np.ndarray:
            self.items.check()
            return merge_costs(table, homes, cluster, _LEAST_MASS)

        costs = np.array([costs_of(cluster) for cluster in range(size)])
        for left in range(size, 1, -1):
            judged = costs
            if left <= count:
                if not alike_too:
                    break
                judged = costs / np.maximum(table[-1, :size, None], _LEAST_MASS)
                if judged.min() > LEAST_GAIN:
                    break
            kept, gone = divmod(int(judged.argmin()), size)
            table[:, kept] += table[:, gone]
            homes[homes == gone] = kept
            costs[kept] = costs[:, kept] = costs_of(kept)
            costs[gone] = costs[:, gone] = np.inf
        return Partition(self.items, compact(homes)[self.labels])


def in_full_lanes(clusters: int) -> int:
    """The most clusters that cost no more time than `clusters` do."""
    return -(-clusters // LANES) * LANES


def compact(labels: np.ndarray) -> np.ndarray:
    """The same clusters, numbered from 0 without gaps."""
    return np.unique(labels, return_inverse=True)[1]


def renumbered(labels: np.ndarray, *keys: np.ndarray) -> np.ndarray:
    """Number the clusters in order of `keys`, of which the last decides first."""
    return np.argsort(np.lexsort(keys)).astype(np.int32)[labels]
