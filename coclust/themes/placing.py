"""A run's themes as a rule for any text: its own, a later wave's, or a new file's.

By meaning the rule is that of the fit, `centres.place`. By words it is `assign`'s naive Bayes.
Both follow the user's edits, since they are worked out from the labels.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.assign import affinities, evidence, profiles, with_sizes
from coclust.algorithms.centres import Centres, Placed, centres_of, place
from coclust.algorithms.closeness import Space
from coclust.algorithms.model import OTHER
from coclust.algorithms.sibcc.units import MOST_UNITS
from coclust.algorithms.sibcc.weights import document_masses
from coclust.algorithms.strays import fitting, least_fit
from coclust.cache import cached
from coclust.features.model import Features, Parts
from coclust.features.repeats import thinned
from coclust.features.weights import group_sizes, inverse_document_frequency, weigh
from coclust.run import Run, by_clusters

_MOSTLY = 0.7  # of a centre's documents, or of a theme's
_SMALL = 100  # members
_NATS_PER_COSINE = 5  # so that a lead by meaning reads like one by words
_STRICTNESS = 1.5  # by words, a passing remark must fit better than a whole answer need


@dataclass(frozen=True, eq=False)
class Texts:
    """Any texts, in the run's words. Without `meaning` they are placed by words alone."""

    counts: csr_array
    meaning: np.ndarray | None = None
    parts: Parts | None = None


def placed(run: Run, texts: Texts, barred: np.ndarray | None = None) -> Placed:
    """The themes of texts and their parts, as ids. The run must have a theme.

    `barred` is texts x theme ids, true where a text must not go.
    """
    other = bool(run.settings.parameters.get("other"))
    width = int(run.clustering.doc_labels.max()) + 1
    if barred is None:
        barred = np.zeros((texts.counts.shape[0], width), bool)
    strict = [each for each in run.themes.strict if run.themes.definitions[each].words]
    barred = barred | np.isin(np.arange(barred.shape[1]), strict)  # only its words fill those
    if texts.meaning is None:
        return _by_words(run, texts, other, barred[:, :width])
    centres, ids = _centres(run)
    found = place(centres, texts.meaning, texts.parts, other, barred[:, ids])
    scores = np.full((len(found.main), width), -np.inf)
    for centre, theme in enumerate(ids):
        scores[:, theme] = np.maximum(scores[:, theme], _NATS_PER_COSINE * found.scores[:, centre])
    themes = np.append(ids, OTHER).astype(np.int32)
    return Placed(themes[found.main], themes[found.parts], scores)


def homes(run: Run, members: np.ndarray, barred: np.ndarray | None = None) -> np.ndarray:
    """Where the rule puts some of the run's own documents."""
    if not len(members) or not run.clustering.ids("doc"):
        return np.full(len(members), OTHER, np.int32)
    features = run.features
    texts = Texts(
        run.matrix.counts[members],
        None if features.meaning is None else features.meaning[members],
        features.parts and features.parts.of_rows(members, len(run.matrix.rows)),
    )
    return placed(run, texts, barred).main


@cached(by_clusters)
def _centres(run: Run) -> tuple[Centres, np.ndarray]:
    """The centres to place by, and each one's theme.

    A centre of the fit stands for the theme that holds most of its documents, so it follows a
    merge. A theme that such centres do not account for, as after a split, gets one from its
    members. So does every theme of a method that keeps no centres.
    """
    meaning, labels = run.features.meaning, run.clustering.doc_labels
    assert meaning is not None
    fitted, themes = run.clustering.centres, np.array(run.clustering.ids("doc"))
    if fitted is None:
        return _of_members(meaning, labels, themes), themes
    nearest = _nearest_centres(run.features, fitted)
    ids = np.array([_holder(labels[nearest == each]) for each in range(len(fitted.themes))])
    unexplained = np.where((nearest == OTHER) | (ids[nearest] == labels), OTHER, labels)
    added = [
        at
        for at, theme in enumerate(themes)
        if np.sum(unexplained == theme) > (1 - _MOSTLY) * np.sum(labels == theme)
    ]
    directions = fitted.themes[ids != OTHER]
    if added:
        own = np.where(np.isin(labels, themes[added]), unexplained, labels)
        directions = np.concatenate([directions, _of_members(meaning, own, themes).themes[added]])
    if not len(directions):  # every member has nothing to say
        return _of_members(meaning, labels, themes), themes
    return replace(fitted, themes=directions), np.append(ids[ids != OTHER], themes[added])


@cached(lambda features, centres: (features, centres))
def _nearest_centres(features: Features, centres: Centres) -> np.ndarray:
    assert features.meaning is not None
    return place(centres, features.meaning, features.parts, other=False).main


def _of_members(meaning: np.ndarray, labels: np.ndarray, themes: np.ndarray) -> Centres:
    """Like the fit, it takes a sample of a large corpus. A small theme is in it whole."""
    rows = thinned(None, meaning)
    is_drawn = np.random.default_rng(0).permutation(len(rows)) < MOST_UNITS
    rows = rows[is_drawn | (group_sizes(labels[rows])[labels[rows]] < _SMALL)]
    return centres_of(meaning[rows], csr_array(labels[rows] == themes[:, None]).astype(float))


def _holder(labels: np.ndarray) -> int:
    """The theme that most of these labels name, or OTHER."""
    sizes = np.bincount(labels[labels >= 0], minlength=1)
    return int(sizes.argmax()) if sizes.max() >= max(_MOSTLY * sizes.sum(), 1) else OTHER


@cached(by_clusters)
def _word_rule(run: Run) -> tuple[np.ndarray, np.ndarray, Space, float]:
    """Each theme's profile, size and sum of word vectors, and the least fit of a member."""
    features, labels = run.features, run.clustering.doc_labels
    space, sizes = Space(Space.of(features).words), np.bincount(labels[labels >= 0])
    logs = profiles(features.word_joint, labels, document_masses(features.word_joint))
    cut = least_fit(space, space.mean_cosines(labels), labels)
    return logs[: len(sizes)], sizes, space.sums(labels, len(sizes)), cut


def _by_words(run: Run, texts: Texts, other: bool, barred: np.ndarray) -> Placed:
    logs, sizes, sums, cut = _word_rule(run)
    idf = inverse_document_frequency(run.matrix.counts)

    def judged(counts: csr_array, barred: np.ndarray, cut: float) -> tuple[np.ndarray, np.ndarray]:
        found = affinities(weigh(counts, run.settings.features.weighting, idf), logs)
        scores = np.where(barred, -np.inf, with_sizes(found, sizes, evidence(counts)))
        fits = Space.like(run.features, counts, None).dot(sums) / np.maximum(sizes, 1)
        themes = np.where(counts.sum(axis=1) > 0, fitting(scores, fits, cut), OTHER)
        return themes.astype(np.int32), np.where(sizes > 0, found, -np.inf)

    main, scores = judged(texts.counts, barred, cut if other else -np.inf)
    if texts.parts is None:
        return Placed(main, main[:0], scores)
    parts, _ = judged(texts.parts.counts, barred[texts.parts.docs], _STRICTNESS * cut)
    return Placed(main, parts, scores)
