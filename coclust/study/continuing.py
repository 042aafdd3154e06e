"""Kept themes under another corpus or other settings: the same ids, and few documents moved."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from coclust.algorithms.model import OTHER, Clustering
from coclust.analysis.names import cluster_titles
from coclust.analysis.new_documents import assign_documents
from coclust.corpus.model import NO_KEPT_WORDS, Corpus
from coclust.messages import counted
from coclust.pipeline import new_run, prepared
from coclust.progress import OnStep, ignore_step
from coclust.run import Run
from coclust.settings import Settings
from coclust.study.carrying import GONE, carried, contents, matched_rows
from coclust.study.continuing_words import with_words_of
from coclust.study.edits.word_clusters import with_word_clusters
from coclust.study.recounting import recounted
from coclust.study.regrouping import emptied, regrouped, tidied
from coclust.study.resettling import resettled, with_other

_UNKNOWN = -2


def continued(
    run: Run, corpus: Corpus, settings: Settings, on_step: OnStep = ignore_step
) -> tuple[Run, str]:
    """The user's themes on `corpus` under `settings`, and what happened, for the history."""
    rows = matched_rows(run.corpus, corpus)
    same_reading = (settings.text, settings.features) == (run.settings.text, run.settings.features)
    if same_reading and corpus.digest == run.corpus.digest:
        after = replace(run, corpus=corpus, settings=settings)
    else:
        after = _transferred(run, corpus, settings, rows, on_step)
        if not same_reading:
            after = resettled(run, after, rows, on_step)
        after = with_words_of(run, after)
    earlier = np.full(len(corpus.ids) + 1, _UNKNOWN)
    earlier[rows[run.matrix.rows]] = run.clustering.doc_labels
    earlier = earlier[after.matrix.rows]
    after = tidied(run, with_other(run, after, earlier == _UNKNOWN), earlier)
    said = _changes(run, after, earlier, rows)

    was, wanted = run.settings.parameters, settings.parameters
    after = regrouped(after, after.clustering.doc_labels)
    if wanted["doc_clusters"] != was["doc_clusters"]:
        after, lines = recounted(after, wanted["doc_clusters"], on_step)
        said += lines
    if wanted.get("word_clusters") != was.get("word_clusters") and "word_clusters" in wanted:
        after, line = with_word_clusters(after, wanted["word_clusters"])
        said.append(line)
    return after, " ".join(filter(None, said)) or "No document moved."


def unthemed(corpus: Corpus, settings: Settings, on_step: OnStep = ignore_step) -> Run:
    """The start for a user who defines every theme: each document is in Other."""
    matrix, features = prepared(corpus, settings, on_step)
    labels = np.full(len(matrix.rows), OTHER, np.int32)
    return new_run(corpus, matrix, features, settings, Clustering(labels))


def _transferred(
    run: Run, corpus: Corpus, settings: Settings, rows: np.ndarray, on_step: OnStep
) -> Run:
    """Known documents keep their themes. New and rewritten ones are placed as `run` would."""
    matrix, features = prepared(corpus, settings, on_step)
    themes = carried(run.themes, rows)
    known = np.full(len(corpus.ids) + 1, _UNKNOWN)  # GONE writes to the last place
    known[list(themes.set_aside)] = list(themes.set_aside.values())
    known[rows[run.matrix.rows]] = run.clustering.doc_labels
    known = known[:-1]

    before, after = contents(run.corpus), contents(corpus)
    rewritten = np.array(
        [old for old, new in enumerate(rows.tolist()) if new != GONE and before[old] != after[new]],
        int,
    )
    rewritten = rewritten[np.isin(rows[rewritten], matrix.rows)]
    now = _assigned(run, corpus, rows[rewritten])
    changed = now != _assigned(run, run.corpus, rewritten)
    changed &= ~np.isin(rows[rewritten], list(themes.removed_mentions))
    known[rows[rewritten[changed]]] = now[changed]
    fresh = matrix.rows[known[matrix.rows] == _UNKNOWN]
    known[fresh] = _assigned(run, corpus, fresh)
    known[list(themes.placed)] = list(themes.placed.values())

    aside = np.setdiff1d(np.flatnonzero(known != _UNKNOWN), matrix.rows)
    themes = replace(
        themes, set_aside=dict(zip(aside.tolist(), known[aside].tolist(), strict=True))
    )
    clustering = Clustering(known[matrix.rows].astype(np.int32))
    moved = new_run(corpus, matrix, features, settings, clustering, run.seconds)
    return replace(moved, themes=themes, release=run.release)


def _assigned(run: Run, corpus: Corpus, rows: np.ndarray) -> np.ndarray:
    """Where `run` puts some documents of `corpus`."""
    if not len(rows) or not run.clustering.ids("doc"):
        return np.full(len(rows), OTHER)
    if corpus.texts is None:
        found = assign_documents(run, corpus).iloc[rows]
    else:
        some = replace(
            corpus,
            table=corpus.table.iloc[rows],
            texts=_picked(corpus.texts, rows),
            ids=_picked(corpus.ids, rows),
            labels=None,
            left_out=("",) * len(rows),
        )
        found = assign_documents(run, some)
    return found["cluster"].fillna(OTHER).to_numpy(int)


def _picked(values: Sequence[str], rows: np.ndarray) -> tuple[str, ...]:
    return tuple(values[row] for row in rows)


def _changes(run: Run, after: Run, was: np.ndarray, rows: np.ndarray) -> list[str]:
    labels = after.clustering.doc_labels
    joined = int((was == _UNKNOWN).sum())
    moved = int((was != labels).sum()) - joined
    said = [f"{counted(moved, 'document')} moved."] if moved else []
    if joined:
        said.append(
            f"{counted(joined, 'document')} joined{'' if moved else ', and no other moved'}."
        )
    idle = rows[np.flatnonzero([status == NO_KEPT_WORDS for status in run.matrix.status])]
    if (woken := int(np.isin(idle, after.matrix.rows).sum())) and woken < joined:
        said.append(f"Of those, {woken:,} had been left out for their rare words.")
    if left := len(run.matrix.rows) - len(labels) + joined:
        said.append(f"{counted(left, 'document')} dropped out.")
    if lost := len(run.themes.placed) - len(after.themes.placed):
        said.append(f"No longer in the file: {counted(lost, 'document')} that you placed.")
    said += emptied(run, after)
    for cluster in sorted(set(run.clustering.ids("word")) - set(after.clustering.ids("word"))):
        said.append(f"{cluster_titles(run, 'word')[cluster]} has no words now.")
    return said
