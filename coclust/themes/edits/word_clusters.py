"""Edits of whole word clusters."""

from dataclasses import replace

import numpy as np

from coclust.algorithms.cluster_numbers import check_counts
from coclust.algorithms.model import LOOSE
from coclust.algorithms.sibcc.workers import Workers
from coclust.algorithms.word_clusters.method import (
    place_words,
    split_words,
    usual_count,
    word_clusters,
)
from coclust.algorithms.word_clusters.specificity import LINES
from coclust.analysis.words.clusters import (
    background_clusters,
    background_level,
    nearest_clusters,
    of_general_words,
)
from coclust.analysis.words.ranks import usage_of, word_specificity
from coclust.errors import InputError
from coclust.messages import counted, listed
from coclust.progress import ignore_step
from coclust.run import Run
from coclust.themes.edits.labels import (
    given_up,
    labels_of,
    live_number,
    relabelled,
    title,
    with_new,
)


def merge_word_clusters(run: Run, cluster: int, other_clusters: list[int]) -> tuple[Run, str]:
    """`cluster` takes the others' words, names and notes."""
    cluster = live_number(run, "word", cluster)
    gone = sorted({live_number(run, "word", other) for other in other_clusters} - {cluster})
    if not gone:
        raise InputError("Choose at least two different word clusters to merge.")
    titles = " and ".join(title(run, each, "word") for each in gone)
    said = f"Merged {titles} into {title(run, cluster, 'word')}."
    return given_up(run, "word", dict.fromkeys(gone, cluster)), said


def split_word_cluster(run: Run, cluster: int, parts: int = 2) -> tuple[Run, str]:
    """The part that is used most keeps the number and the name."""
    cluster, labels = live_number(run, "word", cluster), labels_of(run, "word")
    columns, whole = np.flatnonzero(labels == cluster), title(run, cluster, "word")
    if not isinstance(parts, int) or parts < 2:
        raise InputError(f"A word cluster splits into 2 parts or more, not {parts!r}.")
    if parts > len(columns):
        raise InputError(f"{whole} has {counted(len(columns), 'word')}: too few for {parts} parts.")
    run, made = with_new(run, "word", parts - 1, split_from=cluster)
    ids = [cluster, *made]
    labels[columns] = np.array(ids)[
        split_words(run.features, run.clustering.doc_labels, columns, parts)
    ]
    after = relabelled(run, "word", labels)
    return after, f"Split {whole} into {' and '.join(title(after, each, 'word') for each in ids)}."


def dissolve_word_cluster(run: Run, cluster: int) -> tuple[Run, str]:
    """Its words go to the clusters where they are firm, or else become loose."""
    cluster, labels = live_number(run, "word", cluster), labels_of(run, "word")
    members = labels == cluster
    labels = place_words(run.features, run.clustering.doc_labels, labels, members)
    loose = np.count_nonzero(labels[members] == LOOSE)
    said = (
        f"Dissolved {title(run, cluster, 'word')}: {counted(members.sum() - loose, 'word')} "
        f"went to other clusters, and {loose:,} became loose."
    )
    return relabelled(given_up(run, "word", {cluster: LOOSE}), "word", labels), said


def set_background(run: Run, level: int) -> tuple[Run, str]:
    """Only the words between the old line and the new one move, so other corrections stay."""
    if isinstance(level, bool) or level not in list(LINES):
        raise InputError(f"Background's level is from 1 to {len(LINES)}, not {level!r}.")
    labels, scores, homes = labels_of(run, "word"), word_specificity(run), of_general_words(run)
    old, new = LINES[background_level(run)] if homes else -np.inf, LINES[level]
    inside = np.isin(labels, homes)
    moving = ((scores < old) == inside) & ((scores < new) != inside)
    if not moving.any():
        raise InputError("No word lies between that level and this, so nothing was changed.")
    if new > old:
        run, homes = (run, homes) if homes else with_new(run, "word")
        labels[moving] = homes[0]
    else:
        labels = place_words(run.features, run.clustering.doc_labels, labels, moving, new)
    commonest = np.argsort(-usage_of(run).documents * moving, kind="stable")[: moving.sum()]
    words = listed([run.matrix.words[column] for column in commonest], 8)
    said = f"Moved {'into' if new > old else 'out of'} Background: {words}."
    return relabelled(run, "word", labels), said


def with_word_clusters(run: Run, count: int | None) -> tuple[Run, str]:
    """Merge the likest clusters, or split the largest, until there are `count`.

    None is the automatic number. A run without word clusters gets them afresh.
    """
    check_counts(run.features, 1, count)
    wanted, settings = count or usual_count(run.features, run.clustering.doc_labels), run.settings
    if "word_clusters" in settings.parameters:
        settings = settings.changed(word_clusters=count)
    said = []
    if not run.clustering.ids("word"):
        with Workers(run.settings.seed, ignore_step) as workers:
            found = word_clusters(run.features, run.clustering.doc_labels, count, workers, True)
        run, made = with_new(run, "word", int(found.max()) + 1)
        run = relabelled(run, "word", np.array([*made, LOOSE])[found])
        return replace(run, settings=settings), f"Found {counted(found.max() + 1, 'word cluster')}."
    while (change := _towards(run, wanted)) is not None:
        run = change[0]
        said.append(change[1])
    if len(said) > 2:
        said = [f"Went to {counted(len(run.clustering.ids('word')), 'word cluster')}."]
    return replace(run, settings=settings), " ".join(said)


def _towards(run: Run, wanted: int) -> tuple[Run, str] | None:
    """One merge or split. Background takes part only if nothing else can."""
    ids, labels = np.array(run.clustering.ids("word")), labels_of(run, "word")
    if len(ids) == wanted:
        return None
    last_resort = np.isin(ids, list(background_clusters(run)))
    uses = np.bincount(labels + 1, usage_of(run).documents)[ids + 1]
    if len(ids) < wanted:
        divisible = np.bincount(labels + 1)[ids + 1] > 1
        largest = np.lexsort((uses, ~last_resort, divisible))[-1]
        return split_word_cluster(run, int(ids[largest])) if divisible[largest] else None
    likeness = nearest_clusters(run).to_numpy() - 2 * (last_resort | last_resort[:, None])
    named = np.array([run.themes.of("word", each).is_named for each in ids.tolist()])
    likeness = likeness - 4 * (named & named[:, None])
    np.fill_diagonal(likeness, -np.inf)
    slots = divmod(int(likeness.argmax()), len(ids))
    if named[list(slots)].all():
        return None
    pair = sorted(slots, key=lambda slot: (not named[slot], -uses[slot]))
    return merge_word_clusters(run, int(ids[pair[0]]), [int(ids[pair[1]])])
