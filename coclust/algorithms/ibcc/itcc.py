"""Information-theoretic co-clustering (Dhillon, Mallela and Modha, 2003), seeded by bisection."""

import numpy as np
from scipy.sparse import csr_array, hstack

from coclust.algorithms.cluster_numbers import resolve_word_clusters, shortfall
from coclust.algorithms.ibcc.bisection import move_items
from coclust.algorithms.ibcc.seeding import seed_labels
from coclust.algorithms.kernels.compiling import announce_compiling
from coclust.algorithms.model import Clustering
from coclust.features.model import Features
from coclust.features.weights import indicator, reciprocal
from coclust.progress import OnStep, Step

MOST_SWEEPS = 30


def itcc(
    features: Features, *, seed: int, on_step: OnStep, doc_clusters: int, word_clusters: int | None
) -> Clustering:
    word_clusters = resolve_word_clusters(features, doc_clusters, word_clusters)
    announce_compiling(move_items, on_step)

    def report(stage: str, stages_done: int, done: float) -> None:
        on_step(Step(stage, (stages_done + done) / 3))

    docs = seed_labels(
        features, "doc", doc_clusters, seed, lambda done: report("Seeding documents", 0, done)
    )
    words = seed_labels(
        features, "word", word_clusters, seed, lambda done: report("Seeding words", 1, done)
    )
    by_doc = features.joint[:, : features.n_words]
    by_word = csr_array(by_doc.T)
    # Each similarity column stands as a cluster of its own, which never takes a word.
    similarities = features.joint[:, features.n_words :]
    for sweep in range(MOST_SWEEPS):
        report("Moving documents and words", 2, sweep / MOST_SWEEPS)
        before = docs, words
        words = reassign(by_word @ indicator(docs).T, words)
        docs = reassign(hstack([by_doc @ indicator(words).T, similarities], format="csr"), docs)
        if np.array_equal(docs, before[0]) and np.array_equal(words, before[1]):
            break
    report("Moving documents and words", 2, 1.0)
    notes = (*shortfall(docs, doc_clusters, "document"), *shortfall(words, word_clusters, "word"))
    return Clustering(docs, words, notes=notes)


def reassign(context: csr_array, labels: np.ndarray) -> np.ndarray:
    """Give each item the cluster t with the least KL[p(Ỹ|item) ‖ p(Ỹ|t)], emptying none.

    `context` is p(item, Ỹ). This is Eq. 6.24 or 6.25, less a constant for each item.
    """
    blocks = (context.T @ indicator(labels).T).toarray()
    fits = context @ np.log(blocks * reciprocal(blocks.sum(axis=0)) + 1e-300)
    gains = fits.max(axis=1) - fits[np.arange(len(labels)), labels]
    moved = np.where(gains > 1e-12, fits.argmax(axis=1), labels).astype(np.int32)
    while len(emptied := np.setdiff1d(labels, moved)):
        members = np.flatnonzero(labels == emptied[0])
        moved[members[gains[members].argmin()]] = emptied[0]
    return moved
