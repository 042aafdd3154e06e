"""IBCC at one α from a random start (Algorithm 1)."""

from collections.abc import Callable
from itertools import count

import numpy as np

from coclust.algorithms.cluster_numbers import resolve_word_clusters, soft_shortfall
from coclust.algorithms.ibcc.soft import (
    Axis,
    SoftPartition,
    axes_of,
    history_row,
    partition,
    settle,
)
from coclust.algorithms.ibcc.split_merge import merged, resplit
from coclust.algorithms.kernels.arithmetic import TINY, sparse_product
from coclust.algorithms.kernels.compiling import announce_compiling
from coclust.algorithms.kernels.lanes import padded
from coclust.algorithms.kernels.updates import updated_shares
from coclust.algorithms.model import Clustering
from coclust.features.model import Features
from coclust.progress import OnStep, Step

STAGE = "Updating memberships"
MOST_SWEEPS = 300
TOLERANCE = 2e-4


def ibcc_fixed(
    features: Features,
    *,
    seed: int,
    on_step: OnStep,
    doc_clusters: int,
    word_clusters: int | None,
    alpha: float,
    hard: bool,
    spread_start: bool,
) -> Clustering:
    asked = doc_clusters, resolve_word_clusters(features, doc_clusters, word_clusters)
    announce_compiling(updated_shares, on_step)
    rng = np.random.default_rng(seed)
    reports = count()

    def report() -> None:
        on_step(Step(STAGE, 1 - 30 / (30 + next(reports))))  # nobody knows when it will rest

    def start(axis: Axis, clusters: int) -> np.ndarray:
        if spread_start:
            return _around_far_apart_items(axis, clusters, rng, report)
        return rng.dirichlet(np.ones(clusters), len(axis.masses))

    def filled(side: SoftPartition, other: SoftPartition, most: int) -> SoftPartition:
        """Clusters that coincide count as one, and the ids that this frees go to new splits."""
        side, before = merged(side, other, alpha, most, report), 0
        while before < side.count < most:
            before, side = side.count, resplit(side, other, alpha, most, rng, report)
        return side

    docs, words = (
        partition(axis, start(axis, clusters))
        for axis, clusters in zip(axes_of(features), asked, strict=True)
    )
    docs, words, sweeps = settle(docs, words, alpha, MOST_SWEEPS, report, TOLERANCE, hard)
    docs = filled(docs, words, asked[0])
    words = filled(words, docs, asked[1])
    docs, words, more = settle(docs, words, alpha, MOST_SWEEPS, report, TOLERANCE, hard)
    last = Step(STAGE, 1.0, history_row(docs, words, alpha, sweeps + more))
    on_step(last)
    return Clustering(
        docs.labels(),
        words.labels(),
        steps=(last,),
        doc_memberships=docs.memberships,
        word_memberships=words.memberships,
        notes=soft_shortfall(docs.labels(), words.labels(), asked, alpha),
    )


def _around_far_apart_items(
    axis: Axis, clusters: int, rng: np.random.Generator, report: Callable[[], None]
) -> np.ndarray:
    """Memberships by nearness to random items, each drawn from those least near to the others.

    Nearness is the chance that a short random walk, through the columns, ends at the item.
    """
    masses = axis.masses[:, None] + TINY
    column_masses = sparse_product(axis.transposed, padded(np.ones_like(masses)))[:, :1] + TINY
    nearness = np.zeros((len(masses), clusters), np.float32)
    covered = np.where(axis.masses > 0, 0, np.inf)
    for cluster in range(clusters):
        report()
        chosen = np.lexsort((rng.random(len(covered)), covered))[0]
        walk = padded((np.arange(len(masses)) == chosen)[:, None] / masses)
        for _ in range(2):
            by_column = sparse_product(axis.transposed, walk) / column_masses
            walk = sparse_product(axis.matrix, by_column) / masses
        nearness[:, cluster] = walk[:, 0]
        covered = np.maximum(covered, walk[:, 0])
        covered[chosen] = np.inf
    nearness += 1e-3 * (1 + rng.random(nearness.shape, np.float32))
    return nearness / nearness.sum(axis=1, keepdims=True)
