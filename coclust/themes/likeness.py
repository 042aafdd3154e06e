"""The pairs of themes that are likeliest to be one."""

import numpy as np
import pandas as pd

from coclust.algorithms.closeness import Space
from coclust.cache import cached
from coclust.features.weights import group_sizes
from coclust.run import Run, by_clusters


@cached(by_clusters)
def _similarities(run: Run) -> np.ndarray:
    ids, labels = run.clustering.ids("doc"), run.clustering.doc_labels
    sums = Space.of(run.features).sums(labels, labels.max() + 1)[np.array(ids, int)]
    dots = sums.dot(sums)
    # By words alone, a mean cosine says mostly how few words a theme has.
    scales = np.sqrt(dots.diagonal()) if sums.meaning is None else group_sizes(labels)[ids]
    return dots / np.outer(scales, scales)


def suggested_merges(run: Run, count: int = 3) -> pd.DataFrame:
    """The most alike pairs first, whatever their sizes: by their members' mean cosine or, without
    a model, by that of their centroids.

    `theme` is the one that should live on: the one that the user named, or else the larger.
    """
    ids, sizes = run.clustering.ids("doc"), group_sizes(run.clustering.doc_labels)
    firsts, seconds = np.triu_indices(len(ids), 1)
    cosines = _similarities(run)[firsts, seconds]

    def claim(theme: int) -> tuple[bool, int]:
        return bool(run.themes.of("doc", theme).name), sizes[theme]

    pairs = [
        (*sorted((ids[firsts[pair]], ids[seconds[pair]]), key=claim, reverse=True), cosines[pair])
        for pair in np.argsort(-cosines, kind="stable")[:count]
    ]
    return pd.DataFrame(pairs, columns=["theme", "other", "similarity"])
