"""Split and merge one side's soft clusters, judged by IBCC's objective alone."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import linear_sum_assignment

from coclust.algorithms.ibcc.merging import PairLosses
from coclust.algorithms.ibcc.soft import SoftPartition, blocks_of, partition, side_objective, update
from coclust.algorithms.kernels.arithmetic import TINY, column_sums, cross_product, sparse_product

# Two clusters count as one unless keeping them apart gains this many nats on their own mass.
LEAST_GAIN = 1e-4


def resplit(
    side: SoftPartition,
    other: SoftPartition,
    alpha: float,
    most: int,
    rng: np.random.Generator,
    report: Callable[[], None],
    sweeps: int = 4,
) -> SoftPartition:
    """Split every cluster in two and merge back to at most `most`; keep that if it is no worse."""

    def rested(trial: SoftPartition) -> SoftPartition:
        for _ in range(sweeps):
            report()
            trial, _moved = update(trial, other, alpha)
        return trial

    halved = rested(_split(side, rng, 2 * sweeps + 2, report))
    trial = rested(merged(halved, other, alpha, most, report))
    if side_objective(trial, other, alpha) > side_objective(side, other, alpha) + 1e-6:
        return side
    return numbered_like(trial, side)


def critical_alpha(whole: SoftPartition, rng: np.random.Generator) -> float:
    """1 / (1 + λ): the α from which a broad split of the single cluster `whole` is sure to grow.

    λ is the split's Rayleigh quotient, at most the squared second singular value σ².
    """
    axis = whole.axis
    leanings = _leanings(whole, rng, rounds=30, report=lambda: None)
    leanings[:, 0] -= (leanings[:, 0] * axis.masses).sum()
    between = sparse_product(axis.transposed, leanings)[:, 0] ** 2 / (whole.by_column[:, 0] + TINY)
    overall = (axis.masses * leanings[:, 0] ** 2).sum()
    return float(1 / (1 + between.sum() / overall)) if overall > 1e-3 else 0.5


def _leanings(
    side: SoftPartition, rng: np.random.Generator, rounds: int, report: Callable[[], None]
) -> np.ndarray:
    """Each item's side, from -1 to 1, in a split of each cluster.

    This is power iteration on the update, linearised about two equal halves of the cluster.
    Clipping stops it from closing in on a handful of near-duplicates, as the leading vector does.
    """
    axis = side.axis
    weights = side.shares * axis.masses[:, None]
    weights /= column_sums(weights) + TINY
    per_column, per_item = 1 / (side.by_column + TINY), 1 / (axis.masses[:, None] + TINY)
    leanings = 2 * rng.random(side.shares.shape, np.float32) - 1
    for _ in range(rounds):
        report()
        profiles = sparse_product(axis.transposed, side.shares * leanings)
        profiles *= per_column
        leanings = sparse_product(axis.matrix, profiles)
        leanings *= per_item
        leanings -= column_sums(weights * leanings)
        leanings /= column_sums(weights * np.abs(leanings)) + TINY
        np.clip(leanings, -1, 1, out=leanings)
    return leanings


def _split(
    side: SoftPartition, rng: np.random.Generator, rounds: int, report: Callable[[], None]
) -> SoftPartition:
    leanings = _leanings(side, rng, rounds, report)
    first = (side.shares * (0.5 + 0.4 * leanings))[:, : side.count]
    return partition(side.axis, np.hstack([first, side.memberships - first]))


def merged(
    side: SoftPartition, other: SoftPartition, alpha: float, most: int, report: Callable[[], None]
) -> SoftPartition:
    """Merge the cheapest pair until at most `most` clusters remain, all worth keeping apart."""
    count = side.count
    items = PairLosses(side.memberships.T * side.axis.masses, report)
    columns = PairLosses(side.by_column.T[:count], report)
    blocks = PairLosses(blocks_of(side, other)[:count], report)
    memberships = side.memberships.T.copy()
    while items.count > 1:
        report()
        costs = alpha * (columns.losses + blocks.losses) - (1 - alpha) * items.losses
        costs -= LEAST_GAIN * (items.masses + items.masses[:, None])
        kept, joined = items.cheapest(costs)
        if items.count <= most and costs[kept, joined] > 0:
            break
        for table in (items, columns, blocks):
            table.merge(kept, joined)
        memberships[kept] += memberships[joined]
    return partition(side.axis, memberships[items.alive].T)


def numbered_like(new: SoftPartition, old: SoftPartition) -> SoftPartition:
    """Give each cluster the id of the old one that it shares most mass with."""
    overlaps = cross_product(old.shares * old.axis.masses[:, None], new.shares)
    by_id = np.zeros((new.count, new.count))
    by_id[: old.count] = overlaps[: min(old.count, new.count), : new.count]
    _, order = linear_sum_assignment(by_id, maximize=True)
    return partition(new.axis, new.memberships[:, order])
