"""sIBCC's word clusters, found once the documents have theirs. docs/sibcc.md explains."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.cluster_numbers import auto_word_clusters
from coclust.algorithms.model import LOOSE, OTHER
from coclust.algorithms.sibcc.search import fresh_start, split
from coclust.algorithms.sibcc.sequential import Items, Partition, compact, in_full_lanes, renumbered
from coclust.algorithms.sibcc.weights import (
    document_masses,
    pooled,
    sharpened,
    with_masses,
)
from coclust.algorithms.sibcc.workers import Workers
from coclust.algorithms.word_clusters.firmness import Usage
from coclust.algorithms.word_clusters.homeless import (
    has_subject,
    with_small_clusters,
    with_words_placed,
    without_scraps,
)
from coclust.algorithms.word_clusters.specificity import LINE, general_clusters, specificity
from coclust.algorithms.word_clusters.tightening import Tightening
from coclust.features.model import Features
from coclust.features.weights import group_sizes, reciprocal

WORDS = "Clustering words"
SEARCHED_ENTRIES, SEARCHED_WORDS = 400_000, 3_000  # the other words join the clusters of these
_WORDS_A_DRAFT = 3
# Where the number of clusters is left open: the words for each, and the range of its upper limit.
_FEWEST_WORDS, _MOST_WORDS, _LIMITS = 30, 150, (10, 24)
_FEWEST_WITH_BACKGROUND = 5  # clusters; with fewer, each is needed for a subject
_LEAST_GENERAL = 0.08  # of all uses; prose has a quarter or more, and a table of species none


def word_clusters(
    features: Features,
    doc_labels: np.ndarray,
    count: int | None,
    workers: Workers,
    loose: bool = True,
) -> np.ndarray:
    """Each word's cluster, numbered in the order of the document clusters that they mark.

    With no `count`, it starts from `usual_count`, and a subject with no cluster may add one.
    Without `loose`, every word is placed, so as to keep the most of I(D;W̃).
    """
    docs = compact(doc_labels % len(group_sizes(doc_labels)))
    joint, exactly = _weighted(features.word_joint), count is not None
    count = count or usual_count(features, doc_labels, loose)
    if loose and count > 1:
        search = partial(_tight_clusters, features, docs, count, exactly)
    else:
        search = partial(_every_word_placed, joint, docs, count)
    [labels] = workers.run(WORDS, 1.0, [partial(search, workers.check)])
    return _following(labels, pooled(joint, docs))


def usual_count(features: Features, doc_labels: np.ndarray, loose: bool = True) -> int:
    """Two for each theme: more for a large vocabulary, and fewer for a small one."""
    count = auto_word_clusters(features, max(len(set(doc_labels.tolist()) - {OTHER}), 1))
    most = int(np.clip(features.n_words // _FEWEST_WORDS, *_LIMITS))
    return min(max(count, features.n_words // _MOST_WORDS), most) if loose else count


def place_words(
    features: Features,
    doc_labels: np.ndarray,
    word_labels: np.ndarray,
    unplaced: np.ndarray,
    line: float = LINE,
) -> np.ndarray:
    """Put each `unplaced` word in the cluster where it is firmest, or leave it loose.

    One below the `line` goes to Background, if there is one.
    """
    labels = np.where(unplaced, LOOSE, word_labels).astype(np.int32)
    if labels.max() < 0 or not unplaced.any():
        return labels
    usage = Usage.of(features)
    scores, usage = specificity(features, usage), usage.guided(features, doc_labels)
    background = general_clusters(labels, scores, usage)
    subjects = np.where(np.isin(labels, background), LOOSE, labels)
    general = (scores < line) & bool(background)
    placed = with_words_placed(usage, subjects, unplaced & ~general, scores)
    placed[general] = background[:1]
    return np.where(unplaced, placed, labels)


def split_words(
    features: Features, doc_labels: np.ndarray, columns: np.ndarray, parts: int
) -> np.ndarray:
    """The part of each of `columns`, which are at least `parts`. Part 0 has the most uses."""
    usage = Usage.of(features).guided(features, doc_labels).of_words(columns)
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


def _draft_by_meaning(usage: Usage, count: int, rng: np.random.Generator) -> np.ndarray:
    """Words gather round seeds that are common, and far apart in what their texts mean."""
    places = usage.by_guide * reciprocal(np.linalg.norm(usage.by_guide, axis=0))
    labels, nearness = np.zeros(places.shape[1], int), np.full(places.shape[1], -1.0)
    for cluster in range(count):
        chances = usage.documents * (1 - nearness) ** 2 + 1e-12
        seed = rng.choice(len(chances), p=chances / chances.sum())
        cosines = places[:, seed] @ places
        labels[cosines > nearness], nearness = cluster, np.maximum(cosines, nearness)
    return compact(labels)


def _every_word_placed(
    joint: csr_array, docs: np.ndarray, count: int, check: Callable, rng: np.random.Generator
) -> np.ndarray:
    """Background words weigh little, and so they end up together instead of using up clusters."""
    joint = sharpened(joint, joint.shape[1], [docs])
    final = Partition(Items.of(joint.T.tocsr(), check), _draft(joint, docs, count, check, rng))
    return final.settle(rng, 3, 0.01).merged(count, alike_too=True).labels


def _tight_clusters(
    features: Features,
    docs: np.ndarray,
    count: int,
    exactly: bool,
    check: Callable,
    rng: np.random.Generator,
) -> np.ndarray:
    """Set the general words aside, draft twice as many clusters as wanted from the rest, tighten
    them, and drop those least missed."""
    scores = specificity(features, unguided := Usage.of(features))
    whole = usage = unguided.guided(features, docs)
    general = scores < LINE
    has_genre = np.average(general, weights=whole.documents) >= _LEAST_GENERAL
    general &= has_genre and np.count_nonzero(~general) >= count
    has_background = bool(general.any()) and count >= _FEWEST_WITH_BACKGROUND
    count -= has_background
    if (entries := whole.vectors.nnz) > SEARCHED_ENTRIES:
        rows = whole.rows[rng.random(len(whole.rows)) < SEARCHED_ENTRIES / entries]
        usage = Usage.of(features, rows).guided(features, docs)
    searched = min(max(SEARCHED_WORDS, 2 * _WORDS_A_DRAFT * count), np.count_nonzero(~general))
    columns = np.sort(np.lexsort((-usage.documents, general))[:searched])
    usage = usage.of_words(columns)

    drafts = max(count, min(2 * count, len(columns) // _WORDS_A_DRAFT))
    if features.meaning is None:
        sample, sample_docs = _weighted(features.word_joint[usage.rows]), compact(docs[usage.rows])
        sample = sharpened(sample, sample.shape[1], [sample_docs])[:, columns]
        drafted = _draft(sample, sample_docs, drafts, check, rng)
        items = Items.of(sample.T.tocsr(), check)
        drafted = Partition(items, drafted).merged(drafts, alike_too=True).labels
    else:
        drafted = _draft_by_meaning(usage, drafts, rng)
    search = Tightening(usage, drafted, rng, check).down_to(count)
    labels = search.for_all(whole, columns, np.where(general, np.inf, whole.least_firmness))
    if not exactly:
        labels = with_small_clusters(whole, without_scraps(labels), scores)
    labels = with_words_placed(
        whole, labels, (labels == LOOSE) & has_subject(whole, scores), scores
    )
    return np.where(general & has_background, labels.max() + 1, labels)


def _weighted(word_joint: csr_array) -> csr_array:
    return with_masses(word_joint, document_masses(word_joint))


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
