"""What all edits have in common: checking what the user named, and setting labels and records."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from coclust.algorithms.model import LOOSE, OTHER, Clustering, Side
from coclust.analysis.coding.judged import as_lists, ids_of, leaves, stored_tables
from coclust.analysis.documents.mentions import drafted_table
from coclust.analysis.names import cluster_id, cluster_titles
from coclust.corpus.model import TAKING_PART
from coclust.errors import InputError
from coclust.limits import MAX_DOC_CLUSTERS, MAX_WORD_CLUSTERS
from coclust.run import Run
from coclust.themes.model import SIDES, Theme, Themes
from coclust.themes.verdicts import inherited

NOUNS = {"doc": "theme", "word": "word cluster"}
_MOST = {"doc": MAX_DOC_CLUSTERS, "word": MAX_WORD_CLUSTERS}
_OUTDATING = 0.1  # the share of a theme that may come or go before its sample is another's


def kept(run: Run, document_ids: np.ndarray) -> Run:
    """A fit's clusters as the user's own. Two people who keep the same fit get the same keys."""
    records = {
        (side, number): Theme(key_in_fit(run.id, side, number))
        for side in SIDES
        for number in run.clustering.ids(side)
    }
    return replace(run, themes=Themes(run.id, records=records, documents=document_ids))


def key_in_fit(run_id: str, side: Side, number: int) -> str:
    return f"{run_id} {cluster_id(side, number)}"


def with_themes(run: Run, **changes: Any) -> Run:
    return replace(run, themes=replace(run.themes, **changes))


def with_record(run: Run, side: Side, number: int, record: Theme) -> Run:
    return with_themes(run, records={**run.themes.records, (side, number): record})


def with_fields(run: Run, side: Side, number: int, **fields: Any) -> Run:
    return with_record(run, side, number, replace(run.themes.of(side, number), **fields))


def with_new(run: Run, side: Side, count: int = 1, **fields: Any) -> tuple[Run, list[int]]:
    """With `count` more records, and their numbers."""
    first = run.themes.next_number(side)
    if (total := len(run.themes.numbers(side)) + count) > _MOST[side]:
        raise InputError(
            f"That makes {total:,}, and there can be at most {_MOST[side]} {NOUNS[side]}s."
        )
    made = list(range(first, first + count))
    added = {(side, each): Theme(secrets.token_hex(8), **fields) for each in made}
    return with_themes(run, records={**run.themes.records, **added}), made


def held_still(run: Run) -> Run:
    """With every theme's suggestions stored, so that no verdict from now on shifts them."""
    stored, table, ids = run.themes.suggested, drafted_table(run), ids_of(run)
    differs = (table != stored_tables(run)[0]).any(axis=0)
    themes = [each for each in leaves(run) if differs[each] or each not in stored.drafted]
    if not themes:
        return run
    return with_themes(run, suggested=stored.written(ids, as_lists(table, ids, themes), {}))


def given_up(run: Run, side: Side, heirs: Mapping[int, int]) -> Run:
    """Each heir but OTHER takes its theme's members, verdicts, name, note and definition."""
    themes, records, labels = run.themes, dict(run.themes.records), labels_of(run, side)
    for number, heir in heirs.items():
        gone = records[side, number]
        records[side, number] = Theme(gone.key, heir=heir, split_from=gone.split_from)
        labels[labels == number] = heir
        if heir != OTHER:
            taker = records[side, heir].beside(gone.name, gone.note)
            if gone.definition:
                own = taker.definition
                taker = replace(
                    taker, definition=own.joined(gone.definition) if own else gone.definition
                )
            records[side, heir] = taker
    if side == "doc":
        verdicts, suggested = inherited(themes.verdicts, heirs), themes.suggested.inherited(heirs)
        run = with_themes(run, verdicts=verdicts, suggested=suggested)
    return relabelled(with_themes(run, records=records), side, labels)


def labels_of(run: Run, side: Side) -> np.ndarray:
    """A copy of the labels. Where a method gave the words none, every word is loose."""
    labels = run.clustering.labels(side)
    return (
        np.full(len(run.matrix.words), LOOSE, np.int32)
        if labels is None
        else labels.astype(np.int32)
    )


def relabelled(run: Run, side: Side, labels: np.ndarray, was: np.ndarray | None = None) -> Run:
    """`run` with these labels. `was` has the earlier ones, if they are not the run's own."""
    held, labels = run.clustering, labels.astype(np.int32)
    count, settings = len(np.unique(labels[labels >= 0])), run.settings
    if side == "doc":
        clustering = Clustering(labels, held.word_labels, centres=held.centres)
        settings = settings.changed(doc_clusters=max(count, 1))
        run = _with_samples_outdated(run, held.doc_labels if was is None else was, labels)
    else:
        clustering = Clustering(held.doc_labels, labels, centres=held.centres)
        if count != len(held.ids("word")) and "word_clusters" in settings.parameters:
            settings = settings.changed(word_clusters=count or None)
    return _without_traceless(replace(run, settings=settings, clustering=clustering), side)


def _with_samples_outdated(run: Run, was: np.ndarray, labels: np.ndarray) -> Run:
    verdicts = run.themes.verdicts
    outdated = {
        theme
        for theme in {each.theme for each in verdicts if each.random}
        if ((was == theme) != (labels == theme)).sum() > _OUTDATING * (was == theme).sum()
    }
    if not outdated:
        return run
    marked = (each._replace(random=False) if each.theme in outdated else each for each in verdicts)
    return with_themes(run, verdicts=tuple(marked))


def _without_traceless(run: Run, side: Side) -> Run:
    """Give up those that have no member, not even an absent one, and nothing of the user's."""
    themes = run.themes
    absent = themes.absent.documents if side == "doc" else themes.absent.words
    alive = {*run.clustering.ids(side), *(themes.successor(side, n) for n in {*absent.values()})}
    if side == "doc":
        alive.update(themes.parents, themes.parents.values())
        alive.update(each.theme for each in themes.verdicts if each.speaks)
        alive.update(theme for theme, ids in themes.suggested.learnt.items() if len(ids))
    for number in themes.numbers(side):
        if number not in alive and not themes.of(side, number).is_named:
            run = with_fields(run, side, number, heir=OTHER)
    return run


def live_number(run: Run, side: Side, cluster: int) -> int:
    """The number under which `cluster` lives today: its own, or that of what it was merged into."""
    if isinstance(cluster, bool) or not hasattr(cluster, "__index__"):
        raise InputError(f"A {NOUNS[side]} is named by its number, not by {cluster!r}.")
    themes = run.themes
    living = sorted({*themes.numbers(side), *run.clustering.ids(side)})
    if (found := themes.successor(side, int(cluster))) in living:
        return found
    gone = "was dissolved" if (side, int(cluster)) in themes.records else "does not exist"
    raise InputError(
        f"{NOUNS[side].capitalize()} {cluster_id(side, int(cluster))} {gone}. "
        f"The numbers are: {', '.join(map(str, living)) or 'none'}."
    )


def leaf(run: Run, theme: int) -> int:
    """The live number of a theme that can hold documents."""
    theme = live_number(run, "doc", theme)
    if parts := run.themes.sub_themes(theme):
        raise InputError(
            f"{title(run, theme)} is the sum of its sub-themes. Choose one of those: "
            f"{', '.join(map(str, parts))}."
        )
    return theme


def chosen(run: Run, documents: Iterable[int]) -> list[int]:
    """The user's choice of documents, each once. They must take part in the themes."""
    rows = checked_rows(run, documents)
    for row in rows:
        if (status := run.matrix.status[row]) not in TAKING_PART:
            raise InputError(f"Document {row} takes no part in the themes: {status}.")
    return rows


def checked_rows(run: Run, documents: Iterable[int]) -> list[int]:
    rows = list(documents)
    for row in rows:
        if not isinstance(row, int) or isinstance(row, bool) or not 0 <= row < len(run.corpus.ids):
            raise InputError(
                f"There is no document {row!r}. A document is named by its position in "
                f"documents(), from 0 to {len(run.corpus.ids) - 1}."
            )
    return list(dict.fromkeys(rows))


def title(run: Run, number: int, side: Side = "doc") -> str:
    """For the history; a parent or a theme without documents has one too."""
    if name := run.themes.of(side, number).name:
        return f"{cluster_id(side, number)} {name}"
    return cluster_titles(run, side).get(number, cluster_id(side, number))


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
