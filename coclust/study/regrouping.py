"""What every edit of the documents' themes has in common."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from coclust.algorithms.model import OTHER, Clustering, Side
from coclust.analysis.names import cluster_id, cluster_titles
from coclust.corpus.model import CLUSTERED
from coclust.errors import InputError
from coclust.limits import MAX_DOC_CLUSTERS
from coclust.run import Run
from coclust.study.edits.registry import ids_ever_used, live_id, with_themes

_OUTDATING = 0.1  # the share of a theme that may come or go before its sample is another's


def regrouped(run: Run, labels: np.ndarray, **taught: Any) -> Run:
    """`run` with these labels, and with `taught` as new fields of its themes."""
    count = len(np.unique(labels[labels != OTHER]))
    if count > MAX_DOC_CLUSTERS:
        raise InputError(f"That makes {count:,} themes, and the limit is {MAX_DOC_CLUSTERS}.")
    after = replace(
        run,
        settings=run.settings.changed(doc_clusters=max(count, 1)),
        clustering=Clustering(labels.astype(np.int32), run.clustering.word_labels),
        themes=replace(run.themes, **taught),
    )
    return tidied(run, after, run.clustering.doc_labels)


def tidied(run: Run, after: Run, was: np.ndarray) -> Run:
    """Retire the ids that `after` has no trace of, and outdate the samples of changed themes.

    `was` is the earlier label of each of `after`'s documents.
    """
    themes, labels = after.themes, after.clustering.doc_labels
    sides: tuple[Side, ...] = ("doc", "word")
    vanished = {
        (side, each): OTHER
        for side in sides
        for each in sorted(ids_ever_used(run, side) - ids_ever_used(after, side))
    }
    outdated = {
        theme
        for theme in {check.theme for check in themes.checks if check.random}
        if ((was == theme) != (labels == theme)).sum() > _OUTDATING * (was == theme).sum()
    }
    heirs = {each: OTHER for side, each in vanished if side == "doc"}
    return with_themes(
        after,
        retired={**themes.retired, **vanished},
        added_mentions=renamed_mentions(themes.added_mentions, heirs),
        checks=tuple(
            replace(check, random=False) if check.theme in outdated else check
            for check in themes.checks
        ),
    )


def chosen(run: Run, documents: Iterable[int]) -> list[int]:
    """The user's choice of documents, checked, each once."""
    rows = list(documents)
    for row in rows:
        if not isinstance(row, int) or isinstance(row, bool) or not 0 <= row < len(run.corpus.ids):
            raise InputError(
                f"There is no document {row!r}. A document is named by its position in "
                f"documents(), from 0 to {len(run.corpus.ids) - 1}."
            )
        if (status := run.matrix.status[row]) != CLUSTERED:
            raise InputError(f"Document {row} takes no part in the themes: {status}.")
    return list(dict.fromkeys(rows))


def leaf(run: Run, theme: int) -> int:
    """The live id of a theme that can hold documents."""
    theme = live_id(run, "doc", theme)
    if parts := family(run, theme)[1:]:
        raise InputError(
            f"{title(run, theme)} is the sum of its sub-themes. Choose one of those: "
            f"{', '.join(map(str, parts))}."
        )
    return theme


def emptied(run: Run, after: Run) -> list[str]:
    """A line for each theme that has lost its last document."""
    gone = sorted(set(run.clustering.ids("doc")) - set(after.clustering.ids("doc")))
    return [f"{title(run, theme)} has no documents now." for theme in gone]


def tally(run: Run, labels: np.ndarray, most: int = 4) -> str:
    """Such as "D3 Baggage (12); Other (4)", with the themes of `run`."""
    themes, sizes = np.unique(labels, return_counts=True)
    order = np.argsort(-sizes, kind="stable")
    parts = [f"{title(run, int(themes[n]))} ({sizes[n]:,})" for n in order[:most]]
    return "; ".join(parts) + (f"; and {len(order) - most} more" if len(order) > most else "")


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
