"""What each word says about the clusters, and each cluster's top words."""

import numpy as np
import pandas as pd

from coclust.algorithms.model import Side
from coclust.analysis.mass import cluster_word_mass, information_terms, lift
from coclust.analysis.memo import per_run
from coclust.features.weights import indicator
from coclust.run import Run

_MOST_TOP_WORDS = 50


@per_run
def word_table(run: Run) -> pd.DataFrame:
    """A row for each matrix column.

    `information` is the word's part of I(W;D̃) in nats. `marks` is the document cluster that it
    says most about, and `lift` is how many times likelier it is there than overall.
    """
    counts, mass = run.matrix.counts, cluster_word_mass(run)
    terms = information_terms(mass)
    marks = np.where(mass > 0, terms, -np.inf).argmax(axis=0)
    labels = run.clustering.word_labels
    return pd.DataFrame(
        {
            "word": run.matrix.words,
            "cluster": pd.array([None] * len(marks) if labels is None else labels, dtype="Int64"),
            "count": counts.sum(axis=0),
            "documents": np.bincount(counts.indices, minlength=len(marks)),
            "share": mass.sum(axis=0),
            "information": terms.sum(axis=0),
            "marks": marks,
            "lift": lift(mass)[marks, np.arange(len(marks))],
        }
    )


def top_columns(run: Run, side: Side, count: int = 10) -> dict[int, np.ndarray]:
    """For each non-empty cluster, the columns of the words that best describe it."""
    ranked = _doc_cluster_columns(run) if side == "doc" else _word_cluster_columns(run)
    return {cluster: columns[:count] for cluster, columns in ranked.items()}


def top_words(run: Run, side: Side, count: int = 10) -> dict[int, list[str]]:
    return {
        cluster: [run.matrix.words[column] for column in columns]
        for cluster, columns in top_columns(run, side, count).items()
    }


def _best(columns: np.ndarray, scores: np.ndarray, shares: np.ndarray) -> np.ndarray:
    # A lone cluster has no distinctive words: all scores round to 0, and frequency decides.
    order = np.lexsort((-shares[columns], -scores[columns].round(9)))
    return columns[order[:_MOST_TOP_WORDS]]


@per_run
def _doc_cluster_columns(run: Run) -> dict[int, np.ndarray]:
    """Ranked by p(word, cluster) log lift: frequent there, and rare elsewhere."""
    mass = cluster_word_mass(run)
    terms = information_terms(mass)
    return {
        int(cluster): _best(np.flatnonzero(mass[cluster]), terms[cluster], mass[cluster])
        for cluster in np.unique(run.clustering.doc_labels)
    }


@per_run
def _word_cluster_columns(run: Run) -> dict[int, np.ndarray]:
    """Ranked by how much mass a word has in the document clusters that its cluster marks."""
    labels = run.clustering.word_labels
    if labels is None:
        return {}
    mass = cluster_word_mass(run)
    block_lift = lift((indicator(labels) @ mass.T).T)
    scores = (mass * np.log(np.maximum(block_lift, 1.0))[:, labels]).sum(axis=0)
    shares = mass.sum(axis=0)
    return {
        int(cluster): _best(np.flatnonzero(labels == cluster), scores, shares)
        for cluster in np.unique(labels)
    }
