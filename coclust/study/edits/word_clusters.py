"""Edits of whole word clusters."""

from dataclasses import replace

import numpy as np

from coclust.algorithms.cluster_numbers import resolve_word_clusters
from coclust.algorithms.model import LOOSE
from coclust.algorithms.sibcc.workers import Workers
from coclust.algorithms.word_clusters.method import place_words, split_words, word_clusters
from coclust.analysis.words.clusters import background_clusters, nearest_clusters
from coclust.analysis.words.ranks import usage_of
from coclust.errors import InputError
from coclust.messages import counted
from coclust.progress import ignore_step
from coclust.run import Run
from coclust.study.edits.registry import edit, live_id, new_ids
from coclust.study.rewording import labels_of, reworded, word_title


@edit
def merge_word_clusters(run: Run, cluster: int, other_clusters: list[int]) -> tuple[Run, str]:
    """`cluster` takes the others' words, names and notes."""
    cluster, labels = live_id(run, "word", cluster), labels_of(run)
    gone = sorted({live_id(run, "word", other) for other in other_clusters} - {cluster})
    if not gone:
        raise InputError("Choose at least two different word clusters to merge.")
    labels[np.isin(labels, gone)] = cluster
    titles = " and ".join(word_title(run, each) for each in gone)
    said = f"Merged {titles} into {word_title(run, cluster)}."
    return reworded(run, labels, dict.fromkeys(gone, cluster)), said


@edit
def split_word_cluster(run: Run, cluster: int, parts: int = 2) -> tuple[Run, str]:
    """The part that is used most keeps the id and the name."""
    cluster, labels = live_id(run, "word", cluster), labels_of(run)
    columns, title = np.flatnonzero(labels == cluster), word_title(run, cluster)
    if not isinstance(parts, int) or parts < 2:
        raise InputError(f"A word cluster splits into 2 parts or more, not {parts!r}.")
    if parts > len(columns):
        raise InputError(f"{title} has {counted(len(columns), 'word')}: too few for {parts} parts.")
    ids = [cluster, *new_ids(run, "word", parts - 1)]
    labels[columns] = np.array(ids)[
        split_words(run.features, run.clustering.doc_labels, columns, parts)
    ]
    after = reworded(run, labels)
    return after, f"Split {title} into {' and '.join(word_title(after, each) for each in ids)}."


@edit
def dissolve_word_cluster(run: Run, cluster: int) -> tuple[Run, str]:
    """Its words go to the clusters where they are firm, or else become loose."""
    cluster, labels = live_id(run, "word", cluster), labels_of(run)
    members = labels == cluster
    labels = place_words(run.features, run.clustering.doc_labels, labels, members)
    loose = np.count_nonzero(labels[members] == LOOSE)
    said = (
        f"Dissolved {word_title(run, cluster)}: {counted(members.sum() - loose, 'word')} "
        f"went to other clusters, and {loose:,} became loose."
    )
    return reworded(run, labels, {cluster: LOOSE}), said


def with_word_clusters(run: Run, count: int | None) -> tuple[Run, str]:
    """Merge the likest clusters, or split the largest, until there are `count`.

    None is the automatic number. A run without word clusters gets them afresh.
    """
    themes = max(len(run.clustering.ids("doc")), 1)
    wanted, settings = resolve_word_clusters(run.features, themes, count), run.settings
    if "word_clusters" in settings.parameters:
        settings = settings.changed(word_clusters=count)
    said = []
    if not run.clustering.ids("word"):
        with Workers(run.settings.seed, ignore_step) as workers:
            found = word_clusters(run.features, run.clustering.doc_labels, wanted, workers, True)
        ids = np.array([*new_ids(run, "word", wanted), LOOSE])
        run = reworded(run, ids[found])
        return replace(run, settings=settings), f"Found {counted(found.max() + 1, 'word cluster')}."
    while (change := _towards(run, wanted)) is not None:
        run = change[0]
        said.append(change[1])
    if len(said) > 2:
        said = [f"Went to {counted(len(run.clustering.ids('word')), 'word cluster')}."]
    return replace(run, settings=settings), " ".join(said)


def _towards(run: Run, wanted: int) -> tuple[Run, str] | None:
    """One merge or split. Background takes part only if nothing else can."""
    ids, labels = np.array(run.clustering.ids("word")), labels_of(run)
    if len(ids) == wanted:
        return None
    last_resort = np.isin(ids, list(background_clusters(run)))
    uses = np.bincount(labels + 1, usage_of(run).documents)[ids + 1]
    if len(ids) < wanted:
        divisible = np.bincount(labels + 1)[ids + 1] > 1
        largest = np.lexsort((uses, ~last_resort, divisible))[-1]
        return split_word_cluster(run, int(ids[largest])) if divisible[largest] else None
    likeness = nearest_clusters(run).to_numpy() - 2 * (last_resort | last_resort[:, None])
    np.fill_diagonal(likeness, -np.inf)
    pair = sorted(divmod(int(likeness.argmax()), len(ids)), key=lambda slot: -uses[slot])
    return merge_word_clusters(run, int(ids[pair[0]]), [int(ids[pair[1]])])
