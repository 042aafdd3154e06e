"""Kept themes under another corpus or other settings: the same ids, and few documents moved."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.assign import reassigned
from coclust.algorithms.model import OTHER, Clustering, OnStep, Step, ignore_step
from coclust.algorithms.sibcc.weights import document_masses, with_masses
from coclust.analysis.names import cluster_titles
from coclust.analysis.new_documents import assign_documents
from coclust.analysis.taught import places
from coclust.corpus.model import Corpus, TermMatrix
from coclust.messages import counted
from coclust.pipeline import prepared, recorded
from coclust.run import Run
from coclust.settings import Settings
from coclust.study.carrying import GONE, carried, contents, matched_rows
from coclust.study.continuing_words import with_words_of
from coclust.study.edits.word_clusters import with_word_clusters
from coclust.study.recounting import CONTINUING, recounted
from coclust.study.regrouping import emptied, regrouped, tidied

_UNKNOWN = -2


def continued(
    run: Run, corpus: Corpus, settings: Settings, on_step: OnStep = ignore_step
) -> tuple[Run, str]:
    """The user's themes on `corpus` under `settings`, and what happened, for the history."""
    rows = matched_rows(run.corpus, corpus)
    same_reading = (settings.text, settings.features) == (run.settings.text, run.settings.features)
    if same_reading and corpus.digest == run.corpus.digest:
        after = replace(run, corpus=corpus, settings=settings)
        said = []
    else:
        after = _transferred(run, corpus, settings, rows, on_step)
        if not same_reading:
            after = _resettled(run, after, rows, on_step)
        after = with_words_of(run, after)
        earlier = np.full(len(corpus.ids) + 1, _UNKNOWN)
        earlier[rows[run.matrix.rows]] = run.clustering.doc_labels
        after = tidied(run, after, earlier[after.matrix.rows])
        said = _changes(run, after, earlier[after.matrix.rows])

    was, wanted = run.settings.parameters, settings.parameters
    after = regrouped(after, after.clustering.doc_labels)
    if wanted["doc_clusters"] != was["doc_clusters"]:
        after, lines = recounted(after, wanted["doc_clusters"], on_step)
        said += lines
    count = wanted.get("word_clusters")
    if count and count != was.get("word_clusters"):
        after, line = with_word_clusters(after, count)
        said.append(line)
    return after, " ".join(said) or "No document moved."


def unthemed(corpus: Corpus, settings: Settings, on_step: OnStep = ignore_step) -> Run:
    """The start for a user who defines every theme: each document is in Other."""
    matrix, features = prepared(corpus, settings, on_step)
    labels = np.full(len(matrix.rows), OTHER, np.int32)
    return Run(corpus, matrix, features, recorded(settings, features), Clustering(labels), 0.0)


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
    changed = (now != _assigned(run, run.corpus, rewritten)) & (now != _UNKNOWN)
    known[rows[rewritten[changed]]] = now[changed]
    fresh = matrix.rows[known[matrix.rows] == _UNKNOWN]
    known[fresh] = np.maximum(_assigned(run, corpus, fresh), OTHER)
    known[list(themes.placed)] = list(themes.placed.values())

    aside = np.setdiff1d(np.flatnonzero(known != _UNKNOWN), matrix.rows)
    themes = replace(
        themes, set_aside=dict(zip(aside.tolist(), known[aside].tolist(), strict=True))
    )
    clustering = Clustering(known[matrix.rows].astype(np.int32))
    return Run(
        corpus, matrix, features, recorded(settings, features), clustering, run.seconds, themes
    )


def _assigned(run: Run, corpus: Corpus, rows: np.ndarray) -> np.ndarray:
    """Where `run` puts some documents of `corpus`; unknown for one without a word that it knows."""
    if not len(rows) or not run.clustering.ids("doc"):
        return np.full(len(rows), _UNKNOWN)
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


def _resettled(run: Run, after: Run, rows: np.ndarray, on_step: OnStep) -> Run:
    """Move a document only if the change is what turned it from its theme to another."""
    if not (run.clustering.ids("doc") and after.clustering.ids("doc")):
        return after
    new = places(after, np.maximum(rows[run.matrix.rows], 0))
    old = np.flatnonzero((rows[run.matrix.rows] != GONE) & (new >= 0))
    new = new[old]
    labels = after.clustering.doc_labels.copy()
    spoken_for = [*after.themes.placed, *after.themes.removed_mentions]
    free = ~np.isin(after.matrix.rows[new], spoken_for)
    if run.settings.features == after.settings.features:
        free &= _counted_differently(run.matrix, after.matrix, old, new)
    if not free.any():
        return after
    moving = new[free & (_settled(run, on_step)[old] == labels[new])]
    labels[moving] = _settled(after, on_step)[moving]
    for theme in set(after.clustering.ids("doc")) - set(labels.tolist()):
        labels[after.clustering.doc_labels == theme] = theme  # no setting empties a theme
    return replace(after, clustering=Clustering(labels))


def _settled(run: Run, on_step: OnStep) -> np.ndarray:
    """Where sIBCC's last passes would take every document from here."""
    ids, labels = np.array(run.clustering.ids("doc")), run.clustering.doc_labels
    joint = with_masses(run.features.joint, document_masses(run.features.word_joint))
    compact = np.where(labels == OTHER, OTHER, np.searchsorted(ids, labels))
    return ids[reassigned(joint, compact, lambda: on_step(Step(CONTINUING, 0.0)))]


def _counted_differently(
    a: TermMatrix, b: TermMatrix, in_a: np.ndarray, in_b: np.ndarray
) -> np.ndarray:
    lost = len(b.terms)  # one more column, for the terms that only `a` has
    columns = np.array([b.column_of_term.get(term, lost) for term in a.terms])
    before, after = a.counts[in_a], b.counts[in_b]
    shape = (len(in_a), lost + 1)
    before = csr_array((before.data, columns[before.indices], before.indptr), shape=shape)
    after = csr_array((after.data, after.indices, after.indptr), shape=shape)
    return abs(before - after).sum(axis=1) > 0


def _changes(run: Run, after: Run, was: np.ndarray) -> list[str]:
    labels = after.clustering.doc_labels
    joined = int((was == _UNKNOWN).sum())
    moved = int((was != labels).sum()) - joined
    said = [f"{counted(moved, 'document')} moved." if moved else "No document moved."]
    if joined:
        said.append(f"{counted(joined, 'document')} joined.")
    if left := len(run.matrix.rows) - len(labels) + joined:
        said.append(f"{counted(left, 'document')} dropped out.")
    if lost := len(run.themes.placed) - len(after.themes.placed):
        said.append(f"No longer in the file: {counted(lost, 'document')} that you placed.")
    said += emptied(run, after)
    for cluster in sorted(set(run.clustering.ids("word")) - set(after.clustering.ids("word"))):
        said.append(f"{cluster_titles(run, 'word')[cluster]} has no words now.")
    return said
