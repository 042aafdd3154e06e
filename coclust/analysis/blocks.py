"""The cluster-by-cluster blocks of a run."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from coclust.analysis.mass import lift
from coclust.analysis.memo import per_run
from coclust.analysis.names import cluster_id, cluster_titles
from coclust.analysis.words import word_table
from coclust.features.weights import indicator
from coclust.run import Run

SIMILARITY = -2  # the column group of the similarity block, which is no word cluster
_MARKING_LIFT = 1.5


def word_groups(run: Run) -> np.ndarray:
    """Each word's cluster or, in a run that has none, the document cluster that it marks."""
    labels = run.clustering.word_labels
    return word_table(run)["marks"].to_numpy() if labels is None else labels


@per_run
def _block_mass(run: Run) -> pd.DataFrame:
    joint = run.features.joint
    groups = np.full(joint.shape[1], SIMILARITY)
    groups[: run.features.n_words] = word_groups(run)
    docs, doc_codes = np.unique(run.clustering.doc_labels, return_inverse=True)
    words, word_codes = np.unique(groups, return_inverse=True)
    mass = (indicator(doc_codes) @ joint @ indicator(word_codes).T).toarray()
    return pd.DataFrame(mass, index=docs, columns=words)


def block_order(run: Run) -> tuple[list[int], list[int]]:
    """Document clusters by id; word clusters along the diagonal, then those that mark nothing."""
    mass = _block_mass(run)
    lifts = pd.DataFrame(lift(mass.to_numpy()), columns=mass.columns)
    shares = mass.sum(axis=1).to_numpy() / mass.to_numpy().sum()
    # A cluster that holds most of the documents cannot be much above chance.
    marking = np.minimum(_MARKING_LIFT, (1 + 1 / shares) / 2)

    def place(group: int) -> tuple[bool, bool, int, float]:
        marked, peak = int(lifts[group].argmax()), lifts[group].max()
        return group == SIMILARITY, bool(peak < marking[marked]), marked, -peak

    return mass.index.tolist(), sorted(mass.columns.tolist(), key=place)


def group_titles(run: Run) -> dict[int, str]:
    """A title for each column group."""
    if run.clustering.word_labels is None:
        groups = np.unique(word_groups(run)).tolist()
        titles = {group: f"{cluster_id('doc', group)}’s words" for group in groups}
    else:
        titles = cluster_titles(run, "word")
    return titles | {SIMILARITY: "Similarity"}


def block_table(run: Run, order: tuple[Sequence[int], Sequence[int]] | None = None) -> pd.DataFrame:
    """A row for each block, in display order: its share of the mass, and that over chance."""
    docs, words = order or block_order(run)
    mass = _block_mass(run)
    lifts = pd.DataFrame(lift(mass.to_numpy()), index=mass.index, columns=mass.columns)
    table = pd.MultiIndex.from_product([docs, words], names=["doc_cluster", "word_cluster"])
    blocks = table.to_frame(index=False)
    return blocks.assign(
        doc_title=blocks["doc_cluster"].map(cluster_titles(run, "doc")),
        word_title=blocks["word_cluster"].map(group_titles(run)),
        mass=mass.loc[list(docs), list(words)].to_numpy().ravel(),
        lift=lifts.loc[list(docs), list(words)].to_numpy().ravel(),
    )
