"""A finished fit, with everything needed to show it."""

import hashlib
import json
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from coclust.algorithms.cuts import at_alpha, cut
from coclust.algorithms.model import Clustering
from coclust.corpus.model import Corpus, TermMatrix
from coclust.features.model import Features
from coclust.release import __version__
from coclust.settings import Settings
from coclust.themes.model import NO_THEMES, Themes


def run_id(corpus: Corpus, settings: Settings, release: str = __version__) -> str:
    described = json.dumps([corpus.fingerprint, settings.flat(), release], sort_keys=True)
    return hashlib.sha256(described.encode()).hexdigest()[:16]


@dataclass(frozen=True, eq=False)
class Run:
    """The clustering's documents are the matrix's rows; `matrix.rows` leads back to the corpus."""

    corpus: Corpus
    matrix: TermMatrix
    features: Features
    settings: Settings
    clustering: Clustering
    seconds: float
    themes: Themes = NO_THEMES  # a fit has none; with them, the clustering is the user's own
    release: str = __version__  # that fitted it
    saved_id: str = ""  # where an earlier release gave it one
    # For each document, whether it passes the reader's filter. Only the base reads this.
    passing: np.ndarray | None = None

    @cached_property
    def filter_key(self) -> str:
        """Tells one filter from another; "" without any."""
        if self.passing is None:
            return ""
        return hashlib.sha256(self.passing.tobytes()).hexdigest()[:16]

    @property
    def unfiltered(self) -> "Run":
        return self if self.passing is None else replace(self, passing=None)

    @property
    def id(self) -> str:
        if self.filter_key:
            return f"{self.unfiltered.id}-{self.filter_key}"
        return (
            self.themes.revision
            or self.saved_id
            or run_id(self.corpus, self.settings, self.release)
        )

    def at_alpha(self, alpha: float) -> "Run":
        """The run as it stood at one point of its annealing path, without a refit."""
        return self._viewed(at_alpha(self.clustering, alpha), alpha=alpha)

    def cut(self, doc_clusters: int, word_clusters: int | None = None) -> "Run":
        """The run with its merge tree cut elsewhere, without a refit."""
        clustering = cut(self.clustering, doc_clusters, word_clusters)
        return self._viewed(clustering, doc_clusters=doc_clusters, word_clusters=word_clusters)

    def _viewed(self, clustering: Clustering, **values: float | None) -> "Run":
        settings = self.settings.changed(**values)
        return replace(
            self, settings=settings, clustering=clustering, themes=NO_THEMES, saved_id=""
        )


# What a result depends on, for `cached`. None of these covers the user's names or verdicts.


def by_features(run: Run, *arguments: Hashable) -> tuple[Hashable, ...]:
    """The documents and their words. Such a result outlasts every edit."""
    return run.features, *arguments


def by_clusters(run: Run, *arguments: Hashable) -> tuple[Hashable, ...]:
    return run.clustering, run.features, *arguments


def by_word_clusters(run: Run, *arguments: Hashable) -> tuple[Hashable, ...]:
    labels = run.clustering.word_labels
    return run.features, None if labels is None else labels.tobytes(), *arguments


def by_base(run: Run, *arguments: Hashable) -> tuple[Hashable, ...]:
    """The clusters, the user's columns and the filter."""
    return *by_clusters(run), run.corpus.fingerprint, run.filter_key, *arguments
