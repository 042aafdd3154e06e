"""Remember what depends only on a run's word clusters, so that no edit of a theme repeats it."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from coclust.algorithms.sibcc.firmness import Usage
from coclust.analysis.subset import whole_of
from coclust.cache import Cache
from coclust.features.model import Features
from coclust.run import Run

T = TypeVar("T")

_KEPT = 4  # enough for a few steps of undo
_usages: WeakKeyDictionary[Features, Usage] = WeakKeyDictionary()


def usage_of(run: Run) -> Usage:
    if run.features not in _usages:
        _usages[run.features] = Usage.of(run.features.word_joint)
    return _usages[run.features]


def per_word_clusters(function: Callable[..., T]) -> Callable[..., T]:
    """`function` gets the run without its filter, and any further, hashable arguments."""
    caches: WeakKeyDictionary[Features, Cache] = WeakKeyDictionary()

    @wraps(function)
    def remembered(run: Run, *arguments: object) -> T:
        run = whole_of(run)
        labels = run.clustering.word_labels
        key = None if labels is None else labels.tobytes(), *arguments
        cache = caches.setdefault(run.features, Cache(_KEPT))
        return cache.get(key, lambda: function(run, *arguments))

    return remembered
