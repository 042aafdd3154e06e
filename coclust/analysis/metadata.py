"""Clusters, or a word, against a column of the user's table."""

import numpy as np
import pandas as pd

from coclust.analysis.groupings import BLANK, OTHER, Grouping
from coclust.analysis.names import cluster_titles
from coclust.run import Run

CLEAR_RESIDUAL = 2.0  # chance alone passes it in about one cell in twenty
LEAST_EXPECTED = 5


def _against_chance(counts: np.ndarray, groups: Grouping) -> pd.DataFrame:
    """A row for each cell of `counts`, whose columns are the levels."""
    total, rows, columns = counts.sum(), counts.sum(axis=1, keepdims=True), counts.sum(axis=0)
    expected = rows * columns / total
    spread = np.sqrt(expected * (1 - rows / total) * (1 - columns / total))
    residuals = np.divide(counts - expected, spread, out=np.zeros(counts.shape), where=spread > 0)
    return pd.DataFrame(
        {
            "level": groups.levels * len(counts),
            "documents": counts.ravel(),
            "of": np.tile(columns, len(counts)),
            "share": (counts / columns).ravel(),
            "share_elsewhere": ((rows - counts) / np.maximum(total - columns, 1)).ravel(),
            "expected": expected.ravel(),
            "residual": residuals.ravel(),
            "small": expected.ravel() < LEAST_EXPECTED,
        }
    )


def _counts(codes: np.ndarray, rows: int, groups: Grouping) -> np.ndarray:
    width = len(groups.levels)
    return np.bincount(codes * width + groups.codes, minlength=rows * width).reshape(rows, width)


def cross_table(run: Run, groups: Grouping) -> pd.DataFrame:
    """A row for each cluster and level.

    `share` is of the level's documents. `residual` is Haberman's adjusted residual: the excess
    over chance, in standard errors. `small` marks an expected count too low to trust it.
    """
    clusters, codes = np.unique(run.clustering.doc_labels, return_inverse=True)
    table = _against_chance(_counts(codes, len(clusters), groups), groups)
    table.insert(0, "cluster", np.repeat(clusters, len(groups.levels)))
    table.insert(1, "title", table["cluster"].map(cluster_titles(run, "doc")))
    return table


def share_table(chosen: np.ndarray, groups: Grouping) -> pd.DataFrame:
    """As `cross_table`, with a row for each level, for the documents where `chosen` is true."""
    table = _against_chance(_counts((~chosen).astype(int), 2, groups), groups)
    return table.iloc[: len(groups.levels)]


def standouts(crossed: pd.DataFrame) -> pd.DataFrame:
    """For each cluster of a `cross_table`, the level where it is most clearly above chance."""
    # Among many levels, one or another passes the usual bar by chance.
    bar = max(CLEAR_RESIDUAL, np.sqrt(2 * np.log(5 * crossed["level"].nunique())))
    clear = (crossed["residual"] >= bar) & (crossed["documents"] >= LEAST_EXPECTED)
    found = crossed[clear & ~crossed["level"].isin([BLANK, OTHER])]
    return found.sort_values("residual", ascending=False).drop_duplicates("cluster")


def confusion_table(crossed: pd.DataFrame) -> pd.DataFrame:
    """The labelled rows of a `cross_table`, with the classes ordered along the diagonal."""
    known = crossed[crossed["level"] != BLANK]
    homes = known.sort_values("documents", ascending=False, kind="stable").drop_duplicates("level")
    order = {level: place for place, level in enumerate(homes.sort_values("cluster")["level"])}
    placed = known.assign(place=known["level"].map(order)).sort_values(["cluster", "place"])
    return placed.drop(columns="place")
