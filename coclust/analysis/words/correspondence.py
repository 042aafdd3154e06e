"""Correspondence analysis of the table of themes by word clusters (Benzécri; Greenacre)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.analysis.base import base_of
from coclust.analysis.findings.groupings import Grouping
from coclust.analysis.names import cluster_titles
from coclust.analysis.words.clusters import background_clusters
from coclust.errors import InputError
from coclust.features.weights import indicator
from coclust.run import Run

THEME, WORD_CLUSTER, GROUP = "theme", "word cluster", "group"
_NO_INERTIA = 1e-12


@dataclass(frozen=True, eq=False)
class Correspondence:
    points: pd.DataFrame  # kind, number (a group's is its place), title, and mass (share of uses)
    places: np.ndarray  # points x axes, in principal coordinates
    inertias: np.ndarray  # of each axis; they sum to χ² over the table's total

    @property
    def shares(self) -> np.ndarray:
        return self.inertias / self.inertias.sum()

    def on_axes(self, first: int, second: int) -> pd.DataFrame:
        """The points with `x` and `y`, and `quality`: the part of a point's squared distance from
        the centre that these two axes show. Axes count from 0."""
        x, y = self.places[:, [first, second]].T
        squares = np.maximum((self.places**2).sum(axis=1), _NO_INERTIA)
        return self.points.assign(x=x, y=y, quality=(x**2 + y**2) / squares)


def principal_coordinates(table: np.ndarray, extra: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The places of the rows, the columns and then the `extra` rows; and each axis's inertia.

    The extra rows are supplementary: they are placed by their profiles, and move no axis.
    """
    joint = table / table.sum()
    rows, columns = joint.sum(axis=1), joint.sum(axis=0)
    expected = np.outer(rows, columns)
    _, values, right = np.linalg.svd((joint - expected) / np.sqrt(expected), full_matrices=False)
    kept = values**2 > _NO_INERTIA
    standard = right[kept].T / np.sqrt(columns)[:, None]
    # An axis has no direction of its own. Its furthest column is put on the plus side.
    standard *= np.sign(standard[np.abs(standard).argmax(axis=0), np.arange(kept.sum())])
    placed = [(each / each.sum(axis=1, keepdims=True)) @ standard for each in (table, extra)]
    return np.vstack([placed[0], standard * values[kept], placed[1]]), values[kept] ** 2


def correspondence(run: Run, groups: Grouping | None = None) -> Correspondence:
    """A cell counts the uses of a cluster's words in a theme. Other and Background take no part."""
    base, clustering = base_of(run), run.clustering
    themes = np.array(clustering.ids("doc"), int)
    clusters = np.array(sorted({*clustering.ids("word")} - background_clusters(run)), int)
    places, inertias = np.zeros((2, 0))
    if len(themes) and len(clusters):
        uses = run.matrix.counts @ indicator(np.asarray(clustering.word_labels))[clusters].T
        table = base.crossed(csr_array(indicator(clustering.doc_labels)[themes].T), uses, True)
        rows, columns = table.any(axis=1), table.any(axis=0)
        themes, clusters, table = themes[rows], clusters[columns], table[rows][:, columns]
        extra = base.crossed(groups.table, uses, True)[:, columns] if groups else table[:0]
        levels = np.flatnonzero(extra.any(axis=1))
        if table.size:
            places, inertias = principal_coordinates(table, extra[levels])
    if len(inertias) < 2:
        raise InputError(
            "A correspondence plot needs at least three themes and three word clusters that differ."
        )
    theme_titles, word_titles = cluster_titles(run, "doc"), cluster_titles(run, "word")
    listed = [
        *((THEME, each, theme_titles[each]) for each in themes),
        *((WORD_CLUSTER, each, word_titles[each]) for each in clusters),
        *((GROUP, each, groups.levels[each]) for each in levels if groups),
    ]
    masses = np.concatenate([table.sum(axis=1), table.sum(axis=0), extra[levels].sum(axis=1)])
    points = pd.DataFrame(listed, columns=["kind", "number", "title"])
    return Correspondence(points.assign(mass=masses / table.sum()), places, inertias)
