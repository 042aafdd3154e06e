"""aIBCC's merges as two dendrograms around the seed clusters' blocks."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from coclust.algorithms.model import MergeTree, Side
from coclust.analysis.names import cluster_titles
from coclust.analysis.runs.mass import lift
from coclust.features.weights import indicator
from coclust.run import Run


@dataclass(frozen=True, eq=False)
class Dendrogram:
    """Leaves stand at 0, 1, 2, ... A height is the cost of this side's merges so far."""

    leaves: pd.DataFrame  # seed, cluster and title, in display order
    joins: (
        pd.DataFrame
    )  # left, right, left_height, right_height, height; cluster (−1 above the cut)
    cut_height: float


def _merges(tree: MergeTree, side: Side) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """One side's seed labels, merged pairs and costs."""
    own = tree.merges_docs == (side == "doc")
    return tree.doc_seeds if side == "doc" else tree.word_seeds, tree.pairs[own], tree.costs[own]


def merge_cost_table(tree: MergeTree, side: Side) -> pd.DataFrame:
    """The cost of the merge that turns `clusters` into one fewer."""
    _, pairs, costs = _merges(tree, side)
    return pd.DataFrame({"clusters": np.arange(len(pairs) + 1, 1, -1), "cost": costs})


def dendrogram(run: Run, side: Side) -> Dendrogram:
    assert run.clustering.tree is not None
    seeds, pairs, costs = _merges(run.clustering.tree, side)
    cluster_of = np.zeros(len(pairs) + 1, int)
    cluster_of[seeds] = run.clustering.labels(side)
    members = {seed: [seed] for seed in range(len(cluster_of))}
    for kept, joined in pairs.tolist():
        members[kept] += members.pop(joined)
    (order,) = members.values()

    # With 1/β above 0 a merge can gain; a branch must still not point down.
    heights = np.cumsum(np.maximum(costs, 0))
    tops = {seed: (float(place), 0.0) for place, seed in enumerate(order)}
    joins = []
    for (kept, joined), height in zip(pairs.tolist(), heights, strict=True):
        (left, left_height), (right, right_height) = tops[kept], tops.pop(joined)
        cluster = cluster_of[kept] if cluster_of[kept] == cluster_of[joined] else -1
        joins.append((left, right, left_height, right_height, height, cluster))
        tops[kept] = ((left + right) / 2, height)
    leaves = pd.DataFrame({"seed": order, "cluster": cluster_of[order]})
    made = len(order) - leaves["cluster"].nunique()
    around_cut = np.concatenate([[0], heights, 1.04 * heights[-1:]])[made : made + 2]
    columns = ["left", "right", "left_height", "right_height", "height", "cluster"]
    return Dendrogram(
        leaves.assign(title=leaves["cluster"].map(cluster_titles(run, side))),
        pd.DataFrame(joins, columns=columns),
        float(around_cut.mean()),
    )


def seed_lifts(run: Run, docs: Dendrogram, words: Dendrogram) -> pd.DataFrame:
    """Each block of two seed clusters over chance, in the dendrograms' order."""
    tree = run.clustering.tree
    assert tree is not None
    mass = (
        indicator(tree.doc_seeds) @ run.features.word_joint @ indicator(tree.word_seeds).T
    ).toarray()
    lifts = lift(mass)[np.ix_(docs.leaves["seed"], words.leaves["seed"])]
    return pd.DataFrame(lifts, pd.Index(docs.leaves["title"]), words.leaves["title"])
