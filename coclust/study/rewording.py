"""What every edit of the word clusters has in common."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from coclust.algorithms.model import LOOSE, Clustering
from coclust.analysis.names import cluster_id, cluster_titles
from coclust.errors import InputError
from coclust.limits import MAX_WORD_CLUSTERS
from coclust.run import Run
from coclust.themes.model import Annotation


def labels_of(run: Run) -> np.ndarray:
    """A copy of the word labels. Where a method gave none, every word is loose."""
    if run.clustering.word_labels is None:
        return np.full(len(run.matrix.words), LOOSE, np.int32)
    return run.clustering.word_labels.astype(np.int32)


def reworded(run: Run, labels: np.ndarray, heirs: Mapping[int, int] | None = None) -> Run:
    """`run` with these word labels. `heirs` says which cluster took the place of which.

    Any other cluster that is left without words is retired, unless the user wrote on it.
    """
    before, after = set(run.clustering.ids("word")), set(np.unique(labels).tolist()) - {LOOSE}
    if len(after) > MAX_WORD_CLUSTERS:
        raise InputError(
            f"That makes {len(after):,} word clusters, and the limit is {MAX_WORD_CLUSTERS:,}."
        )
    annotations = dict(run.annotations)
    gone = {each: LOOSE for each in sorted(before - after) if ("word", each) not in annotations}
    gone |= heirs or {}
    for cluster, heir in gone.items():
        if (written := annotations.pop(("word", cluster), None)) and heir != LOOSE:
            annotations["word", heir] = annotations.get(("word", heir), Annotation()).joined(
                written
            )
    retired = {**run.themes.retired, **{("word", each): heir for each, heir in gone.items()}}
    settings = run.settings
    if len(after) != len(before) and "word_clusters" in settings.parameters:
        settings = settings.changed(word_clusters=len(after) or None)
    return replace(
        run,
        settings=settings,
        clustering=Clustering(run.clustering.doc_labels, labels.astype(np.int32)),
        themes=replace(run.themes, annotations=annotations, retired=retired),
    )


def word_title(run: Run, cluster: int) -> str:
    return cluster_titles(run, "word").get(cluster, cluster_id("word", cluster))
