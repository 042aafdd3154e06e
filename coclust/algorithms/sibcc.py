"""sIBCC, this project's own method. docs/sibcc.md explains each step, and what it gains."""

from functools import partial

import numpy as np
from scipy.sparse import csr_array, hstack

from coclust.algorithms.compiling import COMPILING
from coclust.algorithms.counts import resolve_word_clusters, shortfall
from coclust.algorithms.model import Clustering, OnStep, Step
from coclust.algorithms.sequential import Items, Partition, pooled
from coclust.algorithms.sequential_kernels import sweep
from coclust.algorithms.sibcc_search import combine, fresh_start, split_and_merge
from coclust.algorithms.sibcc_weights import document_masses, topicality, with_masses
from coclust.algorithms.sibcc_workers import Workers
from coclust.features.model import Features
from coclust.features.weights import scale_columns

SEARCHED_DOCUMENTS = 40_000  # the rest of a larger corpus joins the clusters found in these
_SMALL_WORK = 10_000_000  # entries x clusters; a search below this takes about a second
_DOCUMENTS, _WORDS = "Clustering documents", "Clustering words"


def sibcc(
    features: Features, *, seed: int, on_step: OnStep, doc_clusters: int, word_clusters: int | None
) -> Clustering:
    word_clusters = resolve_word_clusters(features, doc_clusters, word_clusters)
    masses = document_masses(features.word_joint)
    with Workers(seed, on_step) as workers:
        if not sweep.signatures:
            workers.run(COMPILING, 0.0, [_compile])
        # Shuffled once, the rows can be swept in order, and the first rows are a random sample.
        order = np.random.default_rng(seed).permutation(len(masses))
        joint = with_masses(features.joint, masses).astype(np.float32)[order]
        docs = cluster_documents(joint, features.n_words, doc_clusters, workers)
        docs = _renumbered(docs, -np.bincount(docs))[np.argsort(order)]
        word_joint = with_masses(features.word_joint, masses).astype(np.float32)
        words = cluster_words(word_joint, docs, word_clusters, workers)
    on_step(Step(_WORDS, 1.0))
    notes = shortfall(docs, doc_clusters, "document") + shortfall(words, word_clusters, "word")
    return Clustering(docs, _following(words, pooled(word_joint, docs)), notes=notes)


def cluster_documents(
    joint: csr_array, n_words: int, clusters: int, workers: Workers
) -> np.ndarray:
    """Maximise I(W;D̃): first as it stands, then with more say for the words that mark clusters."""
    sample = joint[:SEARCHED_DOCUMENTS]
    starts, rounds = (4, 2) if sample.nnz * clusters < _SMALL_WORK else (2, 1)

    plain = Items.of(sample, workers.check)
    drafts = workers.run(_DOCUMENTS, 0.2, [partial(fresh_start, plain, clusters)] * 2)
    joint = _sharpened(joint, n_words, [draft.labels for draft in drafts])
    sample = joint[:SEARCHED_DOCUMENTS]
    items = Items.of(sample, workers.check)
    tasks = [partial(fresh_start, items, clusters)] * starts
    tasks += [partial(Partition(items, draft.labels).settle, sweeps=2) for draft in drafts]
    found = workers.run(_DOCUMENTS, 0.5, tasks)
    for until in np.linspace(0.5, 0.8, rounds + 1)[1:]:
        [leader] = workers.run(_DOCUMENTS, until - 0.1, [partial(combine, sample, found)])
        found = [leader, *workers.run(_DOCUMENTS, until, [partial(split_and_merge, leader)] * 2)]

    def finish(rng: np.random.Generator) -> np.ndarray:
        final = combine(sample, found, rng)
        if unplaced := joint.shape[0] - len(items):
            labels = np.pad(final.labels, (0, unplaced), constant_values=-1)
            final = Partition(Items.of(joint, workers.check), labels).settle(rng, 4)
        return final.merged(clusters, alike_too=True).labels

    return workers.run(_DOCUMENTS, 0.85, [finish])[0]


def cluster_words(
    word_joint: csr_array, doc_labels: np.ndarray, clusters: int, workers: Workers
) -> np.ndarray:
    """Maximise I(W̃;D̃), which is quick, and from there I(D;W̃) + I(W̃;D̃)."""
    by_cluster = pooled(word_joint, doc_labels).T.tocsr()
    # Side by side, the two tables' information is the mean of the two terms.
    both = hstack([word_joint.T.tocsr(), by_cluster], format="csr")

    def search(rng: np.random.Generator) -> np.ndarray:
        draft = fresh_start(Items.of(by_cluster, workers.check), clusters, rng)
        final = Partition(Items.of(both, workers.check), draft.labels).settle(rng, 5, 0.01)
        return final.merged(clusters, alike_too=True).labels

    return workers.run(_WORDS, 1.0, [search])[0]


def _compile(rng: np.random.Generator) -> None:
    fresh_start(Items.of(csr_array(np.eye(2))), 1, rng)


def _sharpened(joint: csr_array, n_words: int, drafts: list[np.ndarray]) -> csr_array:
    """Weigh words by their topicality. Similarity columns get the average word's weight."""
    words = joint[: len(drafts[0]), :n_words]
    weights = np.mean([topicality(words, labels) for labels in drafts], axis=0)
    average = np.average(weights, weights=words.sum(axis=0))
    weights = np.pad(weights, (0, joint.shape[1] - n_words), constant_values=average)
    return with_masses(scale_columns(joint, weights), joint.sum(axis=1)).astype(np.float32)


def _renumbered(labels: np.ndarray, *keys: np.ndarray) -> np.ndarray:
    """Number the clusters in order of `keys`, of which the last decides first."""
    return np.argsort(np.lexsort(keys)).astype(np.int32)[labels]


def _following(word_labels: np.ndarray, by_doc_cluster: csr_array) -> np.ndarray:
    """Order word clusters by the document cluster that each marks, the strongest first."""
    blocks = pooled(by_doc_cluster.T.tocsr(), word_labels).toarray()
    excess = blocks / blocks.sum(axis=1, keepdims=True) - blocks.sum(axis=0) / blocks.sum()
    return _renumbered(word_labels, -excess.max(axis=1), excess.argmax(axis=1))
