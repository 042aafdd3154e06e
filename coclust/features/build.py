"""Counts and settings in, Features out."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array, hstack

from coclust.errors import InputError
from coclust.features.expansion import balanced, top_similarities
from coclust.features.model import Features, FeatureSettings
from coclust.features.weights import (
    inverse_document_frequency,
    reciprocal,
    scale_rows,
    unit_rows,
    unit_vectors,
    weigh,
)

MAX_SIMILARITIES = 50_000_000
SIMILARITY_LENGTH = 0.5  # of a document's word vector
SIMILARITY_MASS = 0.3  # of a document's mass


def build_features(
    counts: csr_array,
    settings: FeatureSettings,
    additional: csr_array | None = None,
    on_progress: Callable[[str, float], None] = lambda stage, share: None,
) -> Features:
    """`additional` has the columns of `counts`. `on_progress` may raise Stopped."""
    counts = csr_array(counts)
    idf = inverse_document_frequency(counts)
    weights = weigh(counts, settings.weighting, idf)
    if not weights.nnz:
        raise InputError("There is nothing to cluster: no document has any word.")
    vectors = unit_vectors(counts, settings.weighting, idf)
    notes: list[str] = []
    similarities = None
    related = None
    if settings.top_k and additional is not None and additional.shape[0]:
        related = unit_vectors(additional, settings.weighting, idf)
    if top_k := _usable_top_k(settings.top_k, counts.shape[0], related, notes):
        similarities = top_similarities(
            vectors, related, top_k, lambda share: on_progress("Finding similar documents", share)
        )
        if similarities.nnz:
            weights, vectors = _expanded(weights, vectors, similarities, settings.expansion)
        else:
            notes.append("Top-k has no effect: no related document shares a word with these.")
    reduced = _reduced(vectors, settings.svd_dims, notes) if settings.svd_dims else vectors
    return Features(weights / weights.sum(), reduced, counts.shape[1], similarities, tuple(notes))


def _usable_top_k(top_k: int, n_docs: int, related: csr_array | None, notes: list[str]) -> int:
    available = n_docs - 1 if related is None else related.shape[0]
    if top_k > available:
        kind = "other" if related is None else "additional"
        notes.append(
            f"Top-k was lowered from {top_k:,} to {available:,}, all the {kind} documents."
        )
        top_k = available
    if top_k * n_docs > MAX_SIMILARITIES:
        raise InputError(
            f"Top-k similarity (--top-k) can be at most {MAX_SIMILARITIES // n_docs:,} "
            f"with {n_docs:,} documents, not {top_k:,}."
        )
    return top_k


def _expanded(
    weights: csr_array, vectors: csr_array, similarities: csr_array, expansion: str
) -> tuple[csr_array, csr_array]:
    """The weights and the vectors, each with a column for every related document in use."""
    block = similarities[:, np.unique(similarities.indices)]
    if expansion == "published":
        # The cosines stand beside a unit vector of words, whatever the scale of the weights.
        extra_weights = scale_rows(block, np.sqrt(weights.power(2).sum(axis=1)))
    else:
        block = balanced(block) * SIMILARITY_LENGTH
        totals = block.sum(axis=1)
        extra_weights = scale_rows(
            block, SIMILARITY_MASS * weights.sum(axis=1) * reciprocal(totals)
        )
        weights = scale_rows(weights, 1 - SIMILARITY_MASS * (totals > 0))
    return (
        hstack([weights, extra_weights], format="csr"),
        unit_rows(hstack([vectors, block], format="csr")),
    )


def _reduced(vectors: csr_array, dims: int, notes: list[str]) -> np.ndarray:
    """The documents' coordinates on the leading singular vectors, as unit rows."""
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    if dims > (rank := min(vectors.shape)):
        notes.append(f"The SVD dimensions were lowered from {dims:,} to {rank:,}, all there are.")
    left, singular, _ = randomized_svd(vectors, min(dims, rank), random_state=0)
    return normalize(left * singular)
