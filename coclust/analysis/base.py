"""The base: the documents that count. Every size, share, mean and test is taken from it.

A filter changes the base and nothing else, so documents and words keep their places in the run.
"""

from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from scipy.sparse import csr_array

from coclust.features.weights import scale_rows
from coclust.run import Run

Rows = TypeVar("Rows", np.ndarray, csr_array)


@dataclass(frozen=True, eq=False)
class Base:
    """Every array and table here has a row for each of the run's documents."""

    inside: np.ndarray  # whether the document counts

    @property
    def size(self) -> int:
        return int(self.inside.sum())

    def where(self, chosen: np.ndarray) -> "Base":
        """A part of this base, such as one wave."""
        return Base(self.inside & chosen)

    def count(self, table: np.ndarray | csr_array) -> np.ndarray:
        """The sum of each column over the base. For a column of true and false, its size."""
        return table.T @ self.inside.astype(int)

    def share(self, table: np.ndarray | csr_array) -> Any:
        return self.count(table) / max(self.size, 1)

    def crossed(self, lines: csr_array, columns: np.ndarray | csr_array) -> np.ndarray:
        """Lines x columns: the sum of each column over the documents of each line."""
        sums = self.rows_of(lines).T @ (columns if self.inside.all() else columns[self.inside])
        return sums if isinstance(sums, np.ndarray) else sums.toarray()

    def sizes(self, labels: np.ndarray) -> dict[int, int]:
        """How many documents have each label. A label that none has is left out."""
        found, sizes = np.unique(labels[self.inside], return_counts=True)
        return dict(zip(found.tolist(), sizes.tolist(), strict=True))

    def users(self, counts: csr_array) -> np.ndarray:
        """How many documents use each word."""
        return np.bincount(self.rows_of(counts).indices, minlength=counts.shape[1])

    def rows_of(self, table: Rows) -> Rows:
        return table if self.inside.all() else table[self.inside]

    def mass(self, joint: csr_array) -> csr_array:
        """p(document, column) within the base."""
        if self.inside.all():
            return joint
        return scale_rows(joint, self.inside / self.count(joint).sum())


def base_of(run: Run) -> Base:
    return Base(np.ones(len(run.matrix.rows), bool) if run.passing is None else run.passing)
