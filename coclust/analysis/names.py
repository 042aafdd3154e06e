"""One id and one name for a cluster, wherever it is shown."""

import numpy as np
import pandas as pd

from coclust.algorithms.model import Side
from coclust.analysis.words import top_words
from coclust.run import Run
from coclust.themes import Annotation


def cluster_id(side: Side, cluster: int) -> str:
    """D3 is document cluster 3 in every table and export; W3 is word cluster 3."""
    return f"{'D' if side == 'doc' else 'W'}{cluster}"


def cluster_names(run: Run, side: Side) -> dict[int, str]:
    """For each non-empty cluster, the user's name for it, or else its three top words."""
    return {
        cluster: run.annotations.get((side, cluster), Annotation()).name or ", ".join(words)
        for cluster, words in top_words(run, side, 3).items()
    }


def cluster_titles(run: Run, side: Side) -> dict[int, str]:
    """Id and name together, such as "D3 tax, budget, deficit"."""
    names = cluster_names(run, side)
    return {cluster: f"{cluster_id(side, cluster)} {name}" for cluster, name in names.items()}


def cluster_table(run: Run, side: Side) -> pd.DataFrame:
    """A row for each non-empty cluster; none if the run has no clusters on this side."""
    labels, words = run.clustering.labels(side), top_words(run, side)
    rows = [
        (
            cluster,
            cluster_id(side, cluster),
            name,
            np.count_nonzero(labels == cluster),
            ", ".join(words[cluster]),
            run.annotations.get((side, cluster), Annotation()).note,
        )
        for cluster, name in cluster_names(run, side).items()
    ]
    return pd.DataFrame(rows, columns=["cluster", "id", "name", "size", "top_words", "note"])
