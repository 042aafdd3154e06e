"""A run's themes as a rule for any text. It is worked out from the labels, so edits count."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.assign import affinities, evidence, profiles, with_sizes
from coclust.algorithms.closeness import Space
from coclust.algorithms.model import OTHER
from coclust.algorithms.sibcc.weights import document_masses
from coclust.algorithms.strays import fitting, least_fit
from coclust.cache import cached
from coclust.features.build import expanded_like
from coclust.features.weights import inverse_document_frequency, weigh
from coclust.run import Run, by_clusters


@dataclass(frozen=True, eq=False)
class Placer:
    """Everything has a column for each theme id. An id without members is never chosen."""

    run: Run
    space: Space  # the run's own documents; without meaning, texts are placed by words alone
    profiles: np.ndarray
    sizes: np.ndarray
    sums: Space
    least_fit: float

    def affinities(self, counts: csr_array, meaning: np.ndarray | None) -> np.ndarray:
        run, settings = self.run, self.run.settings.features
        weights = weigh(counts, settings.weighting, inverse_document_frequency(run.matrix.counts))
        if meaning is not None:
            weights = expanded_like(run.features, settings, weights, meaning)
        return affinities(weights, self.profiles)

    def scores(self, affinities: np.ndarray, counts: csr_array) -> np.ndarray:
        return with_sizes(affinities, self.sizes, evidence(counts))

    def fits(self, texts: Space) -> np.ndarray:
        return texts.dot(self.sums) / np.maximum(self.sizes, 1)


def placer(run: Run, by_meaning: bool) -> Placer:
    """The run must have a theme."""
    return Placer(run, *(_by_meaning if by_meaning else _by_words)(run))


def homes(run: Run, members: np.ndarray, barred: np.ndarray | None = None) -> np.ndarray:
    """Where the rule puts some of the run's own documents. `barred` is members x theme ids."""
    if not len(members) or not run.clustering.ids("doc"):
        return np.full(len(members), OTHER, np.int32)
    meaning, counts = run.features.meaning, run.matrix.counts[members]
    rule = placer(run, meaning is not None)
    scores = rule.scores(
        rule.affinities(counts, None if meaning is None else meaning[members]), counts
    )
    if barred is not None:
        scores = np.where(barred[:, : len(rule.sizes)], -np.inf, scores)
    least = rule.least_fit if run.settings.parameters.get("other", True) else -np.inf
    return fitting(scores, rule.fits(rule.space[members]), least)


def theme_profiles(run: Run, by_meaning: bool) -> np.ndarray:
    """Smoothed log p(column | theme), over the words and, by meaning, the neighbours too."""
    features, labels = run.features, run.clustering.doc_labels
    joint = features.joint if by_meaning else features.word_joint
    return profiles(joint, labels, document_masses(features.word_joint))[: labels.max() + 1]


_Parts = tuple[Space, np.ndarray, np.ndarray, Space, float]  # with the run, it would never be freed


@cached(by_clusters)
def _by_meaning(run: Run) -> _Parts:
    return _worked_out(run, Space.of(run.features))


@cached(by_clusters)
def _by_words(run: Run) -> _Parts:
    return _worked_out(run, Space(Space.of(run.features).words))


def _worked_out(run: Run, space: Space) -> _Parts:
    labels = run.clustering.doc_labels
    sizes = np.bincount(labels[labels >= 0])
    cut = least_fit(space, space.mean_cosines(labels), labels)
    logs = theme_profiles(run, space.meaning is not None)
    return space, logs, sizes, space.sums(labels, len(sizes)), cut
