"""The papers' equations, written out slowly on dense arrays, and small corpora to try them on."""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import rel_entr

from coclust.features.build import build_features
from coclust.features.model import FeatureSettings


def planted(blocks=3, docs=20, words=25, noise=0.03, seed=0):
    """Counts with a block of words for each block of documents, and both sides' true labels."""
    rates = np.kron(np.eye(blocks), np.ones((docs, words))) * 1.5 + noise
    counts = np.random.default_rng(seed).poisson(rates)
    return csr_array(counts), np.arange(blocks).repeat(docs), np.arange(blocks).repeat(words)


def features_of(counts, **settings):
    return build_features(csr_array(counts), FeatureSettings(**settings))


def same_partition(left, right):
    return len(set(zip(left, right, strict=True))) == len(set(left)) == len(set(right))


def one_hot(labels):
    return (labels[:, None] == np.unique(labels)).astype(float)


def information(joint):
    return rel_entr(joint, np.outer(joint.sum(axis=1), joint.sum(axis=0))).sum()


def divergences(rows, profiles):
    """KL[row ‖ profile] for every pair, after scaling each to sum to 1."""
    return np.array([[rel_entr(p / p.sum(), q / q.sum()).sum() for q in profiles] for p in rows])


def i_out_parts(features, q_docs, q_words):
    """I(W;D̃), I(D;W̃) and I(W̃;D̃). Similarity columns count in the first alone."""
    joint, words = features.joint.toarray(), features.word_joint.toarray()
    return (
        information(q_docs.T @ joint),
        information(words @ q_words),
        information(q_docs.T @ words @ q_words),
    )


def i_in(features, q_docs, q_words):
    words = features.word_joint.toarray()
    return information(q_docs * words.sum(axis=1)[:, None]) + information(
        q_words * words.sum(axis=0)[:, None]
    )


def ibcc_objective(features, q_docs, q_words, alpha):
    kept = sum(i_out_parts(features, q_docs, q_words))
    return (1 - alpha) * i_in(features, q_docs, q_words) - alpha * kept


def ibcc_update(rows, context, q, alpha):
    """Eq. 4.10 or 4.11, for the joint `rows` and p(item, cluster of the other side)."""
    distances = divergences(rows, q.T @ rows) + divergences(context, q.T @ context)
    weights = (rows.sum(axis=1) @ q) * np.exp(-alpha / (1 - alpha) * distances)
    return weights / weights.sum(axis=1, keepdims=True)
