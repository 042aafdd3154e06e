"""Hard clusters of a sparse matrix's rows that keep the most information about its columns."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, hstack

from coclust.algorithms.sequential_kernels import LANES, fill_table, merge_costs, sweep


@dataclass(frozen=True, eq=False)
class Items:
    """The rows to cluster, as the kernels read them: each ends with its total mass."""

    rows: tuple[np.ndarray, np.ndarray, np.ndarray]
    n_columns: int

    @classmethod
    def of(cls, joint: csr_array) -> "Items":
        scaled = (joint * (joint.shape[0] / joint.sum())).astype(np.float32)
        scaled.data = np.maximum(scaled.data, 1e-20)
        masses = np.maximum(scaled.sum(axis=1), 1e-20)
        whole = hstack([scaled, csr_array(masses[:, None])], format="csr")
        rows = whole.indptr.astype(np.int64), whole.indices.astype(np.int32), whole.data
        return cls(rows, joint.shape[1])

    def __len__(self) -> int:
        return len(self.rows[0]) - 1


class Partition:
    """Labels, with the columns x clusters table that they give. Label −1 is not placed yet."""

    def __init__(self, items: Items, labels: np.ndarray) -> None:
        self.items = items
        self.labels = labels.astype(np.int32)
        self.sizes = np.bincount(self.labels[self.labels >= 0])
        width = -(-len(self.sizes) // LANES) * LANES
        self.table = np.zeros((items.n_columns + 1, width), np.float32)
        fill_table(items.rows, self.labels, self.table)
        self.margins = np.zeros(len(items), np.float32)

    def information(self) -> float:
        """I(columns; clusters), in nats."""

        def entropy(masses: np.ndarray) -> float:
            shares = masses[masses > 0] / np.float32(len(self.items))
            return -float((shares * np.log(shares)).sum(dtype=np.float64))

        cells = self.table[:-1]
        return entropy(cells.sum(axis=1)) + entropy(self.table[-1]) - entropy(cells)

    def settle(
        self, rng: np.random.Generator, sweeps: int, tolerance: float = 0.002
    ) -> "Partition":
        for _ in range(sweeps):
            order = rng.permutation(len(self.items))
            moves = sweep(self.items.rows, order, self.labels, self.sizes, self.table, self.margins)
            if moves <= tolerance * len(order):
                break
        return self

    def merged(self, count: int) -> "Partition":
        """Merge the cheapest pair of clusters, again and again, until `count` are left."""
        table, size = self.table.copy(), len(self.sizes)
        costs = np.array([merge_costs(table, cluster)[:size] for cluster in range(size)])
        np.fill_diagonal(costs, np.inf)
        homes = np.arange(size)
        for _ in range(size - count):
            kept, gone = divmod(int(costs.argmin()), size)
            table[:, kept] += table[:, gone]
            homes[homes == gone] = kept
            alive = homes == np.arange(size)
            costs[kept] = costs[:, kept] = np.where(alive, merge_costs(table, kept)[:size], np.inf)
            costs[gone] = costs[:, gone] = costs[kept, kept] = np.inf
        return Partition(self.items, compact(homes)[self.labels])


def compact(labels: np.ndarray) -> np.ndarray:
    """The same clusters, numbered from 0 without gaps."""
    return np.unique(labels, return_inverse=True)[1]
