"""Fits and scores that several benchmarks share. Every fit starts from the same counts."""

from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from benchmarks.data import Labelled
from coclust.algorithms.model import Clustering
from coclust.analysis.scores import label_scores
from coclust.features.build import build_features
from coclust.features.model import FeatureSettings
from coclust.methods import METHODS


def fit(method: str, corpus: Labelled, seed: int, **values: Any) -> Clustering:
    """One of our methods with its defaults and the true number of clusters, weighting included."""
    features = build_features(corpus.counts, FeatureSettings())
    return METHODS[method].fit(features, seed, doc_clusters=corpus.n_classes, **values)


def as_matrix(corpus: Labelled) -> csr_matrix:
    """The counts in the older sparse type with 32-bit indices, which the peers need."""
    counts = corpus.counts
    parts = counts.data, counts.indices.astype(np.int32), counts.indptr.astype(np.int32)
    return csr_matrix(parts, shape=counts.shape)


def nmi(corpus: Labelled, doc_labels: np.ndarray) -> float:
    return label_scores(corpus.labels, doc_labels)["nmi"]
