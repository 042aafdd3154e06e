"""What every edit of the documents' themes has in common."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from coclust.algorithms.model import OTHER, Clustering
from coclust.analysis.names import cluster_id, cluster_titles
from coclust.errors import InputError
from coclust.limits import MAX_DOC_CLUSTERS
from coclust.run import Run

_OUTDATING = 0.1  # the share of a theme that may come or go before its sample is another's


def regrouped(run: Run, labels: np.ndarray, **taught: Any) -> Run:
    """`run` with these labels, and with `taught` as new fields of its themes."""
    themes = replace(run.themes, **taught)
    count = len(np.unique(labels[labels != OTHER]))
    if count > MAX_DOC_CLUSTERS:
        raise InputError(f"That makes {count:,} themes, and the limit is {MAX_DOC_CLUSTERS}.")
    before = run.clustering.doc_labels
    sampled = {check.theme for check in themes.checks if check.random}
    outdated = {
        theme
        for theme in sampled
        if ((before == theme) != (labels == theme)).sum() > _OUTDATING * (before == theme).sum()
    }
    if "checks" not in taught:  # a verdict moves its document, and leaves the rest as sampled
        checks = (replace(c, random=False) if c.theme in outdated else c for c in themes.checks)
        themes = replace(themes, checks=tuple(checks))
    return replace(
        run,
        settings=run.settings.changed(doc_clusters=max(count, 1)),
        clustering=Clustering(labels.astype(np.int32), run.clustering.word_labels),
        themes=themes,
    )


def places(run: Run, rows: Iterable[int]) -> np.ndarray:
    """The matrix row of each corpus row, or −1 for a document that takes no part."""
    place_of_row = np.full(len(run.corpus.ids), -1)
    place_of_row[run.matrix.rows] = np.arange(len(run.matrix.rows))
    return place_of_row[np.fromiter(rows, int)]


def is_placed(run: Run) -> np.ndarray:
    """For each matrix row, whether the user placed it."""
    return np.isin(run.matrix.rows, list(run.themes.placed))


def family(run: Run, theme: int) -> list[int]:
    """The theme and its sub-themes."""
    return [theme, *(each for each, parent in run.themes.parents.items() if parent == theme)]


def title(run: Run, theme: int) -> str:
    """For the history; a parent or a theme without documents has one too."""
    written = run.annotations.get(("doc", theme))
    if written and written.name:
        return f"{cluster_id('doc', theme)} {written.name}"
    return cluster_titles(run, "doc").get(theme, cluster_id("doc", theme))


def renamed_mentions(
    mentions: Mapping[int, tuple[int, ...]], heirs: Mapping[int, int]
) -> dict[int, tuple[int, ...]]:
    """`mentions` with each theme's heir in its place. An heir of OTHER drops the mention."""
    renamed = {
        row: tuple(sorted({heirs.get(theme, theme) for theme in themes} - {OTHER}))
        for row, themes in mentions.items()
    }
    return {row: themes for row, themes in renamed.items() if themes}
