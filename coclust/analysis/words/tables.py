"""What each word says about the clusters, and each cluster's top words."""

from collections import Counter

import numpy as np
import pandas as pd

from coclust.algorithms.model import OTHER, Side
from coclust.analysis.base import base_of
from coclust.analysis.runs.mass import cluster_word_mass, information_terms, lift
from coclust.analysis.words.ranks import card_order, word_firmness
from coclust.cache import cached
from coclust.features.weights import group_labels, indicator, scale_rows
from coclust.run import Run, by_base
from coclust.themes.likeness import say_of_copies

_FAIR_SHARE = 0.2


@cached(lambda run: by_base(run, run.themes.hidden_words))
def word_table(run: Run) -> pd.DataFrame:
    """A row for each matrix column.

    `cluster` is empty for a loose word. `rank` is the word's place on its cluster's card, from 1,
    and `firmness` is its correlation with the cluster's other words.
    `information` is the word's part of I(W;D̃) in nats. `marks` is the document cluster that it
    says most about, and `lift` is how many times likelier it is there than overall.
    """
    ranks, facts = np.zeros(len(run.matrix.words), int), _word_facts(run)
    for columns in top_columns(run, "word", len(ranks)).values():
        ranks[columns] = np.arange(1, len(columns) + 1)
    firmness = np.where(facts["cluster"].isna(), np.nan, word_firmness(run))
    return facts.assign(rank=pd.arrays.IntegerArray(ranks, ranks == 0), firmness=firmness)


@cached(lambda run: (run.matrix, run.themes.hidden_words))
def hidden_mask(run: Run) -> np.ndarray:
    """For each column, whether the user has hidden it, or a word of it, from cards and names."""
    hidden = set(run.themes.hidden_words)
    columns = range(len(run.matrix.terms))
    if not hidden:
        return np.zeros(len(columns), bool)
    return np.array([not hidden.isdisjoint(hiding_entries(run, column)) for column in columns])


@cached(lambda run: (run.matrix, run.filter_key))
def foreign_mask(run: Run) -> np.ndarray:
    """For each column, whether it is no word of the reader's language, in a corpus with several.

    That is the base's commonest language; or English, like the screens, if it has a fair share.
    """
    matrix, base = run.matrix, base_of(run)
    if not matrix.languages:
        return np.zeros(len(matrix.words), bool)
    languages = np.array(matrix.languages)[matrix.rows]
    sizes = Counter(languages[base.inside].tolist())
    own = "en" if sizes["en"] >= _FAIR_SHARE * base.size else sizes.most_common(1)[0][0]
    # A word that others use far more is theirs, and only strayed into a text in this language.
    uses, readers = base.users(matrix.counts), base.where(languages == own)
    return readers.users(matrix.counts) / readers.size <= _FAIR_SHARE * uses / base.size


def hiding_entries(run: Run, column: int) -> set[str]:
    """The entries of the hidden words that hide this column. A phrase goes with its words."""
    whole = {run.matrix.terms[column], run.matrix.words[column]}
    return whole | {word for each in whole if has_phrases(run) for word in each.split()}


def used_entries(run: Run, entries: tuple[str, ...]) -> tuple[str, ...]:
    """Those of some hidden words that would hide a column of this run."""
    columns = range(len(run.matrix.terms) if entries else 0)
    used = {entry for column in columns for entry in hiding_entries(run, column)}
    return tuple(each for each in entries if each in used)


def has_phrases(run: Run) -> bool:
    """A keyword, or a count table's column, is a whole, whatever spaces it has."""
    return run.corpus.texts is not None and not run.settings.text.keyword_list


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


@cached(by_base)
def _word_facts(run: Run) -> pd.DataFrame:
    base, counts, mass = base_of(run), run.matrix.counts, cluster_word_mass(run)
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
            "count": base.count(counts),
            "documents": base.users(counts),
            "share": mass.sum(axis=0),
            "information": terms.sum(axis=0),
            "marks": themes[marks],
            "lift": lift(mass)[marks, np.arange(len(marks))],
        }
    )


def _ranked(run: Run, side: Side) -> dict[int, np.ndarray]:
    """Without the words that no document of the base uses."""
    if side == "doc":
        return _doc_cluster_columns(run)
    used = _word_facts(run)["documents"].to_numpy() > 0
    return {label: columns[used[columns]] for label, columns in card_order(run).items()}


def _best(columns: np.ndarray, scores: np.ndarray, shares: np.ndarray) -> np.ndarray:
    # A lone cluster has no distinctive words: all scores round to 0, and frequency decides.
    return columns[np.lexsort((-shares[columns], -scores[columns].round(9)))]


@cached(by_base)
def _doc_cluster_columns(run: Run) -> dict[int, np.ndarray]:
    """Ranked by p(word, cluster) log lift: frequent there, and rare elsewhere."""
    joint = scale_rows(base_of(run).mass(run.features.word_joint), say_of_copies(run))
    mass = (indicator(run.clustering.doc_labels) @ joint).toarray()
    terms, foreign = information_terms(mass), foreign_mask(run)

    def ranked(cluster: int) -> np.ndarray:
        columns = _best(np.flatnonzero(mass[cluster]), terms[cluster], mass[cluster])
        # In a mixed corpus, the telling words of the reader's language come first.
        return columns[np.argsort(foreign[columns] | (terms[cluster, columns] < 0), kind="stable")]

    return {each: ranked(each) for each in base_of(run).sizes(run.clustering.doc_labels)}
