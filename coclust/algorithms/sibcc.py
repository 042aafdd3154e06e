"""sIBCC: sequential moves, with surplus clusters that are merged and split again."""

import numpy as np
from scipy.sparse import csr_array, hstack

from coclust.algorithms.model import Clustering, OnStep, Step
from coclust.algorithms.sequential import Items, Partition, compact
from coclust.features.model import Features


def sibcc(
    features: Features, *, seed: int, on_step: OnStep, doc_clusters: int, word_clusters: int | None
) -> Clustering:
    rng = np.random.default_rng(seed)
    docs = Items.of(features.joint)
    doc_clusters = min(doc_clusters, len(docs))
    word_clusters = min(word_clusters or 3 * doc_clusters, features.n_words)
    on_step(Step("Clustering documents", 0.0))
    start = rng.permutation(len(docs)) % (3 * doc_clusters)
    best = Partition(docs, start).settle(rng, 8).merged(doc_clusters).settle(rng, 8)
    for done in range(6):
        on_step(Step("Clustering documents", (done + 1) / 9))
        split = compact(2 * best.labels + rng.integers(2, size=len(docs)))
        trial = Partition(docs, split).settle(rng, 6).merged(doc_clusters).settle(rng, 8)
        best = max(best, trial, key=Partition.information)
    on_step(Step("Clustering words", 0.8))
    by_word = features.joint[:, : features.n_words].T.tocsr()
    by_cluster = csr_array(by_word @ np.eye(doc_clusters)[best.labels])
    start = rng.permutation(features.n_words) % word_clusters
    coarse = Partition(Items.of(by_cluster), start).settle(rng, 10)
    both = Items.of(hstack([by_word, by_cluster], format="csr"))
    words = Partition(both, coarse.labels).settle(rng, 8)
    ranks = np.argsort(np.argsort(-best.sizes, kind="stable")).astype(np.int32)
    on_step(Step("Clustering words", 1.0))
    return Clustering(ranks[best.labels], words.labels)
