"""Which words are on the map and in a cluster's network, and where each would like to lie."""

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import minimum_spanning_tree

from coclust.analysis.words.clusters import background_clusters
from coclust.analysis.words.layouts import evened, neighbour_layout, network_layout
from coclust.analysis.words.ranks import usage_of
from coclust.analysis.words.tables import top_columns
from coclust.cache import cached
from coclust.errors import InputError
from coclust.run import Run, by_features, by_word_clusters

FIRST_WORDS, MOST_WORDS, NETWORK_WORDS = 300, 1_200, 30
_NEIGHBOURS, _FOLLOWED = 8, 3
_SURE, _PLAIN_TIE = 3, 0.25  # a link passes so many standard errors, or this correlation
_EVENNESS, _ASPECT = 0.75, 0.9  # labels are wide, so that a wide map holds about a square of them


def word_places(run: Run) -> pd.DataFrame:
    """A row for each word on the map, the first to be shown first. `x` and `y` are in [0, 1].

    Background, loose and hidden words are left off.
    """
    left_off = frozenset(background_clusters(run))
    if set(run.clustering.ids("word")) == left_off:
        left_off = frozenset()
    return _places(run.unfiltered, left_off, run.themes.hidden_words)


def word_links(run: Run) -> pd.DataFrame:
    """Each word's strongest links, between rows of `word_places`, and the strongest first."""
    return _links(run.unfiltered, tuple(word_places(run)["column"].tolist()))


@cached(by_features)
def _links(run: Run, columns: tuple[int, ...]) -> pd.DataFrame:
    ties, chance = _ties(run, columns), 1 / np.sqrt(usage_of(run).peers[list(columns)])
    linked = (_strongest(ties, _NEIGHBOURS) > 0) & (ties > np.minimum(_SURE * chance, _PLAIN_TIE))
    return _link_table(linked, ties).sort_values("correlation", ascending=False, ignore_index=True)


@cached(by_features, size=2)
def _ties(run: Run, columns: tuple[int, ...]) -> np.ndarray:
    ties = np.maximum(usage_of(run).between_words(np.array(columns)), 0)
    np.fill_diagonal(ties, 0)
    return ties


def _link_table(linked: np.ndarray, ties: np.ndarray) -> pd.DataFrame:
    first, second = np.nonzero(np.triu((linked | linked.T) & (ties > 0)))
    return pd.DataFrame({"first": first, "second": second, "correlation": ties[first, second]})


def cluster_places(run: Run, cluster: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A cluster's leading words, as in `word_places`, and links between rows of that table.

    The links are the strongest tree that joins them, and each word's two strongest.
    """
    run = run.unfiltered
    columns = top_columns(run, "word", NETWORK_WORDS)[cluster]
    ties = np.maximum(usage_of(run).between_words(columns), 0).astype(float)
    np.fill_diagonal(ties, 0)
    linked = minimum_spanning_tree((2 - ties) * (ties > 0)).toarray() > 0
    np.put_along_axis(linked, np.argsort(-ties, axis=1)[:, :2], True, axis=1)
    linked = np.triu((linked | linked.T) & (ties > 0))
    places = network_layout(linked * (1.3 - ties / max(ties.max(), 1e-9) * 0.6))
    places = (places + evened(places, np.ones(len(places)), 1.0)) / 2
    return _table(run, columns, places), _link_table(linked, ties)


@cached(by_word_clusters)
def _places(run: Run, left_off: frozenset[int], hidden: tuple[str, ...]) -> pd.DataFrame:
    columns = _in_turns(run, left_off)
    labels = np.asarray(run.clustering.word_labels)[columns]
    first = min(FIRST_WORDS, len(columns))
    ties = _ties(run, tuple(columns.tolist()))[:, :first]
    fellows = labels[:, None] == labels[:first]
    np.fill_diagonal(fellows, False)
    affinities = _strongest(ties[:first], _NEIGHBOURS) + _shares(fellows[:first])
    leading = neighbour_layout(affinities)
    areas = np.array([len(run.matrix.words[column]) + 2.0 for column in columns[:first]])
    areas *= label_sizes(usage_of(run).documents[columns])[:first] ** 2
    leading += _EVENNESS * (evened(leading, areas, _ASPECT) - leading)
    later = _strongest((ties[first:] + 1e-3) * (fellows[first:] + 1e-3), _FOLLOWED) @ leading
    return _table(run, columns, np.vstack([leading, later]))


def label_sizes(documents: np.ndarray) -> np.ndarray:
    """From 1, for a word that few documents use, to 2.2 for the commonest."""
    roots = np.sqrt(documents)
    least = np.quantile(roots[:FIRST_WORDS], 0.1)
    return 1 + 1.2 * np.clip((roots - least) / max(roots.max() - least, 1e-9), 0, 1)


def _in_turns(run: Run, left_off: frozenset[int]) -> np.ndarray:
    """The clusters take turns to give their next word, and those used most get more turns."""
    lists = [
        columns
        for cluster, columns in top_columns(run, "word", MOST_WORDS).items()
        if cluster not in left_off and len(columns)
    ]
    if not lists:
        raise InputError(
            "There are no word clusters to map. sIBCC, the default method, finds them."
        )
    documents = usage_of(run).documents
    turns = [np.arange(len(each)) / np.sqrt(documents[each].sum()) for each in lists]
    return np.concatenate(lists)[np.argsort(np.concatenate(turns), kind="stable")[:MOST_WORDS]]


def _strongest(ties: np.ndarray, count: int) -> np.ndarray:
    bar = np.sort(ties, axis=1)[:, [-min(count, ties.shape[1])]]
    return _shares(ties**2 * (ties >= bar))


def _shares(weights: np.ndarray) -> np.ndarray:
    return weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-30)


def _table(run: Run, columns: np.ndarray, places: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "column": columns,
            "word": [run.matrix.words[column] for column in columns],
            "cluster": np.asarray(run.clustering.word_labels)[columns],
            "documents": usage_of(run).documents[columns],
            "x": places[:, 0],
            "y": places[:, 1],
        }
    )
