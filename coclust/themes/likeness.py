"""Which themes are likeliest to be one, by the fit's own measure, and which to be two."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.algorithms.closeness import Likeness
from coclust.cache import cached
from coclust.features.expansion import centred
from coclust.features.repeats import first_copies, thinned
from coclust.features.weights import group_sizes
from coclust.run import Run, by_clusters, by_features

_UNRELATED, _WORTH_A_TRY = 0.15, 0.25  # the cosine of a theme's halves
_LEAST_HALF, _LEAST_SHARE = 10, 0.25  # different texts, and of the theme
_MOST_COMPARED = 1000


@cached(by_features)
def unrepeated(run: Run) -> np.ndarray:
    """The documents to learn from. Of a text that is often repeated, only a few copies are here."""
    rows = thinned(run.features.word_joint, run.features.meaning)
    return rows[run.features.speaking[rows]]


@cached(by_features)
def originals(run: Run) -> np.ndarray:
    """For each document, the first with the same text."""
    return first_copies(run.features.word_joint, run.features.meaning)


@cached(by_features)
def say_of_copies(run: Run) -> np.ndarray:
    """A weight for each document, so that a text's copies together weigh as its `unrepeated` do."""
    firsts = originals(run)
    kept = np.bincount(firsts[unrepeated(run)], minlength=len(firsts))
    return kept[firsts] / np.bincount(firsts)[firsts]


@cached(by_clusters)
def _similarities(run: Run) -> np.ndarray:
    ids, labels = np.array(run.clustering.ids("doc"), int), run.clustering.doc_labels
    counted = np.isin(np.arange(len(labels)), unrepeated(run))
    likeness = Likeness(run.features, csr_array((labels == ids[:, None]) & counted))
    return np.array([likeness.to(each) for each in range(len(ids))]).reshape(len(ids), len(ids))


def two_subjects(run: Run, theme: int) -> tuple[np.ndarray, np.ndarray] | None:
    """The theme's members and the half of each, as Split would make them, if those are unrelated.

    Only a run by meaning can tell.
    """
    members = np.flatnonzero(run.clustering.doc_labels == theme)
    if run.features.meaning is None or len(members) < 2 * _LEAST_HALF:
        return None
    halves = _unrelated_halves(run, members)
    return None if halves is None else (members, halves)


@cached(lambda run, members: by_features(run, members.tobytes()), size=200)
def _unrelated_halves(run: Run, members: np.ndarray) -> np.ndarray | None:
    from coclust.algorithms.splitting import divided

    assert run.features.meaning is not None
    compared = np.flatnonzero(np.isin(members, unrepeated(run)))[:_MOST_COMPARED]
    if len(compared) < 2 * _LEAST_HALF:
        return None
    vectors = centred(run.features.meaning[members[compared]], _origin(run))

    def cosine(second: np.ndarray) -> float:
        if min(second.sum(), (~second).sum()) < max(_LEAST_HALF, _LEAST_SHARE * len(second)):
            return 1.0
        centres = centred(np.array([second, ~second]) @ vectors, np.zeros(1))
        return float(centres[0] @ centres[1])

    # A cut across the theme's longest axis is quick, and spares most themes the real split.
    spread = vectors - vectors.mean(axis=0)
    along = spread @ spread[0]
    for _ in range(20):
        along = spread @ (along @ spread) / max(np.linalg.norm(along), 1e-12)
    if cosine(along > 0) > _WORTH_A_TRY:
        return None
    halves = divided(run.features, members, 2)[0]
    return halves if cosine(halves[compared] == 1) < _UNRELATED else None


@cached(by_features)
def _origin(run: Run) -> np.ndarray:
    assert run.features.meaning is not None
    return run.features.meaning[unrepeated(run)].mean(axis=0)


def suggested_merges(run: Run, count: int = 3) -> pd.DataFrame:
    """The most alike pairs first, whatever their sizes.

    `theme` is the one that should live on: the one that the user named, or else the larger.
    """
    ids, sizes = run.clustering.ids("doc"), group_sizes(run.clustering.doc_labels)
    firsts, seconds = np.triu_indices(len(ids), 1)
    cosines = _similarities(run)[firsts, seconds]

    def claim(theme: int) -> tuple[bool, int]:
        return bool(run.themes.of("doc", theme).name), sizes[theme]

    pairs = [
        (*sorted((ids[firsts[pair]], ids[seconds[pair]]), key=claim, reverse=True), cosines[pair])
        for pair in np.argsort(-cosines, kind="stable")[:count]
    ]
    return pd.DataFrame(pairs, columns=["theme", "other", "similarity"])
