"""Subjects that are new in a wave: documents that are alike, with hardly any like them before.

A seed is a few of the wave's documents, such as those that use a word that has risen. All documents
are ranked by their likeness to it, and the subject reaches down that ranking for as long as the
wave's documents keep outnumbering the earlier ones. Those are the next seed, and so on.
"""

from collections.abc import Iterator
from itertools import chain
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from coclust.algorithms.model import OTHER
from coclust.analysis.chance import exact_p
from coclust.analysis.waves import FEWEST_DOCUMENTS, Wave, gain, word_documents
from coclust.analysis.word_search import columns_of
from coclust.analysis.words import hidden_mask
from coclust.features.model import Features
from coclust.features.weights import inverse_document_frequency, unit_vectors
from coclust.run import Run

_TIMES_COMMONER = 4  # than in the earlier waves: less is growth, which the themes' change shows
_SEED_P, _SUBJECT_P = 0.05, 1e-4  # a subject is chosen to look new, so it must pass a high bar
_MOST_SEEDS, _ROUNDS, _WORDS = 40, 3, 8
_FEWEST_MEMBERS = 5
_MOSTLY_FREE = 0.5  # a seed with less outside the subjects so far would only find their fringe
_NEIGHBOURS, _MOST_PROBES = 15, 400

# Subjects do not depend on the themes, so they outlive every edit.
_found: WeakKeyDictionary[Features, dict[tuple[bytes, bytes], list]] = WeakKeyDictionary()


def new_subjects(run: Run, wave: Wave) -> pd.DataFrame:
    """A row for each, the largest first.

    `rows` are its documents in the wave, as rows of the corpus with the most typical first, and
    `documents_before` counts those as like them in the earlier waves. `cluster` is the theme that
    now holds most of them, and `in_cluster` how many.
    """
    known, key = _found.setdefault(run.features, {}), (wave.now.tobytes(), wave.earlier.tobytes())
    if key not in known:
        known[key] = _search(run, wave)
    columns = ["words", "documents", "share", "documents_before", "cluster", "in_cluster", "rows"]
    described = [_described(run, wave, docs) for docs in known[key]]
    table = pd.DataFrame(described, columns=columns).astype({"cluster": "Int64"})
    return table.sort_values("documents", ascending=False, kind="stable", ignore_index=True)


class _Likeness:
    """By words and, where the run has them, by sentence vectors in equal part."""

    def __init__(self, run: Run) -> None:
        counts, meaning = run.matrix.counts, run.features.meaning
        self._spaces = [unit_vectors(counts, "log", inverse_document_frequency(counts))]
        if meaning is not None:
            centred = meaning - meaning.mean(axis=0)
            self._spaces.append(centred / np.linalg.norm(centred, axis=1, keepdims=True))

    def to(self, docs: np.ndarray) -> np.ndarray:
        """Each document's mean cosine with `docs`. A member's likeness to itself does not count."""
        total = np.sum([space @ space[docs].sum(axis=0) for space in self._spaces], axis=0)
        total[docs] = (total[docs] - len(self._spaces)) * len(docs) / (len(docs) - 1)
        return total / len(docs)


def _search(run: Run, wave: Wave) -> list[np.ndarray]:
    """Each subject's documents, of this wave and the earlier ones, the most typical first."""
    new, old = int(wave.now.sum()), int(wave.earlier.sum())
    worth = wave.now - _TIMES_COMMONER * new / old * wave.earlier
    likeness, free, subjects = _Likeness(run), wave.now.copy(), []
    for whole_seed in chain(_word_seeds(run, wave), _meaning_seeds(run, wave)):
        seed = whole_seed[free[whole_seed]]
        if len(seed) < max(FEWEST_DOCUMENTS, _MOSTLY_FREE * len(whole_seed)):
            continue
        docs = _grown(seed, likeness, worth * (free | wave.earlier))
        found = wave.now[docs].sum()
        if found >= _FEWEST_MEMBERS and exact_p(found, len(docs), new, new + old) < _SUBJECT_P:
            subjects.append(docs)
            free[docs] = False
    return subjects


def _word_seeds(run: Run, wave: Wave) -> Iterator[np.ndarray]:
    """The wave's documents that use a word, for the words that rose most clearly."""
    before, now = word_documents(run, wave.earlier), word_documents(run, wave.now)
    uses = columns_of(run)
    for column in _clearest(now, before, wave):
        users = uses.indices[uses.indptr[column] : uses.indptr[column + 1]]
        yield users[wave.now[users]]


def _meaning_seeds(run: Run, wave: Wave) -> Iterator[np.ndarray]:
    """Neighbourhoods that lie mostly in the wave: a new subject may be said in old words."""
    meaning, own = run.features.meaning, np.flatnonzero(wave.now)
    known = np.flatnonzero(wave.now | wave.earlier)
    if meaning is None or len(known) <= _NEIGHBOURS:
        return
    probes = own[:: -(-len(own) // _MOST_PROBES)]
    distances = -(meaning[probes] @ meaning[known].T)
    nearest = known[np.argpartition(distances, _NEIGHBOURS, axis=1)[:, :_NEIGHBOURS]]
    now = wave.now[nearest].sum(axis=1)
    for probe in _clearest(now, _NEIGHBOURS - now, wave):
        yield nearest[probe][wave.now[nearest[probe]]]


def _clearest(now: np.ndarray, before: np.ndarray, wave: Wave) -> np.ndarray:
    new, old = wave.now.sum(), wave.earlier.sum()
    risen = np.flatnonzero((now >= FEWEST_DOCUMENTS) & (now / new > 2 * before / old))
    p = exact_p(now[risen], (before + now)[risen], new, new + old)
    order = np.lexsort((-now[risen], p))[:_MOST_SEEDS]
    return risen[order[p[order] < _SEED_P]]


def _grown(seed: np.ndarray, likeness: _Likeness, worth: np.ndarray) -> np.ndarray:
    """`worth` is 1 for a document of the wave, negative for an earlier one, and 0 for the rest."""
    candidates = np.flatnonzero(worth)
    for _ in range(_ROUNDS):
        scores = likeness.to(seed)[candidates]
        alike = np.flatnonzero(scores > 0)
        ranked = candidates[alike[np.argsort(-scores[alike], kind="stable")]]
        docs = ranked[: np.append(0, np.cumsum(worth[ranked])).argmax()]
        seed = docs[worth[docs] > 0]
        if len(seed) < FEWEST_DOCUMENTS:
            break
    return docs


def _described(run: Run, wave: Wave, docs: np.ndarray) -> tuple:
    own = docs[wave.now[docs]]
    before = word_documents(run, wave.earlier) / wave.earlier.sum()
    scores = gain(word_documents(run, own) / len(own), before, wave) * ~hidden_mask(run)
    best = np.argsort(-scores, kind="stable")[:_WORDS]
    words = ", ".join(run.matrix.words[column] for column in best if scores[column] > 0)
    labels, sizes = np.unique(run.clustering.doc_labels[own], return_counts=True)
    theme = labels[sizes.argmax()]
    return (
        words,
        len(own),
        len(own) / wave.now.sum(),
        len(docs) - len(own),
        None if theme == OTHER else theme,
        sizes.max(),
        run.matrix.rows[own].tolist(),
    )
