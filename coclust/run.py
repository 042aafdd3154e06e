"""A finished fit, with everything needed to show it."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, replace

from coclust.algorithms.cuts import at_alpha, cut
from coclust.algorithms.model import Clustering, Side
from coclust.corpus.model import Corpus, TermMatrix
from coclust.features.model import Features
from coclust.settings import Settings
from coclust.themes import NO_THEMES, Annotation, Themes


def run_id(corpus: Corpus, settings: Settings) -> str:
    described = json.dumps([corpus.fingerprint, settings.flat()], sort_keys=True)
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

    @property
    def annotations(self) -> Mapping[tuple[Side, int], Annotation]:
        return self.themes.annotations

    @property
    def id(self) -> str:
        return run_id(self.corpus, self.settings)

    def at_alpha(self, alpha: float) -> "Run":
        """The run as it stood at one point of its annealing path, without a refit."""
        return self._viewed(at_alpha(self.clustering, alpha), alpha=alpha)

    def cut(self, doc_clusters: int, word_clusters: int | None = None) -> "Run":
        """The run with its merge tree cut elsewhere, without a refit."""
        clustering = cut(self.clustering, doc_clusters, word_clusters)
        return self._viewed(clustering, doc_clusters=doc_clusters, word_clusters=word_clusters)

    def _viewed(self, clustering: Clustering, **values: float | None) -> "Run":
        settings = self.settings.changed(**values)
        return replace(self, settings=settings, clustering=clustering, themes=NO_THEMES)
