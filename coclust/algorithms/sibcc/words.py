"""sIBCC's word clusters, found once the documents have theirs."""

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.sibcc.search import fresh_start, split
from coclust.algorithms.sibcc.sequential import Items, Partition, in_full_lanes, renumbered
from coclust.algorithms.sibcc.weights import document_masses, pooled, sharpened, with_masses
from coclust.algorithms.sibcc.workers import Workers
from coclust.features.model import Features
from coclust.features.weights import group_sizes, reciprocal

WORDS = "Clustering words"


def word_clusters(
    features: Features, doc_labels: np.ndarray, count: int, workers: Workers, loose: bool = True
) -> np.ndarray:
    """Each word's cluster, numbered in the order of the document clusters that they mark."""
    docs = doc_labels % len(group_sizes(doc_labels))
    joint = with_masses(features.word_joint, document_masses(features.word_joint))
    return _following(cluster_words(joint, docs, count, workers), pooled(joint, docs))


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

    return workers.run(WORDS, 1.0, [search])[0]


def _following(word_labels: np.ndarray, by_doc_cluster: csr_array) -> np.ndarray:
    """Order word clusters by the document cluster that each marks, the strongest first."""
    blocks = pooled(by_doc_cluster.T.tocsr(), word_labels).toarray()
    shares = blocks * reciprocal(blocks.sum(axis=1, keepdims=True))
    excess = shares - blocks.sum(axis=0) / blocks.sum()
    return renumbered(word_labels, -excess.max(axis=1), excess.argmax(axis=1))
