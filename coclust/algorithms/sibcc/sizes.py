"""Themes of unequal size, which information alone would even out.

Cutting a large theme in two tells more about the words than setting a small one apart. So a
second answer is built from many small clusters, joined by likeness, and the clearer one is kept.
"""

from functools import partial

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.assign import reassigned
from coclust.algorithms.closeness import Space, silhouette
from coclust.algorithms.sibcc.search import fresh_start, grown
from coclust.algorithms.sibcc.sequential import Items, compact
from coclust.algorithms.sibcc.workers import Workers
from coclust.features.weights import indicator

STAGE = "Weighing large themes against small"
COMPARED_DOCUMENTS = 5000
# The silhouette of unequal themes over that of even ones: what one of the first two tries needs for
# the others to be made, and what their consensus needs to be kept. Words alone are less sure.
_NEEDED_BY_MEANING, _NEEDED_BY_WORDS = (0.8, 1.03), (1.05, 1.15)
# Parts such as "Please help" make tight little clusters that flatter an unequal answer.
_NEEDED_OF_PARTS = (1.1, 1.25)
_FINENESS = (3, 4, 2, 2.5, 3.5, 5, 6, 8)  # small clusters for each theme, in each try
_FEWEST_THEMES, _MOST_CLUSTERS, _DOCS_PER_CLUSTER = 5, 400, 4
_SIZE_POWER = 0.3  # of a join's cost: 1 would be Ward's, which evens sizes out
_THOROUGH = 12_000_000  # entries x clusters; below this, a start with a surplus is quick


def fine_clusters(
    items: Items, themes: int, fineness: float, rng: np.random.Generator
) -> np.ndarray:
    wanted = min(round(fineness * max(themes, _FEWEST_THEMES)), _MOST_CLUSTERS)
    count = max(themes, min(wanted, len(items) // _DOCS_PER_CLUSTER))
    start = fresh_start if len(items.rows[1]) * count < _THOROUGH else grown
    return compact(start(items, count, rng).labels)


def true_to_size(
    joint: csr_array, space: Space, even: np.ndarray, workers: Workers, of_parts: bool
) -> np.ndarray | None:
    """Labels that are clearly better than `even`, if there are any."""
    themes = int(even.max()) + 1
    if not 1 < themes <= len(even) // (2 * _DOCS_PER_CLUSTER):
        return None
    items, masses = Items.of(joint, workers.check), joint.sum(axis=1)

    def attempt(fineness: float, rng: np.random.Generator) -> np.ndarray:
        return joined(space, fine_clusters(items, themes, fineness, rng), themes)

    def beats(labels: np.ndarray, factor: float) -> bool:
        gained = silhouette(space, labels, masses) - bar
        return gained > (factor - 1) * abs(bar)

    promising, clearer = _NEEDED_BY_WORDS if space.meaning is None else _NEEDED_BY_MEANING
    if of_parts:
        promising, clearer = _NEEDED_OF_PARTS
    bar = silhouette(space, even, masses)
    attempts = [partial(attempt, fineness) for fineness in _FINENESS]
    tries = workers.run(STAGE, 0.74, attempts[:2])
    if not any(beats(labels, promising) for labels in tries):
        return None
    tries += workers.run(STAGE, 0.78, attempts[2:])
    uneven = reassigned(joint, consensus(tries))
    return uneven if beats(uneven, clearer) else None


def joined(space: Space, labels: np.ndarray, themes: int) -> np.ndarray:
    """Join the two most alike clusters, again and again, with little regard to their sizes."""
    sizes = np.bincount(labels).astype(float)
    sums = space.sums(labels, len(sizes))
    dots, homes = sums.dot(sums).astype(float), np.arange(len(sizes))

    def costs_of(cluster: int) -> np.ndarray:
        if space.meaning is not None:
            apart = 1 - dots[cluster] / (sizes[cluster] * sizes)
        else:
            # By words alone, mean cosines are tiny, and say most about the length of the texts.
            lengths = np.sqrt(np.maximum(dots.diagonal(), 1e-12))
            apart = 1 - dots[cluster] / (lengths[cluster] * lengths)
            apart *= (sizes[cluster] * sizes / (sizes[cluster] + sizes)) ** _SIZE_POWER
        others = np.arange(len(sizes))
        return np.where((homes == others) & (others != cluster), apart, np.inf)

    costs = np.array([costs_of(cluster) for cluster in range(len(sizes))])
    for _ in range(len(sizes) - themes):
        kept, gone = divmod(int(costs.argmin()), len(sizes))
        dots[kept] += dots[gone]
        dots[:, kept] += dots[:, gone]
        sizes[kept] += sizes[gone]
        homes[homes == gone] = kept
        costs[kept] = costs[:, kept] = costs_of(kept)
        costs[gone] = costs[:, gone] = np.inf
    return compact(homes)[labels]


def consensus(tries: list[np.ndarray]) -> np.ndarray:
    """The labels that agree most with all the tries: k-means on their votes, from each try."""
    n_docs, themes = len(tries[0]), max(int(labels.max()) for labels in tries) + 1
    columns = (np.array(tries) + themes * np.arange(len(tries))[:, None]).T.ravel()
    votes = csr_array((np.ones(len(columns)), columns, np.arange(n_docs + 1) * len(tries)))
    found = []
    for labels in tries:
        for _ in range(4):
            means = (indicator(labels) @ votes).toarray() / np.bincount(labels)[:, None]
            agreement = 2 * (votes @ means.T) - (means**2).sum(axis=1)
            if len(np.unique(moved := agreement.argmax(axis=1))) < len(means):
                break
            labels = moved
        found.append((agreement[np.arange(n_docs), labels].sum(), labels))
    return max(found, key=lambda each: each[0])[1]
