"""sIBCC, this project's own method. docs/sibcc.md explains each step, and what it gains."""

from functools import partial

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.cluster_numbers import resolve_word_clusters, shortfall
from coclust.algorithms.kernels.compiling import COMPILING
from coclust.algorithms.kernels.moves import merge_costs
from coclust.algorithms.model import Clustering, OnStep, Step
from coclust.algorithms.sibcc.search import combine, fresh_start, split, split_and_merge
from coclust.algorithms.sibcc.sequential import Items, Partition, in_full_lanes
from coclust.algorithms.sibcc.weights import document_masses, pooled, sharpened, with_masses
from coclust.algorithms.sibcc.workers import Workers
from coclust.features.model import Features
from coclust.features.weights import reciprocal

SEARCHED_DOCUMENTS = 40_000  # the rest of a larger corpus joins the clusters found in these
_SMALL_SEARCH = 10_000_000  # entries x clusters; below this, a further round takes under a second
_WORTH_A_ROUND = 1.001  # the last round's gain in information
_DOCUMENTS, _WORDS = "Clustering documents", "Clustering words"


def sibcc(
    features: Features, *, seed: int, on_step: OnStep, doc_clusters: int, word_clusters: int | None
) -> Clustering:
    word_clusters = resolve_word_clusters(features, doc_clusters, word_clusters)
    masses = document_masses(features.word_joint)
    # Shuffled once, the rows can be swept in order, and the first rows are a random sample.
    order = np.random.default_rng(seed).permutation(len(masses))
    joint = with_masses(features.joint[order], masses[order])
    if not merge_costs.signatures:
        with Workers(0, on_step) as compiling:  # apart, so that it uses up none of the seed's draws
            compiling.run(COMPILING, 0.0, [_compile])
    with Workers(seed, on_step) as workers:
        docs = cluster_documents(joint, features.n_words, doc_clusters, workers)
        docs = _renumbered(docs, -np.bincount(docs))
        if joint.shape[1] > features.n_words:
            joint = with_masses(features.word_joint[order], masses[order])
        words = cluster_words(joint, docs, word_clusters, workers)
    on_step(Step(_WORDS, 1.0))
    notes = shortfall(docs, doc_clusters, "document") + shortfall(words, word_clusters, "word")
    return Clustering(docs[np.argsort(order)], _following(words, pooled(joint, docs)), notes=notes)


def cluster_documents(
    joint: csr_array, n_words: int, clusters: int, workers: Workers
) -> np.ndarray:
    """Maximise I(W;D̃): first as it stands, then with more say for the words that mark clusters."""
    plain = Items.of(_searched(joint), workers.check)
    drafts = workers.run(_DOCUMENTS, 0.15, [partial(fresh_start, plain, clusters)] * 2)
    joint = sharpened(joint, n_words, [draft.labels for draft in drafts])
    sample = _searched(joint)
    items = Items.of(sample, workers.check)
    starts = [partial(fresh_start, items, clusters)] * 2
    redrafts = [partial(Partition(items, draft.labels).settle, sweeps=2) for draft in drafts]
    found = workers.run(_DOCUMENTS, 0.35, [*starts, *redrafts])
    [leader] = workers.run(_DOCUMENTS, 0.4, [partial(combine, sample, found)])

    rounds = 3 if sample.nnz * clusters < _SMALL_SEARCH else 1
    for number, until in enumerate(np.linspace(0.4, 0.8, rounds + 1)[1:].tolist()):
        before = leader.information()
        tasks = [partial(split_and_merge, leader)] * 2 + (starts if number else [])
        found = [leader, *workers.run(_DOCUMENTS, until - 0.04, tasks)]
        [leader] = workers.run(_DOCUMENTS, until, [partial(combine, sample, found)])
        if leader.information() <= before * _WORTH_A_ROUND:
            break

    def finish(rng: np.random.Generator) -> np.ndarray:
        final = leader
        if unplaced := joint.shape[0] - len(items):
            labels = np.pad(leader.labels, (0, unplaced), constant_values=-1)
            final = Partition(Items.of(joint, workers.check), labels).settle(rng, 4)
        return final.merged(clusters, alike_too=True).labels

    return workers.run(_DOCUMENTS, 0.82, [finish])[0]


def cluster_words(
    word_joint: csr_array, doc_labels: np.ndarray, clusters: int, workers: Workers
) -> np.ndarray:
    """Maximise I(D;W̃), starting from what is best for I(W̃;D̃) with the document clusters split.

    Background words weigh little, and so they end up together instead of using up clusters.
    """
    joint = sharpened(word_joint, word_joint.shape[1], [doc_labels])

    def search(rng: np.random.Generator) -> np.ndarray:
        parts = in_full_lanes(max(3 * (int(doc_labels.max()) + 1), clusters))
        finer = split(Partition(Items.of(joint, workers.check), doc_labels), parts, rng)
        by_part = pooled(joint, finer.settle(rng, 3, 0.02).labels)
        draft = fresh_start(Items.of(by_part.T.tocsr(), workers.check), clusters, rng)
        final = Partition(Items.of(joint.T.tocsr(), workers.check), draft.labels)
        return final.settle(rng, 3, 0.01).merged(clusters, alike_too=True).labels

    return workers.run(_WORDS, 1.0, [search])[0]


def _compile(rng: np.random.Generator) -> None:
    fresh_start(Items.of(csr_array(np.eye(2))), 1, rng)


def _searched(joint: csr_array) -> csr_array:
    return joint[:SEARCHED_DOCUMENTS] if joint.shape[0] > SEARCHED_DOCUMENTS else joint


def _renumbered(labels: np.ndarray, *keys: np.ndarray) -> np.ndarray:
    """Number the clusters in order of `keys`, of which the last decides first."""
    return np.argsort(np.lexsort(keys)).astype(np.int32)[labels]


def _following(word_labels: np.ndarray, by_doc_cluster: csr_array) -> np.ndarray:
    """Order word clusters by the document cluster that each marks, the strongest first."""
    blocks = pooled(by_doc_cluster.T.tocsr(), word_labels).toarray()
    shares = blocks * reciprocal(blocks.sum(axis=1, keepdims=True))
    excess = shares - blocks.sum(axis=0) / blocks.sum()
    return _renumbered(word_labels, -excess.max(axis=1), excess.argmax(axis=1))
