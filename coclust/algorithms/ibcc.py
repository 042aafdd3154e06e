"""IBCC at one α from a random start (Algorithm 1)."""

from itertools import count

import numpy as np

from coclust.algorithms.compiling import announce_compiling
from coclust.algorithms.counts import resolve_word_clusters, soft_shortfall
from coclust.algorithms.model import Clustering, OnStep, Step
from coclust.algorithms.regrouping import merged, resplit
from coclust.algorithms.soft import Partition, axes_of, history_row, partition, settle
from coclust.algorithms.updates import updated_shares
from coclust.features.model import Features

STAGE = "Updating memberships"
MOST_SWEEPS = 300
TOLERANCE = 2e-4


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
    reports = count()

    def report() -> None:
        on_step(Step(STAGE, 1 - 30 / (30 + next(reports))))  # nobody knows when it will rest

    def filled(side: Partition, other: Partition, most: int) -> Partition:
        """Clusters that coincide count as one, and the ids that this frees go to new splits."""
        side, before = merged(side, other, alpha, most), 0
        while before < side.count < most:
            before, side = side.count, resplit(side, other, alpha, most, rng, report)
        return side

    docs, words = (
        partition(axis, rng.dirichlet(np.ones(clusters), len(axis.masses)))
        for axis, clusters in zip(axes_of(features), asked, strict=True)
    )
    docs, words, sweeps = settle(docs, words, alpha, MOST_SWEEPS, report, TOLERANCE, hard)
    docs = filled(docs, words, asked[0])
    words = filled(words, docs, asked[1])
    docs, words, more = settle(docs, words, alpha, MOST_SWEEPS, report, TOLERANCE, hard)
    last = Step(STAGE, 1.0, history_row(docs, words, alpha, sweeps + more))
    on_step(last)
    return Clustering(
        docs.labels(),
        words.labels(),
        steps=(last,),
        doc_memberships=docs.memberships,
        word_memberships=words.memberships,
        notes=soft_shortfall(docs.labels(), words.labels(), asked, alpha),
    )
