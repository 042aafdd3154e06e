"""Names and notes follow a cluster into the next run, if it is still much the same cluster."""

import numpy as np

from coclust.algorithms.model import Side
from coclust.analysis.comparison import compare, shared_places
from coclust.errors import InputError
from coclust.run import Run
from coclust.themes import Annotation

_LEAST_SHARED = 2 / 3  # above a half, so that no cluster can have two heirs


def inherited_annotations(earlier: Run, later: Run) -> dict[tuple[Side, int], Annotation]:
    """`earlier`'s annotations, on the clusters of `later` that share most members with theirs."""
    if not earlier.annotations:
        return {}
    try:
        both = compare(earlier, later)
    except InputError:  # another corpus
        return {}
    words = shared_places(earlier.matrix.terms, later.matrix.terms)
    heirs = {
        "doc": _heirs(earlier, later, "doc", both.rows_a, both.rows_b),
        "word": _heirs(earlier, later, "word", *words),
    }
    return {
        (side, heirs[side][cluster]): annotation
        for (side, cluster), annotation in earlier.annotations.items()
        if cluster in heirs[side]
    }


def _heirs(a: Run, b: Run, side: Side, in_a: np.ndarray, in_b: np.ndarray) -> dict[int, int]:
    labels_a, labels_b = a.clustering.labels(side), b.clustering.labels(side)
    if labels_a is None or labels_b is None:
        return {}
    shares = np.ones((int(labels_a.max()) + 1, int(labels_b.max()) + 1))
    for run, labels, places in ((a, labels_a, in_a), (b, labels_b, in_b)):
        # Rare words wander between runs, and are not what a cluster was named for.
        weights = run.matrix.counts.sum(axis=0) if side == "word" else np.ones(len(labels))
        of_own_cluster = weights / np.bincount(labels, weights)[labels]
        shared = np.zeros(shares.shape)
        np.add.at(shared, (labels_a[in_a], labels_b[in_b]), of_own_cluster[places])
        shares = np.minimum(shares, shared)
    return {int(old): int(new) for old, new in np.argwhere(shares >= _LEAST_SHARED - 1e-9)}
