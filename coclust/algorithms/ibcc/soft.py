"""A soft co-clustering, its objective, and the sweeps that bring it to rest at one α."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import xlogy

from coclust.algorithms.kernels.arithmetic import (
    Rows,
    column_sums,
    cross_product,
    pooled_xlogx,
    rows_of,
    sparse_product,
)
from coclust.algorithms.kernels.lanes import padded
from coclust.algorithms.kernels.updates import updated_shares
from coclust.features.model import Features

# A solution is at rest when a sweep moves less than this share of the mass.
TOLERANCE = 2e-3


@dataclass(frozen=True, eq=False)
class Axis:
    """The data as one side sees it: items x columns."""

    matrix: Rows
    transposed: Rows
    to_other: Rows  # the other side's items x items: `transposed` less any similarity columns
    masses: np.ndarray
    column_entropy: float


@dataclass(frozen=True, eq=False)
class SoftPartition:
    """One side's soft clusters. The tables are padded with empty clusters."""

    axis: Axis
    count: int
    shares: np.ndarray  # q(cluster | item)
    by_column: np.ndarray  # p(column, cluster)
    by_other: np.ndarray  # p(item of the other side, cluster)

    @property
    def memberships(self) -> np.ndarray:
        return self.shares[:, : self.count]

    def labels(self) -> np.ndarray:
        return self.shares.argmax(axis=1).astype(np.int32)

    def column_information(self) -> float:
        """I(columns; clusters)."""
        if self.count == 1:
            return 0.0
        return self.axis.column_entropy + self.entropy() - entropy(self.by_column)

    def item_information(self) -> float:
        """I(items; clusters), the price of the clusters."""
        joint = self.shares * self.axis.masses[:, None]
        return entropy(self.axis.masses) + self.entropy() - entropy(joint)

    def entropy(self) -> float:
        return entropy(column_sums(self.by_column))


def entropy(table: np.ndarray) -> float:
    """-Σ p log p over a float32 table that sums to 1."""
    flat = table.reshape(-1)
    return np.log(2) - pooled_xlogx(flat, flat) / 2


def axes_of(features: Features) -> tuple[Axis, Axis]:
    """The documents' view of the data, and the words'."""
    by_doc, by_word = rows_of(features.word_joint), rows_of(features.word_joint.T)
    words = _axis(features.word_joint.T, by_word, by_doc, by_doc)
    if features.joint is features.word_joint:
        return _axis(features.joint, by_doc, by_word, by_word), words
    return _axis(features.joint, rows_of(features.joint), rows_of(features.joint.T), by_word), words


def _axis(joint: csr_array, matrix: Rows, transposed: Rows, to_other: Rows) -> Axis:
    columns = joint.sum(axis=0)
    masses = joint.sum(axis=1).astype(np.float32)
    return Axis(matrix, transposed, to_other, masses, -xlogy(columns, columns).sum())


def partition(axis: Axis, memberships: np.ndarray) -> SoftPartition:
    return _with_tables(axis, memberships.shape[1], padded(memberships))


def unsplit(axis: Axis) -> SoftPartition:
    return partition(axis, np.ones((len(axis.masses), 1)))


def _with_tables(axis: Axis, count: int, shares: np.ndarray) -> SoftPartition:
    by_column = sparse_product(axis.transposed, shares)
    same = axis.to_other is axis.transposed
    by_other = by_column if same else sparse_product(axis.to_other, shares)
    return SoftPartition(axis, count, shares, by_column, by_other)


def blocks_of(side: SoftPartition, other: SoftPartition) -> np.ndarray:
    """p(cluster of `side`, cluster of `other`), padded."""
    return cross_product(side.shares, other.by_other)


def cluster_information(side: SoftPartition, other: SoftPartition) -> float:
    """I(W̃; D̃)."""
    if 1 in (side.count, other.count):
        return 0.0
    return side.entropy() + other.entropy() - entropy(blocks_of(side, other))


def history_row(
    docs: SoftPartition, words: SoftPartition, alpha: float, sweeps: int
) -> dict[str, float]:
    """The values of an annealing Step."""
    parts = {
        "i_words_doc_clusters": float(docs.column_information()),
        "i_docs_word_clusters": float(words.column_information()),
        "i_clusters": float(cluster_information(docs, words)),
    }
    counts = {"iterations": sweeps, "doc_clusters": docs.count, "word_clusters": words.count}
    return {"alpha": alpha, "i_out": sum(parts.values()), **parts, **counts}


def side_objective(side: SoftPartition, other: SoftPartition, alpha: float) -> float:
    """The terms of (1 - α) I^in - α I^out that depend on `side`. Lower is better."""
    kept = side.column_information() + cluster_information(side, other)
    return (1 - alpha) * side.item_information() - alpha * kept


def update(
    side: SoftPartition, other: SoftPartition, alpha: float, hard: bool = False
) -> tuple[SoftPartition, float]:
    """One half-step, which never raises the objective, and the share of the mass that it moved."""
    axis = side.axis
    shares, moved = updated_shares(
        axis.matrix, axis.masses, side.shares, side.by_column, other.by_other, alpha / (1 - alpha)
    )
    if hard:
        shares = np.eye(shares.shape[1], dtype=np.float32)[shares.argmax(axis=1)]
        moved = axis.masses[(shares != side.shares).any(axis=1)].sum()
    return _with_tables(axis, side.count, shares), float(moved)


def settle(
    docs: SoftPartition,
    words: SoftPartition,
    alpha: float,
    most_sweeps: int,
    report: Callable[[], None],
    tolerance: float = TOLERANCE,
    hard: bool = False,
) -> tuple[SoftPartition, SoftPartition, int]:
    """Alternate the sides until they rest (Algorithm 1). Also returns the number of sweeps."""
    previous = 0.0
    for sweeps in range(1, most_sweeps + 1):
        docs, docs_moved = update(docs, words, alpha, hard)
        words, words_moved = update(words, docs, alpha, hard)
        report()
        moved = max(docs_moved, words_moved)
        # A small change that is growing is a solution slowly leaving an unstable point.
        if moved < tolerance and moved <= previous + 1e-7:
            return docs, words, sweeps
        previous = moved
    return docs, words, most_sweeps
