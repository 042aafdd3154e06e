"""What each word says about the clusters, and each cluster's top words."""

import numpy as np
import pandas as pd

from coclust.algorithms.model import OTHER, Side
from coclust.analysis.mass import cluster_word_mass, information_terms, lift
from coclust.analysis.memo import per_run
from coclust.analysis.word_ranks import card_order, word_firmness
from coclust.features.weights import group_labels
from coclust.run import Run


def word_table(run: Run) -> pd.DataFrame:
    """A row for each matrix column.

    `cluster` is empty for a loose word. `rank` is the word's place on its cluster's card, from 1,
    and `firmness` is its correlation with the cluster's other words.
    `information` is the word's part of I(W;D̃) in nats. `marks` is the document cluster that it
    says most about, and `lift` is how many times likelier it is there than overall.
    """
    tables, hidden = _word_tables(run), run.themes.hidden_words
    if hidden not in tables:
        ranks = np.zeros(len(run.matrix.words), int)
        for columns in top_columns(run, "word", len(ranks)).values():
            ranks[columns] = np.arange(1, len(columns) + 1)
        firmness = np.where(_word_facts(run)["cluster"].isna(), np.nan, word_firmness(run))
        tables[hidden] = _word_facts(run).assign(
            rank=pd.arrays.IntegerArray(ranks, ranks == 0), firmness=firmness
        )
    return tables[hidden]


def hidden_mask(run: Run) -> np.ndarray:
    """For each column, whether the user has hidden it from cards and names."""
    hidden, column_of = np.zeros(len(run.matrix.terms), bool), run.matrix.column_of_term
    hidden[[column_of[term] for term in run.themes.hidden_words if term in column_of]] = True
    return hidden


def top_columns(run: Run, side: Side, count: int = 10) -> dict[int, np.ndarray]:
    """For each cluster with members, the columns of the words that best describe it."""
    hidden = hidden_mask(run)
    return {
        cluster: columns[~hidden[columns]][:count]
        for cluster, columns in _ranked(run, side).items()
        if cluster >= 0
    }


def apart_columns(run: Run, side: Side, count: int = 10) -> np.ndarray:
    """The words that best describe Other, or the commonest loose words."""
    columns = _ranked(run, side).get(OTHER, np.zeros(0, int))
    return columns[~hidden_mask(run)[columns]][:count]


def top_words(run: Run, side: Side, count: int = 10) -> dict[int, list[str]]:
    return {
        cluster: [run.matrix.words[column] for column in columns]
        for cluster, columns in top_columns(run, side, count).items()
    }


@per_run
def _word_tables(run: Run) -> dict[tuple[str, ...], pd.DataFrame]:
    return {}


@per_run
def _word_facts(run: Run) -> pd.DataFrame:
    counts, mass = run.matrix.counts, cluster_word_mass(run)
    terms, themes = information_terms(mass), group_labels(run.clustering.doc_labels)
    said = np.where(mass > 0, terms, -np.inf)
    # Other is no theme: it is marked only by a word that no theme uses.
    said[themes == OTHER] = np.finfo(float).min
    marks = said.argmax(axis=0)
    labels = run.clustering.word_labels
    labels = np.full(len(marks), -1) if labels is None else labels.astype(int)
    return pd.DataFrame(
        {
            "word": run.matrix.words,
            "cluster": pd.arrays.IntegerArray(labels, labels < 0),
            "count": counts.sum(axis=0),
            "documents": np.bincount(counts.indices, minlength=len(marks)),
            "share": mass.sum(axis=0),
            "information": terms.sum(axis=0),
            "marks": themes[marks],
            "lift": lift(mass)[marks, np.arange(len(marks))],
        }
    )


def _ranked(run: Run, side: Side) -> dict[int, np.ndarray]:
    return _doc_cluster_columns(run) if side == "doc" else card_order(run)


def _best(columns: np.ndarray, scores: np.ndarray, shares: np.ndarray) -> np.ndarray:
    # A lone cluster has no distinctive words: all scores round to 0, and frequency decides.
    return columns[np.lexsort((-shares[columns], -scores[columns].round(9)))]


@per_run
def _doc_cluster_columns(run: Run) -> dict[int, np.ndarray]:
    """Ranked by p(word, cluster) log lift: frequent there, and rare elsewhere."""
    mass = cluster_word_mass(run)
    terms = information_terms(mass)
    return {
        int(cluster): _best(np.flatnonzero(mass[cluster]), terms[cluster], mass[cluster])
        for cluster in np.unique(run.clustering.doc_labels)
    }
