"""What the user has taught, as arrays over the matrix's rows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from coclust.algorithms.learning.beliefs import Guidance
from coclust.algorithms.learning.neighbours import Neighbourhood
from coclust.algorithms.model import OTHER
from coclust.analysis.documents.search import search
from coclust.analysis.new_documents import encode
from coclust.cache import cached
from coclust.corpus.matrix import count_new
from coclust.features.weights import inverse_document_frequency, reciprocal, unit_vectors
from coclust.run import Run, by_features
from coclust.themes.model import Definition

MATCH_SURENESS = 0.5  # of a document that a definition finds; one that the user placed has 1
MISS_SURENESS = 0.1  # times the share that they find, of one that no definition finds
_LIKE_A_DESCRIPTION, _LIKE_AN_EXAMPLE = 5, 2  # how many documents stand in for each
_LEAST_BY_MEANING, _LEAST_BY_WORDS = 0.35, 0.1  # cosines; below them, nothing is like it
_NEAR_BY_MEANING = 0.25


@cached(by_features)
def run_neighbourhood(run: Run) -> Neighbourhood:
    return Neighbourhood.of(run.matrix.counts, run.features.meaning)


def places(run: Run, rows: Iterable[int]) -> np.ndarray:
    """The matrix row of each corpus row, or −1 for a document that takes no part."""
    place_of_row = np.full(len(run.corpus.ids), -1)
    place_of_row[run.matrix.rows] = np.arange(len(run.matrix.rows))
    return place_of_row[np.fromiter(rows, int)]


def is_placed(run: Run) -> np.ndarray:
    """For each matrix row, whether the user placed it."""
    return np.isin(run.matrix.rows, list(run.themes.placed))


def is_barred(run: Run, themes: Sequence[int]) -> np.ndarray:
    """Matrix rows x `themes`: whether the user said that the document is not about the theme."""
    barred, judged = np.zeros((len(run.matrix.rows), len(themes)), bool), run.themes.by_row
    for doc, row in zip(places(run, judged), judged, strict=True):
        if doc >= 0 and (denied := run.themes.denied(row)):
            barred[doc] = [theme in denied for theme in themes]
    return barred


def hits(run: Run, words: Sequence[str]) -> np.ndarray:
    """How many of the searches find each document."""
    return sum((search(run, query) for query in words), np.zeros(len(run.matrix.rows), int))


def stand_ins(run: Run, definition: Definition) -> tuple[np.ndarray, np.ndarray]:
    """The few documents most like a definition's description and its written examples, and for
    every document, whether it is near enough to them to be taken unasked."""
    wanted = dict.fromkeys(definition.examples, _LIKE_AN_EXAMPLE)
    if definition.description:
        wanted[definition.description] = _LIKE_A_DESCRIPTION
    near = np.ones(len(run.matrix.rows), bool)
    if not wanted or run.corpus.texts is None:
        return np.zeros(0, int), near
    counts, _ = count_new(replace(run.corpus, texts=tuple(wanted)), run.matrix, run.settings.text)
    idf = inverse_document_frequency(run.matrix.counts)
    own = unit_vectors(run.matrix.counts, "log", idf)
    cosines = (unit_vectors(counts, "log", idf) @ own.T).toarray()
    alike = cosines >= _LEAST_BY_WORDS
    if run.features.meaning is not None and (vectors := encode(run, list(wanted))) is not None:
        by_meaning = vectors @ run.features.meaning.T
        cosines, alike = by_meaning + cosines / 4, by_meaning >= _LEAST_BY_MEANING
        near = (by_meaning >= _NEAR_BY_MEANING).any(axis=0)
    found: list[int] = []
    for row, close, count in zip(cosines, alike, wanted.values(), strict=True):
        best = np.argsort(-row, kind="stable")[:count]
        found += best[close[best]].tolist()
    return np.unique(np.array(found, int)), near


def guidance_of(run: Run) -> tuple[Guidance, np.ndarray]:
    """The guidance, and the theme id of each of its groups."""
    themes, labels = run.themes, run.clustering.doc_labels
    defined = {
        n: each for n, each in themes.definitions.items() if n not in themes.parents.values()
    }
    ids = np.array([*sorted({*run.clustering.ids("doc"), *defined}), OTHER])
    group_of = {theme: group for group, theme in enumerate(ids.tolist())}
    groups = np.where(labels == OTHER, len(ids) - 1, np.searchsorted(ids[:-1], labels))

    found, barred = np.zeros((len(labels), len(ids)), np.float32), is_barred(run, ids.tolist())
    for theme, definition in defined.items():
        found[:, group_of[theme]] = hits(run, definition.words)
        found[stand_ins(run, definition)[0], group_of[theme]] += 1
    found[barred] = 0
    # A word in passing is no example, if the document has settled in a theme without it.
    found[(found[np.arange(len(labels)), groups] == 0) & (labels != OTHER)] = 0
    examples = (MATCH_SURENESS * found * reciprocal(found.sum(axis=1))[:, None]).astype(np.float32)
    placed = np.flatnonzero(is_placed(run))
    examples[placed] = np.eye(len(ids))[groups[placed]]
    approved = {n for n in themes.numbers("doc") if themes.of("doc", n).name}
    vouched = np.isin(ids, [*approved, *themes.parents]) & ~examples.any(axis=0)
    # The more that the definitions find, the more it says of a document that they do not.
    missed = np.flatnonzero(~examples.any(axis=1))
    examples[missed, groups[missed]] = MISS_SURENESS * found.any(axis=1).mean()
    return Guidance(groups, examples, barred, vouched), ids
