"""Top-k similarity expansion: describe a document also by the related documents it resembles."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array, vstack

from coclust.features.weights import reciprocal, scale_columns, unit_rows

_CELLS_AT_ONCE = 2**22
_LEAST_LENGTH = 1e-3  # a shorter vector is rounding error: the texts are all the same
MOST_ANCHORS = 4096
_GRID = 4000  # its square is under 2²⁴, up to which float32 holds every whole number
_USUAL_SIMILARITIES, _ALWAYS_AFFORDABLE = 4_000_000, 24


def top_similarities(
    vectors: csr_array, related: csr_array | None, top_k: int, report: Callable[[float], None]
) -> csr_array:
    """Each row's `top_k` largest cosines above 0 with `related`, or else with the other rows.

    Only a band of rows is compared at a time. Ties go to the earlier related document.
    """
    by_word = (vectors if related is None else related).T.tocsr().astype(np.float32)
    band = max(1, _CELLS_AT_ONCE // by_word.shape[1])
    bands = []
    for start in range(0, vectors.shape[0], band):
        report(start / vectors.shape[0])
        cosines = (vectors[start : start + band].astype(np.float32) @ by_word).toarray()
        if related is None:
            np.fill_diagonal(cosines[:, start:], 0)
        bands.append(_largest(cosines, top_k))
    return vstack(bands, format="csr").astype(np.float64)


def centred(vectors: np.ndarray, centre: np.ndarray) -> np.ndarray:
    """Unit vectors without what all the texts of a corpus share."""
    moved = vectors - centre
    return moved / np.maximum(np.linalg.norm(moved, axis=1, keepdims=True), _LEAST_LENGTH)


def anchors(n_docs: int) -> np.ndarray:
    """The documents that serve as related ones. Bounding them makes the search linear."""
    return np.sort(np.random.default_rng(0).permutation(n_docs)[:MOST_ANCHORS])


def automatic_top_k(n_docs: int, n_related: int) -> int:
    """It does not depend on the number of clusters, so one expansion serves every count."""
    wanted = round(1.5 * np.sqrt(min(n_related, MOST_ANCHORS)))
    affordable = max(_USUAL_SIMILARITIES // n_docs, _ALWAYS_AFFORDABLE)
    return max(1, min(wanted, n_related // 6, affordable))


def nearest_in_meaning(
    vectors: np.ndarray,
    related: np.ndarray,
    centre: np.ndarray,
    top_k: int,
    report: Callable[[float], None] = lambda share: None,
) -> csr_array:
    """Each row's `top_k` largest cosines above 0 with `related`, both taken from `centre`."""
    related = _on_grid(centred(related, centre))
    band = max(1, _CELLS_AT_ONCE // len(related))
    bands = []
    for start in range(0, len(vectors), band):
        report(start / len(vectors))
        products = _on_grid(centred(vectors[start : start + band], centre)) @ related.T
        bands.append(_largest(products, top_k))
    return (vstack(bands, format="csr").astype(np.float64) / _GRID**2).minimum(1)


def _on_grid(vectors: np.ndarray) -> np.ndarray:
    """Whole numbers, whose products BLAS sums exactly, in whatever order its threads take them."""
    return np.rint(vectors * _GRID)


def _largest(cosines: np.ndarray, count: int) -> csr_array:
    least = np.partition(cosines, -count, axis=1)[:, -count]
    rows, columns = np.nonzero(cosines >= np.maximum(least, np.finfo(np.float32).tiny)[:, None])
    values = cosines[rows, columns]
    order = np.lexsort((values == least[rows], rows))
    kept = order[np.arange(len(rows)) - np.searchsorted(rows, rows) < count]
    places = (rows[kept].astype(np.int32), columns[kept].astype(np.int32))
    return csr_array((values[kept], places), shape=cosines.shape)


def balanced(similarities: csr_array) -> csr_array:
    """Unit rows in which weak similarities, and documents that resemble everything, count little.

    Each row loses most of its weakest similarity, and each column is scaled to length 1.
    """
    margins = _margins(similarities)
    lengths = np.sqrt(margins.power(2).sum(axis=0))
    return unit_rows(scale_columns(margins, reciprocal(lengths)))


def _margins(similarities: csr_array) -> csr_array:
    lengths = np.diff(similarities.indptr)
    weakest = np.minimum.reduceat(similarities.data, similarities.indptr[:-1][lengths > 0])
    margins = similarities.copy()
    margins.data -= 0.9 * np.repeat(weakest, lengths[lengths > 0])
    return margins
