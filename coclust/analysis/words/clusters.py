"""Word clusters: their words, what they mark, and which are only background."""

import numpy as np
import pandas as pd

from coclust.algorithms.word_clusters.specificity import LINE, LINES, general_clusters
from coclust.analysis.runs.mass import cluster_word_mass, information_terms, lift
from coclust.analysis.words.coherence import npmi
from coclust.analysis.words.ranks import (
    card_order,
    distinct_counts,
    usage_of,
    word_firmness,
    word_specificity,
)
from coclust.analysis.words.tables import hidden_mask, top_columns, word_table
from coclust.cache import cached
from coclust.features.weights import group_sizes, indicator
from coclust.run import Run, by_base, by_word_clusters

_PRIOR_DOCUMENTS = 10  # a word in fewer documents than this has not yet proved itself distinctive
_BACKGROUND_SHARE = 0.5  # of what the average word cluster tells about the themes
_BACKGROUND_EFFECT = 0.6  # in standard deviations; a subject's leading words have about 1 to 3
_MOST_MARKED, _LEAST_LIFT = 3, 1.2


@cached(by_base)
def distinctiveness(run: Run) -> np.ndarray:
    """Each word's KL[p(D̃ | word) ‖ p(D̃)], with a rare word's profile drawn towards p(D̃)."""
    mass, documents = cluster_word_mass(run), word_table(run)["documents"].to_numpy()
    trust = documents / (documents + _PRIOR_DOCUMENTS)
    lifts = trust * lift(mass) + (1 - trust)
    return np.maximum(mass.sum(axis=1) @ (lifts * np.log(lifts)), 0)


def ranked_columns(run: Run, columns: np.ndarray, distinctive: float) -> np.ndarray:
    """`columns` from best to worst: by frequency at 0, by distinctiveness at 1. None is hidden."""
    columns = columns[(~hidden_mask(run) & (word_table(run)["documents"].to_numpy() > 0))[columns]]
    frequency = np.log(word_table(run)["count"].to_numpy(float)[columns])
    distinction = np.log(distinctiveness(run)[columns] + 1e-9)
    scores = (1 - distinctive) * frequency + distinctive * distinction
    return columns[np.lexsort((-frequency, -scores))]


def word_cluster_table(run: Run) -> pd.DataFrame:
    """A row for each word cluster: the most informative first, and background clusters last.

    `marks` maps the document clusters where it is commonest to how many times chance it is there.
    `coherence` is the NPMI of the first ten words on its card, with copies of a text counted once.
    """
    table, top = _block_facts(run), top_columns(run.unfiltered, "word")
    return table.assign(
        coherence=[npmi(distinct_counts(run), top[cluster]) for cluster in table["cluster"]],
        background=table["cluster"].isin(background_clusters(run)),
    ).sort_values(["background", "information"], ascending=[True, False])


def background_clusters(run: Run) -> set[int]:
    """Those of general words, and those that neither mark a theme nor hold together."""
    if not run.clustering.ids("word"):
        return set()
    return {*of_general_words(run), *_scattered(run.unfiltered)}


def of_general_words(run: Run) -> list[int]:
    """The clusters that hold the words of the genre, the most used first."""
    labels = np.asarray(run.clustering.word_labels)
    return general_clusters(labels, word_specificity(run), usage_of(run))


def background_level(run: Run) -> int:
    """The level whose line best tells the words in Background from the rest."""
    inside = np.isin(np.asarray(run.clustering.word_labels), of_general_words(run))
    scores = word_specificity(run)
    nearest_first = sorted(LINES, key=lambda level: abs(LINES[level] - LINE))
    return min(nearest_first, key=lambda level: np.count_nonzero(inside != (scores < LINES[level])))


@cached(by_word_clusters)
def nearest_clusters(run: Run) -> pd.DataFrame:
    """Clusters x clusters: how the use of each one's words goes with the use of the other's."""
    ids, usage = np.array(run.clustering.ids("word"), int), usage_of(run)
    labels = np.asarray(run.clustering.word_labels)
    slots = np.where(labels >= 0, np.searchsorted(ids, labels), -1)
    return pd.DataFrame(usage.between_clusters(slots, len(ids)), ids, ids)


@cached(by_base)
def _scattered(run: Run) -> set[int]:
    table, order = _block_facts(run), card_order(run)
    told = table["information"] / table["share"]
    spread = told < _BACKGROUND_SHARE * table["information"].sum() / table["share"].sum() - 1e-9
    effects = word_firmness(run) / usage_of(run).effect_scales
    return {
        cluster
        for cluster in table.loc[spread, "cluster"].tolist()
        if np.median(effects[order[cluster][:10]]) < _BACKGROUND_EFFECT
    }


@cached(by_base)
def _block_facts(run: Run) -> pd.DataFrame:
    labels = np.asarray(run.clustering.word_labels)
    clusters, themes = (np.array(run.clustering.ids(side), int) for side in ("word", "doc"))
    mass = indicator(labels) @ cluster_word_mass(run).T
    terms, lifts = information_terms(mass)[clusters], lift(mass)[clusters]
    marked = themes[np.argsort(-terms[:, themes], axis=1)[:, :_MOST_MARKED]]
    return pd.DataFrame(
        {
            "cluster": clusters,
            "size": group_sizes(labels)[clusters],
            "share": mass.sum(axis=1)[clusters],
            "information": terms.sum(axis=1),
            "marks": [
                {int(doc): float(row[doc]) for doc in docs if row[doc] >= _LEAST_LIFT}
                for row, docs in zip(lifts, marked, strict=True)
            ],
        }
    )
