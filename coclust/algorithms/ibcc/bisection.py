"""Repeated bisection under CLUTO's I2 criterion, the summed lengths of each cluster's sum."""

import heapq
from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.cluster_numbers import check_counts, shortfall
from coclust.algorithms.kernels.arithmetic import Rows, rows_of
from coclust.algorithms.kernels.compiling import announce_compiling, kernel
from coclust.algorithms.kernels.lanes import LANES, load, plus_product, spread, store
from coclust.algorithms.model import Clustering
from coclust.features.model import Features
from coclust.progress import OnStep, Step

TRIALS = 5
MOST_SWEEPS = 10
_SPLITTING_SHARE = 0.9  # of the time; the rest goes to the last pass over all clusters


def bisection(features: Features, *, seed: int, on_step: OnStep, doc_clusters: int) -> Clustering:
    check_counts(features, doc_clusters, None)
    announce_compiling(move_items, on_step)
    labels = bisect(
        features.vectors, doc_clusters, seed, lambda done: on_step(Step("Splitting", done))
    )
    return Clustering(labels, notes=shortfall(labels, doc_clusters, "document"))


def bisect(
    vectors: csr_array | np.ndarray,
    clusters: int,
    seed: int,
    report: Callable[[float], None],
    evenly: bool = False,
) -> np.ndarray:
    """Label the rows with up to `clusters` clusters. Rows that point the same way stay together.

    The split that gains most comes first, and a last pass moves rows between all the clusters.
    `evenly` splits the largest cluster first instead, and leaves out that pass.
    """
    rng = np.random.default_rng(seed)
    rows, (n_items, n_columns) = rows_of(vectors), vectors.shape
    squares = np.asarray((vectors * vectors).sum(axis=1), np.float64)
    labels = np.zeros(n_items, np.int32)
    splits: list[tuple[float, int, np.ndarray]] = []

    def refined(items: np.ndarray, start: np.ndarray, count: int) -> tuple[float, np.ndarray]:
        order = rng.permutation(len(items))
        gain = move_items(rows, squares, n_columns, items, order, start, count, MOST_SWEEPS)
        return gain, start

    def plan_split(cluster: int, done: float) -> None:
        items = np.flatnonzero(labels == cluster)
        best_gain, best = 1e-5 * np.sqrt(squares[items]).sum(), None
        for _ in range(TRIALS if len(items) > 1 else 0):
            report(done)
            gain, halves = refined(items, rng.permutation(len(items)).astype(np.int32) % 2, 2)
            if gain > best_gain:
                best_gain, best = gain, halves
        if best is not None:
            heapq.heappush(
                splits, (-len(items) if evenly else -best_gain, cluster, items[best == 1])
            )

    count, unplanned = 1, [0]
    while count < clusters:
        for cluster in unplanned:
            plan_split(cluster, _SPLITTING_SHARE * np.log(count) / np.log(clusters))
        if not splits:
            break
        _, parent, leaving = heapq.heappop(splits)
        labels[leaving] = count
        count, unplanned = count + 1, [parent, count]
    report(_SPLITTING_SHARE)
    if not evenly:
        refined(np.arange(n_items), labels, count)
    report(1.0)
    return labels


@kernel
def move_items(
    rows: Rows,
    squares: np.ndarray,
    n_columns: int,
    items: np.ndarray,
    order: np.ndarray,
    labels: np.ndarray,
    count: int,
    most_sweeps: int,
) -> float:
    """Move `items` one at a time to where I2 gains most, changing `labels` but emptying none.

    Returns how far I2 then exceeds that of a single cluster.
    """
    starts, columns, values = rows
    width = (count + LANES - 1) // LANES * LANES
    sums = np.zeros((n_columns, width), np.float32)
    sizes = np.zeros(count, np.int64)
    for place in range(len(items)):
        sizes[labels[place]] += 1
        for entry in range(np.uint64(starts[items[place]]), np.uint64(starts[items[place] + 1])):
            sums[np.uint32(columns[entry]), np.uint32(labels[place])] += values[entry]
    squared = np.zeros(count)
    whole = 0.0
    for column in range(n_columns):
        pooled = 0.0
        for cluster in range(count):
            pooled += sums[column, cluster]
            squared[cluster] += np.float64(sums[column, cluster]) ** 2
        whole += pooled**2

    dots = np.zeros((1, width), np.float32)
    for _ in range(most_sweeps):
        moves = 0
        for place in order:
            item, home = items[place], labels[place]
            if sizes[home] == 1:
                continue
            entries = range(np.uint64(starts[item]), np.uint64(starts[item + 1]))
            for lane in range(0, width, LANES):
                dot = spread(0)
                for entry in entries:
                    dot = plus_product(dot, spread(values[entry]), load(sums, columns[entry], lane))
                store(dots, 0, lane, dot)
            without = max(squared[home] - 2 * dots[0, home] + squares[item], 0.0)
            best, best_gain = home, (np.sqrt(squared[home]) - np.sqrt(without)) * (1 + 1e-6)
            for cluster in range(count):
                joined = max(squared[cluster] + 2 * dots[0, cluster] + squares[item], 0.0)
                gain = np.sqrt(joined) - np.sqrt(squared[cluster])
                if gain > best_gain and cluster != home:
                    best, best_gain = cluster, gain
            if best != home:
                for entry in entries:
                    sums[np.uint32(columns[entry]), np.uint32(home)] -= values[entry]
                    sums[np.uint32(columns[entry]), np.uint32(best)] += values[entry]
                squared[home] = without
                squared[best] = max(squared[best] + 2 * dots[0, best] + squares[item], 0.0)
                sizes[home] -= 1
                sizes[best] += 1
                labels[place] = best
                moves += 1
        if moves * 1000 <= len(items):
            break
    parts = 0.0
    for cluster in range(count):
        parts += np.sqrt(squared[cluster])
    return parts - np.sqrt(whole)
