"""How much say sIBCC gives to each document and to each word."""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import rel_entr

from coclust.features.weights import reciprocal, scale_columns, scale_rows

LENGTH_POWER = 0.6
LONGEST = 8  # times the median document; a longer one weighs no more
PRIOR_DOCUMENTS = 2
LEAST_TOPICALITY = 0.01


def pooled(joint: csr_array, labels: np.ndarray) -> csr_array:
    """The sum of the rows of each cluster."""
    starts = np.cumsum(np.bincount(labels + 1), dtype=joint.indptr.dtype)
    members = np.argsort(labels, kind="stable").astype(joint.indptr.dtype)
    return csr_array((np.ones(len(labels), joint.dtype), members, starts)) @ joint


def document_masses(word_joint: csr_array) -> np.ndarray:
    """A long document is better evidence than a short one, but not in proportion."""
    lengths = np.maximum(np.diff(word_joint.indptr), 1)
    return np.minimum(lengths, LONGEST * np.median(lengths)) ** LENGTH_POWER


def with_masses(joint: csr_array, masses: np.ndarray) -> csr_array:
    scaled = scale_rows(joint, masses * reciprocal(joint.sum(axis=1)))
    scaled.data = scaled.data.astype(np.float32)
    return scaled


def sharpened(joint: csr_array, n_words: int, clusterings: list[np.ndarray]) -> csr_array:
    """Weigh each word by its mean topicality in some clusterings of the first documents.

    Documents keep their mass, and similarity columns get the average word's weight.
    """
    words, clustered = joint, (len(clusterings[0]), n_words)
    if joint.shape != clustered:
        words = joint[: clustered[0], :n_words]
    weights = np.mean([topicality(words, labels) for labels in clusterings], axis=0)
    average = np.average(weights, weights=words.sum(axis=0))
    weights = np.pad(weights, (0, joint.shape[1] - n_words), constant_values=average)
    return with_masses(scale_columns(joint, weights), joint.sum(axis=1))


def topicality(word_joint: csr_array, doc_labels: np.ndarray) -> np.ndarray:
    """Each word's KL[p(D̃ | word) ‖ p(D̃)], with a rare word's profile drawn towards p(D̃)."""
    table = pooled(word_joint, doc_labels).toarray()
    documents = np.bincount(word_joint.indices, minlength=word_joint.shape[1])
    overall = table.sum(axis=1, keepdims=True) / table.sum()
    seen = table * (documents * reciprocal(table.sum(axis=0)))
    profiles = (seen + PRIOR_DOCUMENTS * overall) / (documents + PRIOR_DOCUMENTS)
    return rel_entr(profiles, overall).sum(axis=0) + LEAST_TOPICALITY
