"""A finished fit, with everything needed to show it."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, replace

from coclust.algorithms.cuts import at_alpha, cut
from coclust.algorithms.model import Clustering, Side
from coclust.corpus.model import Corpus, TermMatrix
from coclust.features.model import Features
from coclust.release import __version__
from coclust.settings import Settings
from coclust.themes import NO_THEMES, Annotation, Themes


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

    @property
    def annotations(self) -> Mapping[tuple[Side, int], Annotation]:
        return self.themes.annotations

    @property
    def id(self) -> str:
        if self.themes.edits:
            return self.themes.edits[-1].id
        return self.saved_id or run_id(self.corpus, self.settings, self.release)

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
