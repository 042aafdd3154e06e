"""Subjects that are new in a wave: documents that are alike, with hardly any like them before.

A seed is a few of the wave's documents, such as those that use a word that has risen. All documents
are ranked by their likeness to it, and the subject reaches down that ranking for as long as the
wave's documents keep outnumbering the earlier ones. Those are the next seed, and so on.
"""

from collections.abc import Iterator
from itertools import chain

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.algorithms.model import OTHER
from coclust.analysis.base import Base
from coclust.analysis.findings.chance import FALSE_MARKS
from coclust.analysis.findings.waves import FEWEST_DOCUMENTS, WavePair, gain
from coclust.analysis.words.lookup import columns_of
from coclust.analysis.words.tables import hidden_mask
from coclust.cache import cached
from coclust.features.expansion import centred
from coclust.features.weights import inverse_document_frequency, unit_vectors
from coclust.run import Run

_TIMES_COMMONER = 4  # than in the earlier waves: less is growth, which the themes' change shows
_SEED_P = 0.05
_MOST_SEEDS, _ROUNDS, _WORDS = 40, 3, 8
_FEWEST_MEMBERS = 5
_MOSTLY_FREE = 0.5  # a seed with less outside the subjects so far would only find their fringe
_NEIGHBOURS, _MOST_PROBES = 15, 400


def new_subjects(run: Run, wave: WavePair) -> pd.DataFrame:
    """A row for each, the largest first.

    `rows` are its documents in the wave, as rows of the corpus with the most typical first, and
    `documents_before` counts those as like them in the earlier waves. `cluster` is the theme that
    now holds most of them, and `in_cluster` how many.
    """
    columns = ["words", "documents", "share", "documents_before", "cluster", "in_cluster", "rows"]
    described = [_described(run, wave, docs) for docs in _search(run, wave)]
    table = pd.DataFrame(described, columns=columns).astype({"cluster": "Int64"})
    return table.sort_values("documents", ascending=False, kind="stable", ignore_index=True)


class _Likeness:
    """By words and, where the run has them, by sentence vectors in equal part."""

    def __init__(self, run: Run) -> None:
        counts, meaning = run.matrix.counts, run.features.meaning
        self._spaces = [unit_vectors(counts, "log", inverse_document_frequency(counts))]
        if meaning is not None:
            speaking = run.features.speaking
            self._spaces.append(
                centred(meaning, meaning[speaking].mean(axis=0)) * speaking[:, None]
            )

    def to(self, docs: np.ndarray, base: Base) -> np.ndarray:
        """Each document's mean cosine with `docs`. Its likeness to its own unit does not count:
        passages of one text are alike, and would vouch for each other."""
        units, places = np.unique(base.units[docs], return_inverse=True)
        parts = csr_array((1 / np.bincount(places)[places], (places, np.arange(len(docs)))))
        kin = np.flatnonzero(np.isin(base.units, units))
        total, own = np.zeros(len(base.units)), np.searchsorted(units, base.units[kin])
        for space in self._spaces:
            means = parts @ space[docs]
            total += space @ means.sum(axis=0)
            total[kin] -= (space[kin] * means[own]).sum(axis=1)
        total[kin] *= len(units) / max(len(units) - 1, 1)
        return total


# Subjects do not depend on the themes, so they outlive every edit.
@cached(
    lambda run, wave: (
        run.features,
        wave.now.weights.tobytes(),
        wave.earlier.weights.tobytes(),
        wave.now.units.tobytes(),
    )
)
def _search(run: Run, wave: WavePair) -> list[np.ndarray]:
    """Each subject's documents, of this wave and the earlier ones, the most typical first."""
    both = wave.with_now(wave.earlier)
    new, old = both.unit_weights * wave.now.inside, both.unit_weights * wave.earlier.inside
    if not new.any() or not old.any():
        return []
    worth = new - _TIMES_COMMONER * new.sum() / old.sum() * old
    likeness, free, subjects = _Likeness(run), wave.now.inside.copy(), []
    for whole_seed in chain(_word_seeds(run, wave), _meaning_seeds(run, wave)):
        seed = whole_seed[free[whole_seed]]
        if len(seed) < max(FEWEST_DOCUMENTS, _MOSTLY_FREE * len(whole_seed)):
            continue
        docs = _grown(seed, likeness, both, worth * (free | wave.earlier.inside))
        if len(set(both.units[docs[wave.now.inside[docs]]])) < _FEWEST_MEMBERS:
            continue
        p = both.compare(np.isin(np.arange(len(free)), docs), wave.now.inside)[1]
        # A subject is chosen to look new, and each document is one more place to be lucky in.
        if p * both.size < FALSE_MARKS:
            subjects.append(docs)
            free[docs] = False
    return subjects


def _word_seeds(run: Run, wave: WavePair) -> Iterator[np.ndarray]:
    """The wave's documents that use a word, for the words that rose most clearly."""
    uses = columns_of(run)
    for column in _clearest((run.matrix.counts != 0).astype(int), wave):
        users = uses.indices[uses.indptr[column] : uses.indptr[column + 1]]
        yield users[wave.now.inside[users]]


def _meaning_seeds(run: Run, wave: WavePair) -> Iterator[np.ndarray]:
    """Neighbourhoods that lie mostly in the wave: a new subject may be said in old words."""
    meaning, own = run.features.meaning, np.flatnonzero(wave.now.inside & run.features.speaking)
    known = np.flatnonzero(wave.now.inside | wave.earlier.inside)
    if meaning is None or not len(own) or len(known) <= _NEIGHBOURS:
        return
    probes = own[:: -(-len(own) // _MOST_PROBES)]
    distances = -(meaning[probes] @ meaning[known].T)
    nearest = known[np.argpartition(distances, _NEIGHBOURS, axis=1)[:, :_NEIGHBOURS]]
    cells = nearest.ravel(), np.repeat(np.arange(len(probes)), _NEIGHBOURS)
    table = csr_array((np.ones(nearest.size, int), cells), (len(meaning), len(probes)))
    for probe in _clearest(table, wave):
        yield nearest[probe][wave.now.inside[nearest[probe]]]


def _clearest(seeds: csr_array, wave: WavePair) -> np.ndarray:
    """Those columns of documents x seeds that rose most clearly."""
    now, doubled = wave.now.count(seeds), wave.now.share(seeds) > 2 * wave.earlier.share(seeds)
    risen = np.flatnonzero((now >= FEWEST_DOCUMENTS) & doubled)
    p = wave.with_now(wave.earlier).compare(seeds[:, risen], wave.now.inside)[1][:, 0]
    order = np.lexsort((-now[risen], p))[:_MOST_SEEDS]
    return risen[order[p[order] < _SEED_P]]


def _grown(seed: np.ndarray, likeness: _Likeness, base: Base, worth: np.ndarray) -> np.ndarray:
    """`worth` is positive for a document of the wave, negative for an earlier one, and else 0."""
    candidates = np.flatnonzero(worth)
    for _ in range(_ROUNDS):
        scores = likeness.to(seed, base)[candidates]
        alike = np.flatnonzero(scores > 0)
        ranked = candidates[alike[np.argsort(-scores[alike], kind="stable")]]
        docs = ranked[: np.append(0, np.cumsum(worth[ranked])).argmax()]
        seed = docs[worth[docs] > 0]
        if len(seed) < FEWEST_DOCUMENTS:
            break
    return docs


def _described(run: Run, wave: WavePair, docs: np.ndarray) -> tuple:
    own = docs[wave.now.inside[docs]]
    before = wave.earlier.users(run.matrix.counts) / wave.earlier.size
    scores = gain(
        np.bincount(run.matrix.counts[own].indices, minlength=len(before)) / len(own), before, wave
    ) * ~hidden_mask(run)
    best = np.argsort(-scores, kind="stable")[:_WORDS]
    words = ", ".join(run.matrix.words[column] for column in best if scores[column] > 0)
    labels, sizes = np.unique(run.clustering.doc_labels[own], return_counts=True)
    theme = labels[sizes.argmax()]
    return (
        words,
        len(own),
        wave.now.weights[own].sum() / wave.now.weights.sum(),
        len(docs) - len(own),
        None if theme == OTHER else theme,
        sizes.max(),
        run.matrix.rows[own].tolist(),
    )
