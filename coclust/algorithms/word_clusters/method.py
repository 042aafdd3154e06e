"""sIBCC's word clusters, found once the documents have theirs. docs/sibcc.md explains."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.model import LOOSE
from coclust.algorithms.sibcc.search import fresh_start, split
from coclust.algorithms.sibcc.sequential import Items, Partition, compact, in_full_lanes, renumbered
from coclust.algorithms.sibcc.weights import (
    document_masses,
    pooled,
    sharpened,
    topicality,
    with_masses,
)
from coclust.algorithms.sibcc.workers import Workers
from coclust.algorithms.word_clusters.firmness import Usage
from coclust.algorithms.word_clusters.tightening import Tightening
from coclust.features.model import Features
from coclust.features.weights import group_sizes, reciprocal

WORDS = "Clustering words"
SEARCHED_ENTRIES, SEARCHED_WORDS = 400_000, 3_000  # the other words join the clusters of these
_WORDS_A_DRAFT = 3
_GENERAL_SHARE = 0.5  # of what the average word tells about the themes
_GENERAL_EFFECT = 0.45  # standard deviations; with less, a general word is background
_FEWEST_WITH_BACKGROUND = 5  # clusters; with fewer, each is needed for a subject
_BACKGROUND_WORDS, _COMMON_DOCUMENTS, _COMMON_SHARE = 5, 10, 0.005


def word_clusters(
    features: Features, doc_labels: np.ndarray, count: int, workers: Workers, loose: bool = True
) -> np.ndarray:
    """Each word's cluster, numbered in the order of the document clusters that they mark.

    Without `loose`, every word is placed, so as to keep the most of I(D;W̃).
    """
    docs = compact(doc_labels % len(group_sizes(doc_labels)))
    joint = with_masses(features.word_joint, document_masses(features.word_joint))
    search = _tight_clusters if loose and count > 1 else _every_word_placed
    [labels] = workers.run(WORDS, 1.0, [lambda rng: search(joint, docs, count, workers.check, rng)])
    return _following(labels, pooled(joint, docs))


def place_words(
    features: Features, doc_labels: np.ndarray, word_labels: np.ndarray, unplaced: np.ndarray
) -> np.ndarray:
    """Put each `unplaced` word in the cluster where it is firmest, or leave it loose."""
    labels = np.where(unplaced, LOOSE, word_labels).astype(np.int32)
    if labels.max() < 0 or not unplaced.any():
        return labels
    ids = np.unique(labels[labels >= 0])
    usage = Usage.of(features.word_joint).with_themes(doc_labels)
    slots = np.where(labels >= 0, np.searchsorted(ids, labels), LOOSE)
    firmness = usage.firmness(slots, len(ids))
    fits = unplaced & (firmness.max(axis=1) >= usage.least_firmness)
    labels[fits] = ids[firmness.argmax(axis=1)[fits]]
    return labels


def split_words(
    features: Features, doc_labels: np.ndarray, columns: np.ndarray, parts: int
) -> np.ndarray:
    """The part of each of `columns`, which are at least `parts`. Part 0 has the most uses."""
    usage = Usage.of(features.word_joint).with_themes(doc_labels).of_words(columns)
    rng = np.random.default_rng(0)
    by_word = Items.of(features.word_joint[:, columns].T.tocsr())
    drafts = min(len(columns), 2 * parts)
    labels = compact(fresh_start(by_word, drafts, rng).labels)
    found = Tightening(usage, labels, rng, loose=False).down_to(parts).labels()
    return renumbered(found, -np.bincount(found, usage.documents))


def _draft(
    joint: csr_array, docs: np.ndarray, count: int, check: Callable, rng: np.random.Generator
) -> np.ndarray:
    """What is best for I(W̃;D̃), with each document cluster split into a few."""
    parts = in_full_lanes(max(3 * (int(docs.max()) + 1), count))
    finer = split(Partition(Items.of(joint, check), docs), parts, rng)
    by_part = pooled(joint, finer.settle(rng, 3, 0.02).labels)
    found = fresh_start(Items.of(by_part.T.tocsr(), check), count, rng)
    return found.labels


def _every_word_placed(
    joint: csr_array, docs: np.ndarray, count: int, check: Callable, rng: np.random.Generator
) -> np.ndarray:
    """Background words weigh little, and so they end up together instead of using up clusters."""
    joint = sharpened(joint, joint.shape[1], [docs])
    final = Partition(Items.of(joint.T.tocsr(), check), _draft(joint, docs, count, check, rng))
    return final.settle(rng, 3, 0.01).merged(count, alike_too=True).labels


def _tight_clusters(
    joint: csr_array, docs: np.ndarray, count: int, check: Callable, rng: np.random.Generator
) -> np.ndarray:
    """Draft twice as many clusters as wanted, tighten them, and drop those least missed."""
    whole = usage = Usage.of(joint).with_themes(docs)
    sample, sample_docs = joint, docs
    if joint.nnz > SEARCHED_ENTRIES:
        rows = np.flatnonzero(rng.random(len(docs)) < SEARCHED_ENTRIES / joint.nnz)
        sample, sample_docs = joint[rows], compact(docs[rows])
        usage = Usage.of(sample).with_themes(sample_docs)
    searched = max(SEARCHED_WORDS, 2 * _WORDS_A_DRAFT * count)
    columns = np.sort(np.argsort(-usage.documents, kind="stable")[:searched])
    sample = sharpened(sample, sample.shape[1], [sample_docs])[:, columns]

    drafts = max(count, min(2 * count, len(columns) // _WORDS_A_DRAFT))
    drafted = Partition(
        Items.of(sample.T.tocsr(), check), _draft(sample, sample_docs, drafts, check, rng)
    ).merged(drafts, alike_too=True)
    search = Tightening(usage.of_words(columns), drafted.labels, rng, check).down_to(count)

    general = _general_words(joint, docs, whole)
    least = np.maximum(whole.least_firmness, general * _GENERAL_EFFECT * whole.effect_scales)
    labels = search.for_all(whole, columns, least)
    has_room = search.count == count >= max(_FEWEST_WITH_BACKGROUND, int(docs.max()) + 2)
    if has_room and np.count_nonzero(general & (labels == LOOSE)) >= _BACKGROUND_WORDS:
        fewer = search.down_to(count - 1).for_all(whole, columns, least)
        if (background := general & (fewer == LOOSE)).any():
            return np.where(background, count - 1, fewer)
    return labels


def _general_words(joint: csr_array, docs: np.ndarray, usage: Usage) -> np.ndarray:
    """Those that are common, and tell little about the themes."""
    told = topicality(joint, docs)
    common = usage.documents >= max(_COMMON_DOCUMENTS, _COMMON_SHARE * len(docs))
    return common & (told < _GENERAL_SHARE * np.average(told, weights=joint.sum(axis=0)))


def _following(word_labels: np.ndarray, by_doc_cluster: csr_array) -> np.ndarray:
    """Order word clusters by the document cluster that each marks, the strongest first."""
    placed = word_labels >= 0
    by_word = by_doc_cluster.T.tocsr()
    blocks = pooled(by_word[placed], word_labels[placed]).toarray()
    shares = blocks * reciprocal(blocks.sum(axis=1, keepdims=True))
    excess = shares - by_word.sum(axis=0) / by_word.sum()
    ordered = np.full(len(word_labels), LOOSE, np.int32)
    ordered[placed] = renumbered(word_labels[placed], -excess.max(axis=1), excess.argmax(axis=1))
    return ordered
