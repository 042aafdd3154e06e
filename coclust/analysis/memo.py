"""Remember what was worked out about a run, for as long as its clustering lives."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from coclust.algorithms.model import Clustering
from coclust.corpus.model import Corpus
from coclust.features.model import Features
from coclust.run import Run

T = TypeVar("T")


def per_run(function: Callable[[Run], T]) -> Callable[[Run], T]:
    """The result must not depend on the run's `themes`, and callers must not change it."""
    results: WeakKeyDictionary[Clustering, WeakKeyDictionary[Corpus, T]] = WeakKeyDictionary()

    @wraps(function)
    def remembered(run: Run) -> T:
        by_corpus = results.setdefault(run.clustering, WeakKeyDictionary())
        if run.corpus not in by_corpus:
            by_corpus[run.corpus] = function(run)
        return by_corpus[run.corpus]

    return remembered


def per_features(function: Callable[[Run], T]) -> Callable[[Run], T]:
    """For a result that depends only on the documents and their words, and so outlasts edits."""
    results: WeakKeyDictionary[Features, T] = WeakKeyDictionary()

    @wraps(function)
    def remembered(run: Run) -> T:
        if run.features not in results:
            results[run.features] = function(run)
        return results[run.features]

    return remembered
