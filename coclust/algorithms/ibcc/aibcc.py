"""Agglomerative IBCC (Algorithm 3): merge the cheapest pair of either side, down to one each."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.cuts import cut, seed_counts
from coclust.algorithms.ibcc.bisection import move_items
from coclust.algorithms.ibcc.merging import PairLosses, mixing_entropies
from coclust.algorithms.ibcc.seeding import seed_labels
from coclust.algorithms.kernels.compiling import announce_compiling
from coclust.algorithms.model import Clustering, MergeTree, Side
from coclust.features.model import Features
from coclust.features.weights import indicator
from coclust.progress import OnStep, Step

_SEEDING_SHARE = 0.4  # of the time, for each side


def aibcc(
    features: Features,
    *,
    seed: int,
    on_step: OnStep,
    doc_clusters: int,
    word_clusters: int | None,
    gamma: float,
    inverse_beta: float,
    doc_seeds: int | None,
    word_seeds: int | None,
    refine_seeds: bool,
) -> Clustering:
    limits = seed_counts(features, doc_clusters, word_clusters, doc_seeds, word_seeds)
    announce_compiling(move_items, on_step)

    def seeds(side: Side, count: int, stage: str, before: float) -> np.ndarray:
        def report(done: float) -> None:
            on_step(Step(stage, before + _SEEDING_SHARE * done))

        return seed_labels(features, side, count, seed, report, refine_seeds)

    doc_labels = seeds("doc", limits[0], "Seeding documents", 0)
    word_labels = seeds("word", limits[1], "Seeding words", _SEEDING_SHARE)
    merges, steps = agglomerate(features, doc_labels, word_labels, gamma, inverse_beta, on_step)
    tree = MergeTree(doc_labels, word_labels, *merges, *limits)
    return cut(Clustering(doc_labels, steps=steps, tree=tree), doc_clusters, word_clusters)


class _Side:
    """One side's clusters and the cost of merging any two (Eqs. 5.14 to 5.17)."""

    def __init__(
        self,
        profiles: csr_array,
        blocks: np.ndarray,
        inverse_beta: float,
        report: Callable[[], None],
    ) -> None:
        self.profiles = PairLosses(profiles.astype(np.float32).toarray(), report)
        self.blocks = PairLosses(blocks, report)
        self.inverse_beta = inverse_beta

    def cheapest(self) -> tuple[float, tuple[int, int]]:
        if self.blocks.count == 1:
            return np.inf, (0, 0)
        masses = self.blocks.masses
        costs = np.maximum(self.profiles.losses + self.blocks.losses, 0)
        if self.inverse_beta:
            costs -= self.inverse_beta * mixing_entropies(masses, masses[:, None])
        pair = self.blocks.cheapest(costs)
        return float(costs[pair]), pair

    def merge(self, kept: int, joined: int, other: "_Side") -> None:
        self.profiles.merge(kept, joined)
        self.blocks.merge(kept, joined)
        other.blocks.merge_columns(kept, joined)


def agglomerate(
    features: Features,
    doc_seeds: np.ndarray,
    word_seeds: np.ndarray,
    gamma: float,
    inverse_beta: float,
    on_step: OnStep,
) -> tuple[tuple[np.ndarray, np.ndarray, np.ndarray], tuple[Step, ...]]:
    """Every merge, as MergeTree's merges_docs, pairs and costs, and the steps of the trajectory."""
    in_doc_seed, in_word_seed = indicator(doc_seeds), indicator(word_seeds)
    by_word_seed = features.word_joint @ in_word_seed.T
    blocks = (in_doc_seed @ by_word_seed).toarray()
    report = partial(on_step, Step("Merging", 2 * _SEEDING_SHARE))
    docs = _Side(in_doc_seed @ features.joint, blocks, inverse_beta, report)
    words = _Side(by_word_seed.T, blocks.T, inverse_beta, report)
    n_merges = sum(blocks.shape) - 2
    merges_docs, costs = np.zeros(n_merges, bool), np.zeros(n_merges)
    pairs = np.zeros((n_merges, 2), np.int32)
    steps: list[Step] = []

    def record(cost: float) -> None:
        left = (1 - 2 * _SEEDING_SHARE) * (n_merges - len(steps)) / max(n_merges, 1)
        counts = {"doc_clusters": docs.blocks.count, "word_clusters": words.blocks.count}
        steps.append(Step("Merging", 1 - left, {**counts, "cost": float(cost)}))
        on_step(steps[-1])

    record(0.0)
    for merge in range(n_merges):
        (doc_cost, doc_pair), (word_cost, word_pair) = docs.cheapest(), words.cheapest()
        if word_cost > gamma * doc_cost:
            merges_docs[merge], pairs[merge], costs[merge] = True, doc_pair, doc_cost
            docs.merge(*doc_pair, words)
        else:
            pairs[merge], costs[merge] = word_pair, word_cost
            words.merge(*word_pair, docs)
        record(costs[merge])
    return (merges_docs, pairs, costs), tuple(steps)
