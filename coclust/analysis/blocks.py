"""The cluster-by-cluster blocks of a run."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.analysis.base import base_of
from coclust.analysis.names import cluster_id, cluster_titles
from coclust.analysis.runs.mass import lift
from coclust.analysis.words.tables import word_table
from coclust.cache import cached
from coclust.features.weights import indicator
from coclust.run import Run, by_base

SIMILARITY = -2  # the column group of the similarity block, which is no word cluster
_MARKING_LIFT = 1.5


def word_groups(run: Run) -> np.ndarray:
    """Each word's cluster or, in a run that has none, the document cluster that it marks."""
    labels = run.clustering.word_labels
    return word_table(run)["marks"].to_numpy() if labels is None else labels


@cached(by_base)
def _block_mass(run: Run) -> pd.DataFrame:
    base = base_of(run)
    joint = base.rows_of(base.mass(run.features.joint))
    groups = np.full(joint.shape[1], SIMILARITY)
    groups[: run.features.n_words] = word_groups(run)
    docs, doc_codes = np.unique(base.rows_of(run.clustering.doc_labels), return_inverse=True)
    words, word_codes = np.unique(groups, return_inverse=True)
    mass = (indicator(doc_codes) @ joint @ indicator(word_codes).T).toarray()
    return pd.DataFrame(mass, index=docs, columns=words).loc[:, mass.any(axis=0)]


def block_order(run: Run) -> tuple[list[int], list[int]]:
    """Document clusters by id; word clusters along the diagonal, then those that mark nothing.

    Other, the loose words and the similarities come last.
    """
    mass = _block_mass(run)
    docs = sorted(mass.index.tolist(), key=lambda doc: (doc < 0, doc))
    mass = mass.loc[docs]
    lifts = pd.DataFrame(lift(mass.to_numpy()), columns=mass.columns)
    shares = mass.sum(axis=1).to_numpy() / mass.to_numpy().sum()
    # A cluster that holds most of the documents cannot be much above chance.
    with np.errstate(divide="ignore"):  # Other may hold only rows with nothing to say
        marking = np.minimum(_MARKING_LIFT, (1 + 1 / shares) / 2)

    def place(group: int) -> tuple[int, bool, int, float]:
        marked, peak = int(lifts[group].argmax()), lifts[group].max()
        return max(-group, 0), bool(peak < marking[marked]), marked, -peak

    return docs, sorted(mass.columns.tolist(), key=place)


def group_titles(run: Run) -> dict[int, str]:
    """A title for each column group."""
    if run.clustering.word_labels is None:
        groups = np.unique(word_groups(run)).tolist()
        titles = {group: f"{cluster_id('doc', group)}’s words" for group in groups}
    else:
        titles = cluster_titles(run, "word")
    return titles | {SIMILARITY: "Similarity"}


def block_table(run: Run, order: tuple[Sequence[int], Sequence[int]] | None = None) -> pd.DataFrame:
    """A row for each block, in display order: its share of the mass, and that over chance.

    Every document has the same share of similarities, so as one block they would say nothing.
    They make a block for each document cluster, of the related documents that lean to it; `order`
    gives them only those of its own document clusters.
    """
    docs, words = map(list, order or block_order(run))
    groups = [group for group in words if group != SIMILARITY]
    titles = group_titles(run)
    columns = [(group, titles[group]) for group in groups]
    mass, lifts = _chosen(_block_mass(run), docs, groups)
    if SIMILARITY in words:
        columns += [(SIMILARITY, f"Similar to {cluster_id('doc', doc)}") for doc in docs]
        more_mass, more_lifts = _chosen(_similarity_mass(run), docs, docs)
        mass, lifts = np.hstack([mass, more_mass]), np.hstack([lifts, more_lifts])
    doc_titles = cluster_titles(run, "doc")
    return pd.DataFrame(
        [(doc, group, doc_titles[doc], title) for doc in docs for group, title in columns],
        columns=["doc_cluster", "word_cluster", "doc_title", "word_title"],
    ).assign(mass=mass.ravel(), lift=lifts.ravel())


def _chosen(
    mass: pd.DataFrame, rows: list[int], columns: list[int]
) -> tuple[np.ndarray, np.ndarray]:
    """Some blocks' mass and lift. A block that the base has nothing of has neither."""
    lifts = pd.DataFrame(lift(mass.to_numpy()), mass.index, mass.columns)
    shown = (each.reindex(index=rows, columns=columns, fill_value=0.0) for each in (mass, lifts))
    return next(shown).to_numpy(), next(shown).to_numpy()


@cached(by_base)
def leanings(run: Run) -> np.ndarray:
    """For each similarity column, the document cluster that resembles it most."""
    docs, by_cluster = _similarities_by_cluster(run)
    return docs[by_cluster.argmax(axis=0)]


def _similarities_by_cluster(run: Run) -> tuple[np.ndarray, csr_array]:
    base = base_of(run)
    docs, codes = np.unique(base.rows_of(run.clustering.doc_labels), return_inverse=True)
    joint = base.rows_of(base.mass(run.features.joint))
    return docs, indicator(codes) @ joint[:, run.features.n_words :]


@cached(by_base)
def _similarity_mass(run: Run) -> pd.DataFrame:
    docs, by_cluster = _similarities_by_cluster(run)
    return pd.DataFrame(by_cluster @ (leanings(run)[:, None] == docs), index=docs, columns=docs)
