"""sIBCC, this project's own method. docs/sibcc.md explains each step, and what it gains."""

from functools import partial

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.cluster_numbers import resolve_word_clusters, shortfall
from coclust.algorithms.kernels.compiling import COMPILING
from coclust.algorithms.kernels.moves import merge_costs
from coclust.algorithms.model import Clustering, OnStep, Step
from coclust.algorithms.sibcc.search import combine, fresh_start, split_and_merge
from coclust.algorithms.sibcc.sequential import Items, Partition, renumbered
from coclust.algorithms.sibcc.weights import document_masses, sharpened, with_masses
from coclust.algorithms.sibcc.words import WORDS
from coclust.algorithms.sibcc.words import word_clusters as group_words
from coclust.algorithms.sibcc.workers import Workers
from coclust.features.model import Features

SEARCHED_DOCUMENTS = 40_000  # the rest of a larger corpus joins the clusters found in these
_SMALL_SEARCH = 10_000_000  # entries x clusters; below this, a further round takes under a second
_WORTH_A_ROUND = 1.001  # the last round's gain in information
_DOCUMENTS = "Clustering documents"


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
        docs = renumbered(docs, -np.bincount(docs))[np.argsort(order)]
        words = group_words(features, docs, word_clusters, workers)
    on_step(Step(WORDS, 1.0))
    notes = shortfall(docs, doc_clusters, "document") + shortfall(words, word_clusters, "word")
    return Clustering(docs, words, notes=notes)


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


def _compile(rng: np.random.Generator) -> None:
    fresh_start(Items.of(csr_array(np.eye(2))), 1, rng)


def _searched(joint: csr_array) -> csr_array:
    return joint[:SEARCHED_DOCUMENTS] if joint.shape[0] > SEARCHED_DOCUMENTS else joint
