"""IBCC at one α from a random start (Algorithm 1)."""

import numpy as np

from coclust.algorithms.compiling import announce_compiling
from coclust.algorithms.counts import resolve_word_clusters, soft_shortfall
from coclust.algorithms.model import Clustering, OnStep, Step
from coclust.algorithms.regrouping import merged
from coclust.algorithms.soft import axes_of, partition, settle
from coclust.algorithms.updates import updated_shares
from coclust.features.model import Features

MOST_SWEEPS = 300


def ibcc_fixed(
    features: Features,
    *,
    seed: int,
    on_step: OnStep,
    doc_clusters: int,
    word_clusters: int | None,
    alpha: float,
    hard: bool,
) -> Clustering:
    asked = doc_clusters, resolve_word_clusters(features, doc_clusters, word_clusters)
    announce_compiling(updated_shares, on_step)
    rng = np.random.default_rng(seed)
    docs, words = (
        partition(axis, rng.dirichlet(np.ones(count), len(axis.masses)))
        for axis, count in zip(axes_of(features), asked, strict=True)
    )
    docs, words, _ = settle(
        docs,
        words,
        alpha,
        MOST_SWEEPS,
        lambda n: on_step(Step("Updating", n / MOST_SWEEPS)),
        1e-4,
        hard,
    )
    docs = merged(docs, words, alpha, asked[0])
    words = merged(words, docs, alpha, asked[1])
    return Clustering(
        docs.labels(),
        words.labels(),
        doc_memberships=docs.memberships,
        word_memberships=words.memberships,
        notes=soft_shortfall(docs.labels(), words.labels(), asked, alpha),
    )
