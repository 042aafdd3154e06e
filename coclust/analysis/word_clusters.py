"""Word clusters: their words, what they mark, and how they relate to each other."""

import numpy as np
import pandas as pd

from coclust.analysis.coherence import npmi
from coclust.analysis.mass import cluster_word_mass, information_terms, lift
from coclust.analysis.memo import per_run
from coclust.analysis.names import cluster_titles
from coclust.analysis.word_search import columns_of
from coclust.analysis.words import top_columns, word_table
from coclust.features.weights import group_sizes, indicator
from coclust.run import Run

_PRIOR_DOCUMENTS = 10  # a word in fewer documents than this has not yet proved itself distinctive
_BACKGROUND_SHARE = 0.5  # of what the average word cluster tells
_MOST_MARKED, _LEAST_LIFT = 3, 1.2
_MAP_ROOM = 0.15  # added to every distance, so that like clusters do not hide each other


@per_run
def distinctiveness(run: Run) -> np.ndarray:
    """Each word's KL[p(D̃ | word) ‖ p(D̃)], with a rare word's profile drawn towards p(D̃)."""
    mass, documents = cluster_word_mass(run), word_table(run)["documents"].to_numpy()
    trust = documents / (documents + _PRIOR_DOCUMENTS)
    lifts = trust * lift(mass) + (1 - trust)
    return np.maximum(mass.sum(axis=1) @ (lifts * np.log(lifts)), 0)


def ranked_columns(run: Run, columns: np.ndarray, distinctive: float) -> np.ndarray:
    """`columns` from best to worst: by frequency at 0, by distinctiveness at 1."""
    frequency = np.log(word_table(run)["count"].to_numpy(float)[columns])
    distinction = np.log(distinctiveness(run)[columns] + 1e-9)
    scores = (1 - distinctive) * frequency + distinctive * distinction
    return columns[np.lexsort((-frequency, -scores))]


def _blocks(run: Run) -> tuple[np.ndarray, np.ndarray]:
    """The non-empty word clusters, and p(word cluster, document cluster) for each."""
    assert run.clustering.word_labels is not None
    clusters = np.array(run.clustering.ids("word"), int)
    return clusters, (indicator(run.clustering.word_labels) @ cluster_word_mass(run).T)[clusters]


@per_run
def word_cluster_table(run: Run) -> pd.DataFrame:
    """A row for each word cluster: the most informative first, and background clusters last.

    `marks` maps the document clusters where it is commonest to how many times chance it is there.
    """
    clusters, mass = _blocks(run)
    labels, themes = np.asarray(run.clustering.word_labels), run.clustering.ids("doc")
    every = indicator(labels) @ cluster_word_mass(run).T
    terms, lifts = information_terms(every)[clusters], lift(every)[clusters]
    shares = mass.sum(axis=1)
    information, top = terms.sum(axis=1), top_columns(run, "word")
    marked = np.array(themes, int)[np.argsort(-terms[:, themes], axis=1)[:, :_MOST_MARKED]]
    table = pd.DataFrame(
        {
            "cluster": clusters,
            "size": group_sizes(labels)[clusters],
            "share": shares,
            "information": information,
            "coherence": [npmi(columns_of(run), top[cluster]) for cluster in clusters],
            "background": information / shares < _BACKGROUND_SHARE * information.sum() - 1e-9,
            "marks": [
                {int(doc): float(row[doc]) for doc in docs if row[doc] >= _LEAST_LIFT}
                for row, docs in zip(lifts, marked, strict=True)
            ],
        }
    )
    return table.sort_values(["background", "information"], ascending=[True, False])


def background_clusters(run: Run) -> set[int]:
    if run.clustering.word_labels is None:
        return set()
    table = word_cluster_table(run)
    return set(table.loc[table["background"], "cluster"].tolist())


@per_run
def _map_places(run: Run) -> pd.DataFrame:
    from scipy.spatial.distance import pdist, squareform
    from sklearn.manifold import smacof

    clusters, mass = _blocks(run)
    roots = np.sqrt(mass / mass.sum(axis=1, keepdims=True))
    distances = squareform(pdist(roots) + _MAP_ROOM)
    places = np.zeros((len(clusters), 2))
    if len(clusters) > 1:
        left, singular, _ = np.linalg.svd(roots - roots.mean(axis=0), full_matrices=False)
        places = np.random.default_rng(0).normal(0, 0.01, places.shape)
        places[:, : len(singular)] += (left * singular)[:, :2]
        places = smacof(distances, init=places, n_init=1, max_iter=60)[0]
    np.fill_diagonal(distances, np.inf)
    nearest = clusters[distances.argmin(axis=1)]
    return pd.DataFrame(
        {"cluster": clusters, "x": places[:, 0], "y": places[:, 1], "nearest": nearest}
    )


def word_cluster_map(run: Run) -> pd.DataFrame:
    """Places on a plane, near each other if the same document clusters use them (Hellinger)."""
    table = word_cluster_table(run)[["cluster", "share", "background"]].merge(_map_places(run))
    return table.assign(title=table["cluster"].map(cluster_titles(run, "word")))
