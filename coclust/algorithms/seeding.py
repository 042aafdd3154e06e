"""Seed clusters for aIBCC and ITCC, remembered for as long as their Features live."""

import threading
from collections.abc import Callable
from weakref import WeakKeyDictionary

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.bisection import bisect
from coclust.algorithms.model import Side
from coclust.cache import Cache
from coclust.features.model import Features
from coclust.features.weights import unit_rows

_remembered: WeakKeyDictionary[Features, Cache] = WeakKeyDictionary()
_lock = threading.Lock()


def seed_labels(
    features: Features, side: Side, clusters: int, seed: int, report: Callable[[float], None]
) -> np.ndarray:
    """Bisection of one side. With as many clusters as items, each distinct item is its own."""

    def compute() -> np.ndarray:
        vectors = features.vectors if side == "doc" else _word_vectors(features)
        labels = bisect(vectors, clusters, seed, report)
        labels.flags.writeable = False
        return labels

    with _lock:
        cache = _remembered.setdefault(features, Cache(size=16))
    return cache.get((side, clusters, seed), compute)


def _word_vectors(features: Features) -> csr_array:
    return unit_rows(csr_array(features.word_joint.T))


def indicators(labels: np.ndarray) -> csr_array:
    """Items x clusters, with a 1 where the item belongs."""
    return csr_array((np.ones(len(labels)), (np.arange(len(labels)), labels)))
