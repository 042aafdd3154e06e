"""Counts and settings in, Features out."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from coclust.errors import InputError
from coclust.features.expansion import (
    anchors,
    automatic_top_k,
    balanced,
    nearest_in_meaning,
    top_similarities,
)
from coclust.features.model import Encoded, Features, FeatureSettings
from coclust.features.repeats import thinned
from coclust.features.weights import (
    inverse_document_frequency,
    reciprocal,
    scale_rows,
    unit_rows,
    unit_vectors,
    weigh,
)
from coclust.progress import OnStep, Step, ignore_step

MAX_SIMILARITIES = 50_000_000


class Say(NamedTuple):
    """How much the similarity columns count."""

    mass: float  # of a document's mass
    length: float  # of its word vector's length


_WORDS_SAY = Say(0.3, 0.5)
_MEANING_MASS_BY_WORDS = ((10, 60), (0.6, 0.2))  # by the median document's distinct words


def build_features(
    counts: csr_array,
    settings: FeatureSettings,
    additional: csr_array | None = None,
    on_step: OnStep = ignore_step,
    encoded: Encoded | None = None,
) -> Features:
    """`additional` has the columns of `counts`. `on_step` may raise Stopped.

    Similarity goes by meaning if the texts come `encoded`, and otherwise by words.
    """
    counts = csr_array(counts)
    idf = inverse_document_frequency(counts)
    weights = weigh(counts, settings.weighting, idf)
    if not weights.nnz:
        raise InputError("There is nothing to cluster: no document has any word.")
    vectors = unit_vectors(counts, settings.weighting, idf)
    notes: list[str] = []
    similarities = None

    def report(share: float) -> None:
        on_step(Step("Finding similar documents", share))

    if settings.similarity == "words" or settings.top_k == 0:
        encoded = None
    if encoded:
        similarities = _by_meaning(encoded, settings.top_k, notes, report)
    elif settings.top_k:
        related = None
        if additional is not None and additional.shape[0]:
            related = unit_vectors(additional, settings.weighting, idf)
        available = counts.shape[0] - 1 if related is None else related.shape[0]
        kind = "all the other" if related is None else "all the additional"
        if top_k := _usable_top_k(settings.top_k, counts.shape[0], available, kind, notes):
            similarities = top_similarities(vectors, related, top_k, report)
            if not similarities.nnz:
                notes.append("Top-k has no effect: no related document shares a word with these.")
    if similarities is not None and similarities.nnz:
        most = np.diff(similarities.indptr).max()
        if settings.top_k and most < min(settings.top_k, similarities.shape[1] - 1):
            notes[:] = [
                f"Top-k was lowered from {settings.top_k:,} to {most:,}: no document has more "
                "that are at all like it."
            ]
        say = _meaning_say(counts) if encoded else _WORDS_SAY
        block = _block(similarities, settings.expansion)
        weights = _expanded(weights, block, settings.expansion, say)
        length = 1 if settings.expansion == "published" else say.length
        vectors = unit_rows(hstack([vectors, block * length], format="csr"))
    reduced = _reduced(vectors, settings.svd_dims, notes) if settings.svd_dims else vectors
    found = Features(weights / weights.sum(), reduced, counts.shape[1], similarities, tuple(notes))
    if not encoded:
        return found
    return replace(
        found,
        meaning=encoded.docs,
        model=encoded.model,
        parts=encoded.parts,
        additional_meaning=encoded.additional,
    )


def _by_meaning(
    encoded: Encoded, top_k: int | None, notes: list[str], report: Callable[[float], None]
) -> csr_array:
    """Without additional documents, a document is among its own neighbours."""
    docs, additional = encoded.docs, encoded.additional
    rows = thinned(None, docs)  # or the copies of one text would be all its neighbours
    related, columns, kind = docs, rows[anchors(len(rows))], "all the related"
    if additional is not None:
        related, columns, kind = additional, np.arange(len(additional)), "all the additional"
    top_k = top_k or automatic_top_k(len(docs), len(columns))
    top_k = _usable_top_k(top_k, len(docs), len(columns), kind, notes)
    found = nearest_in_meaning(docs, related[columns], docs[rows].mean(axis=0), top_k, report)
    found = scale_rows(found, np.any(docs, axis=1).astype(float))
    found.eliminate_zeros()
    places = columns.astype(found.indices.dtype)[found.indices]
    return csr_array((found.data, places, found.indptr), shape=(len(docs), len(related)))


def _meaning_say(counts: csr_array) -> Say:
    """The more words the documents have, the less their neighbours add."""
    words = np.median(np.diff(counts.indptr))
    mass = float(np.interp(words, *_MEANING_MASS_BY_WORDS))
    return Say(mass, mass / (1 - mass))


def _usable_top_k(top_k: int, n_docs: int, available: int, kind: str, notes: list[str]) -> int:
    if top_k > available:
        notes.append(f"Top-k was lowered from {top_k:,} to {available:,}, {kind} documents.")
        top_k = available
    if top_k * n_docs > MAX_SIMILARITIES:
        raise InputError(
            f"Top-k similarity (--top-k) can be at most {MAX_SIMILARITIES // n_docs:,} "
            f"with {n_docs:,} documents, not {top_k:,}."
        )
    return top_k


def _block(similarities: csr_array, expansion: str) -> csr_array:
    """A column for every related document in use."""
    used = np.unique(similarities.indices)
    return (similarities if expansion == "published" else balanced(similarities))[:, used]


def _expanded(weights: csr_array, block: csr_array, expansion: str, say: Say) -> csr_array:
    if expansion == "published":
        # The cosines stand beside a unit vector of words, whatever the scale of the weights.
        scales = np.sqrt(weights.power(2).sum(axis=1))
    else:
        totals = block.sum(axis=1)
        scales = say.mass * weights.sum(axis=1) * reciprocal(totals)
        weights = scale_rows(weights, 1 - say.mass * (totals > 0))
    wordless = np.diff(weights.indptr) == 0
    return hstack([weights, scale_rows(block, np.where(wordless, 1, scales))], format="csr")


def _reduced(vectors: csr_array, dims: int, notes: list[str]) -> np.ndarray:
    """The documents' coordinates on the leading singular vectors, as unit rows."""
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    if dims > (rank := min(vectors.shape)):
        notes.append(f"The SVD dimensions were lowered from {dims:,} to {rank:,}, all there are.")
    left, singular, _ = randomized_svd(vectors, min(dims, rank), random_state=0)
    return normalize(left * singular)
