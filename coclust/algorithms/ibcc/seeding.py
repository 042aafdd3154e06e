"""Seed clusters for aIBCC and ITCC, remembered for as long as their Features live."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.ibcc.bisection import bisect
from coclust.algorithms.ibcc.merging import merge_order
from coclust.algorithms.model import Side
from coclust.algorithms.sibcc.sequential import Items, Partition, compact
from coclust.cache import Cache, cached
from coclust.features.model import Features
from coclust.features.weights import indicator, unit_rows

REFINING_ROUNDS = 2
_COARSE_LEVELS = 8  # up to this many clusters, an item may move to any, not just to its sibling
_SWEEPS = 4


def seed_labels(
    features: Features,
    side: Side,
    clusters: int,
    seed: int,
    report: Callable[[float], None],
    for_merging: bool = False,
) -> np.ndarray:
    """Bisection of one side, into `clusters` clusters unless there are fewer distinct items.

    Seeds `for_merging` are of even size, and those of documents are refined.
    """

    def compute() -> np.ndarray:
        if side == "word":
            vectors = unit_rows(csr_array(features.word_joint.T))
            return bisect(vectors, clusters, seed, report, evenly=for_merging)
        if not for_merging:
            return bisect(features.vectors, clusters, seed, report)
        stages = 1 + REFINING_ROUNDS

        def stage(number: int) -> Callable[[float], None]:
            return lambda done: report((number + done) / stages)

        labels = bisect(features.vectors, clusters, seed, stage(0), evenly=True)
        rng = np.random.default_rng(seed)
        for number in range(1, stages):
            labels = refined(features.joint, labels, rng, stage(number))
        return labels

    key = side, clusters, seed, for_merging
    return _seeds_of(features).get(key, compute, lambda: report(0)).copy()


@cached()
def _seeds_of(features: Features) -> Cache:
    return Cache(size=16)


def refined(
    joint: csr_array, seeds: np.ndarray, rng: np.random.Generator, report: Callable[[float], None]
) -> np.ndarray:
    """Merge the seeds into a tree, then send each item down it again from the root.

    Merging can never undo a seed that straddles two broad clusters. Here every fork is improved by
    sequential moves, broad forks first, so the new seeds lie on one side of each.
    """
    pairs = merge_order((indicator(seeds) @ joint).astype(np.float32).toarray(), lambda: report(0))
    owners = [np.arange(len(pairs) + 1)]  # each seed's cluster before each merge
    for kept, joined in pairs:
        owners.append(np.where(owners[-1] == joined, kept, owners[-1]))
    labels = owners.pop()[seeds]
    everything = Items.of(joint)
    for count, (kept, joined) in enumerate(reversed(pairs), start=2):
        report(np.log(count) / np.log(len(pairs) + 1))
        members = np.flatnonzero(labels == kept)
        branch = joint[members]
        if len(members) < 2 or not branch.nnz:
            return seeds  # too few items a seed to spare any
        were = owners.pop()[seeds[members]]
        fork = np.select([were == kept, were == joined], [0, 1], -1)
        if not (0 in fork and 1 in fork):  # one branch has moved away, so split afresh
            fork = rng.permutation(len(members)) % 2
        fork = Partition(Items.of(branch), fork).settle(rng, _SWEEPS).labels
        labels[members[fork == 1]] = joined
        if 2 < count <= _COARSE_LEVELS:
            moved = Partition(everything, compact(labels)).settle(rng, _SWEEPS).labels
            labels = np.unique(labels)[moved]
    return labels.astype(np.int32)
