"""IBCC with continuation (Algorithm 2): follow the solution as α rises."""

import numpy as np
from scipy.special import xlogy

from coclust.algorithms import regrouping
from coclust.algorithms.compiling import announce_compiling
from coclust.algorithms.counts import resolve_word_clusters
from coclust.algorithms.cuts import at_alpha
from coclust.algorithms.model import AnnealingPath, Clustering, Frames, OnStep, Step
from coclust.algorithms.soft import (
    Partition,
    axes_of,
    cluster_information,
    partition,
    settle,
)
from coclust.algorithms.updates import updated_shares
from coclust.features.model import Features

STAGE = "Annealing"
FLAT_UNTIL = 0.5  # one cluster a side is stable up to here, whatever the data
SMALLEST_STEP = 0.002
MOST_SWEEPS = 12
WORD_TRIAL_EVERY = 3


def anneal(
    features: Features,
    *,
    seed: int,
    on_step: OnStep,
    doc_clusters: int,
    word_clusters: int | None,
    alpha: float,
    resplit: bool = True,
) -> Clustering:
    word_clusters = resolve_word_clusters(features, doc_clusters, word_clusters)
    announce_compiling(updated_shares, on_step)
    rng = np.random.default_rng(seed)
    docs, words = (partition(axis, np.ones((len(axis.masses), 1))) for axis in axes_of(features))
    joint = features.joint
    masses = docs.axis.masses
    information = (
        xlogy(joint.data, joint.data).sum() - xlogy(masses, masses).sum() + docs.axis.column_entropy
    )
    wanted_rise = 3 * information / 1000
    stops = [each / 100 for each in range(1, 100) if each / 100 < alpha - 1e-9] + [alpha]
    steps = []
    frames = []
    now, slope, last = 0.0, 0.0, 0.0
    for number, stop in enumerate(stops):
        while now < stop:
            before = now
            step = max(wanted_rise / slope, SMALLEST_STEP) if slope > 0 else 1
            now = stop if now + step > stop - SMALLEST_STEP / 2 else now + step
            progress = max(now - FLAT_UNTIL, 0) / max(alpha - FLAT_UNTIL, 0.01)
            sweeps = 0

            def report(*_):
                on_step(Step(STAGE, progress))

            if now > FLAT_UNTIL:
                if now == stop:
                    docs = regrouping.resplit(docs, words, now, doc_clusters, rng, report)
                    if words.count < word_clusters or number % WORD_TRIAL_EVERY == 0:
                        words = regrouping.resplit(words, docs, now, word_clusters, rng, report)
                docs, words, sweeps = settle(docs, words, now, MOST_SWEEPS, report)
            parts = {
                "i_words_doc_clusters": docs.column_information(),
                "i_docs_word_clusters": words.column_information(),
                "i_clusters": cluster_information(docs, words),
            }
            i_out = sum(parts.values())
            slope, last = (i_out - last) / (now - before), i_out
            values = {
                "alpha": now,
                "i_out": i_out,
                **parts,
                "iterations": sweeps,
                "doc_clusters": docs.count,
                "word_clusters": words.count,
            }
            steps.append(Step(STAGE, progress, values))
            on_step(steps[-1])
        frames.append((_strongest(docs, doc_clusters), _strongest(words, word_clusters)))
    doc_frames, word_frames = (
        Frames(*map(np.stack, zip(*side, strict=True))) for side in zip(*frames, strict=True)
    )
    path = AnnealingPath(np.array(stops), doc_frames, word_frames, doc_clusters, word_clusters)
    return at_alpha(Clustering(docs.labels(), steps=tuple(steps), path=path), alpha)


def _strongest(side: Partition, asked: int) -> tuple[np.ndarray, np.ndarray]:
    left = side.shares.copy()
    few = min(asked, max(3, 24_000 // len(left)))
    clusters = np.zeros((len(left), few), np.uint16)
    shares = np.zeros((len(left), few), np.float16)
    items = np.arange(len(left))
    for rank in range(min(few, side.count)):
        best = left.argmax(axis=1)
        clusters[:, rank], shares[:, rank] = best, left[items, best]
        left[items, best] = -1
    return clusters, shares
