"""sIBCC's ways out of local optima. Each gives a Partition; its information decides."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.sibcc.sequential import Items, Partition, compact, in_full_lanes
from coclust.algorithms.sibcc.weights import pooled

_SEEDS_PER_CLUSTER = 3
_SWEEPS = 4
_ROUGH, _CLOSE = 0.02, 0.01  # the shares of moving items at which sweeps end


def best(*partitions: Partition) -> Partition:
    return max(partitions, key=Partition.information)


def fresh_start(items: Items, clusters: int, rng: np.random.Generator) -> Partition:
    """Grow surplus clusters from a few random items each, and merge them."""
    return _merged_back(_seeded(items, _surplus(clusters), rng), clusters, rng)


def grown(items: Items, clusters: int, rng: np.random.Generator) -> Partition:
    """A rougher start, without the surplus."""
    return _seeded(items, clusters, rng).settle(rng, 2 * _SWEEPS, _ROUGH)


def _seeded(items: Items, clusters: int, rng: np.random.Generator) -> Partition:
    seeds = rng.permutation(len(items))[: _SEEDS_PER_CLUSTER * clusters]
    labels = np.full(len(items), -1)
    labels[seeds] = np.arange(len(seeds)) % clusters
    return Partition(items, labels)


def split(partition: Partition, total: int, rng: np.random.Generator) -> Partition:
    """Split every cluster at random, large ones into more parts, to make up to `total` in all."""
    labels, sizes = partition.labels, partition.sizes
    parts = 2 + rng.multinomial(total - 2 * len(sizes), sizes / sizes.sum())
    first_parts = np.cumsum(parts) - parts
    return Partition(partition.items, compact(first_parts[labels] + rng.integers(parts[labels])))


def split_and_merge(partition: Partition, rng: np.random.Generator) -> Partition:
    clusters = len(partition.sizes)
    return _merged_back(split(partition, _surplus(clusters), rng), clusters, rng)


def combine(
    joint: csr_array, partitions: Sequence[Partition], rng: np.random.Generator
) -> Partition:
    """Improve on the best of `partitions` by moving, as one, items that all of them keep together.

    A thread of replies, say, holds each of its members in place, but may gain by moving whole.
    """
    leader = best(*partitions)
    groups = np.zeros(len(leader.labels), np.int64)
    for each in partitions:
        groups = compact(groups * len(each.sizes) + each.labels)
    homes = np.zeros(groups.max() + 1, np.int32)
    homes[groups] = leader.labels
    coarse = Partition(Items.of(pooled(joint, groups), leader.items.check), homes)
    moved = Partition(leader.items, coarse.settle(rng, _SWEEPS, 0).labels[groups])
    return best(leader, moved.settle(rng, _SWEEPS))


def _surplus(clusters: int) -> int:
    return in_full_lanes(2 * clusters)


def _merged_back(surplus: Partition, clusters: int, rng: np.random.Generator) -> Partition:
    return surplus.settle(rng, _SWEEPS, _ROUGH).merged(clusters).settle(rng, _SWEEPS, _CLOSE)
