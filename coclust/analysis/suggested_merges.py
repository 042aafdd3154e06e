"""The pairs of themes that are likeliest to be one."""

import numpy as np
import pandas as pd

from coclust.analysis.memo import per_run
from coclust.analysis.space import run_space
from coclust.features.weights import group_sizes
from coclust.run import Run


@per_run
def _similarities(run: Run) -> np.ndarray:
    centroids = run_space(run).centroids(run.clustering.doc_labels)[run.clustering.ids("doc")]
    return centroids @ centroids.T


def suggested_merges(run: Run, count: int = 3) -> pd.DataFrame:
    """The most alike pairs first, by the cosine of their centroids, whatever their sizes.

    `theme` is the one that should live on: the one that the user named, or else the larger.
    """
    ids, sizes = run.clustering.ids("doc"), group_sizes(run.clustering.doc_labels)
    firsts, seconds = np.triu_indices(len(ids), 1)
    cosines = _similarities(run)[firsts, seconds]

    def claim(theme: int) -> tuple[bool, int]:
        written = run.annotations.get(("doc", theme))
        return bool(written and written.name), sizes[theme]

    pairs = [
        (*sorted((ids[firsts[pair]], ids[seconds[pair]]), key=claim, reverse=True), cosines[pair])
        for pair in np.argsort(-cosines, kind="stable")[:count]
    ]
    return pd.DataFrame(pairs, columns=["theme", "other", "similarity"])
