"""Remember what was worked out about a run, for as long as its clustering lives."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from coclust.algorithms.model import Clustering
from coclust.run import Run

T = TypeVar("T")


def per_run(function: Callable[[Run], T]) -> Callable[[Run], T]:
    """The result must not depend on the run's annotations, and callers must not change it."""
    results: WeakKeyDictionary[Clustering, T] = WeakKeyDictionary()

    @wraps(function)
    def remembered(run: Run) -> T:
        if run.clustering not in results:
            results[run.clustering] = function(run)
        return results[run.clustering]

    return remembered
