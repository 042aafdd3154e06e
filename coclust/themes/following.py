"""Kept themes under another corpus or other settings: the same themes, and few documents moved."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from coclust.algorithms.model import LOOSE, OTHER, Clustering, Side
from coclust.algorithms.word_clusters.method import place_words
from coclust.analysis.coding.judged import as_lists, learnt_themes, leaves
from coclust.analysis.names import cluster_titles
from coclust.analysis.new_documents import Assigned, assigned_to
from coclust.corpus.model import NO_KEPT_WORDS, NOTHING_TO_SAY, Corpus
from coclust.corpus.text.contacts import without_contacts
from coclust.corpus.text_settings import WORDINGS
from coclust.features.meaning.download import MULTILINGUAL_MODEL
from coclust.messages import counted
from coclust.pipeline import new_run, prepared
from coclust.progress import OnStep, ignore_step
from coclust.run import Run
from coclust.settings import Settings
from coclust.themes.document_ids import GONE, contents, with_ids_of
from coclust.themes.edits.count import recounted
from coclust.themes.edits.labels import (
    emptied,
    relabelled,
    with_themes,
)
from coclust.themes.edits.word_clusters import with_word_clusters
from coclust.themes.model import rows_of
from coclust.themes.settling import resettled, with_other
from coclust.themes.suggested import Suggested

_UNKNOWN = -2


def continued(
    run: Run,
    corpus: Corpus,
    ids: np.ndarray,
    settings: Settings,
    on_step: OnStep = ignore_step,
) -> tuple[Run, str]:
    """The themes under `settings` on `corpus`, whose documents have `ids`; and what happened."""
    run = replace(run, themes=with_ids_of(run.themes, run.corpus, corpus, ids))
    rows = rows_of(run.themes.documents, ids)
    but_for_tone = replace(settings.features, tone=run.settings.features.tone)
    same_reading = (settings.text, but_for_tone) == (run.settings.text, run.settings.features)
    same_rows = corpus.digest == run.corpus.digest and (rows == np.arange(len(rows))).all()
    if same_reading and same_rows and settings.features == but_for_tone:
        after = replace(run, corpus=corpus, settings=settings)
    else:
        after = _transferred(run, corpus, ids, settings, on_step)
        if not same_reading:
            after = resettled(run, after, rows)
        after = _with_words_of(run, after)
    earlier = np.full(len(corpus.ids) + 1, _UNKNOWN)
    earlier[rows[run.matrix.rows]] = run.clustering.doc_labels
    earlier = earlier[after.matrix.rows]
    after = with_other(run, after, earlier == _UNKNOWN)
    after = relabelled(after, "doc", after.clustering.doc_labels, earlier)
    said = _changes(run, after, earlier, rows)
    was, wanted = run.settings.parameters, settings.parameters
    if wanted["doc_clusters"] not in (was["doc_clusters"], None):
        after, lines = recounted(after, wanted["doc_clusters"], on_step)
        said += lines
    if wanted.get("word_clusters") != was.get("word_clusters") and "word_clusters" in wanted:
        after, line = with_word_clusters(after, wanted["word_clusters"])
        said.append(line)
    return after, " ".join(filter(None, said)) or "No document moved."


def suggestions(run: Run, side: Side) -> dict[Any, int]:
    """The label of every document, by its id, or of every word, by its term; absent ones too."""
    themes, labels = run.themes, run.clustering.labels(side)
    absent: Any = themes.absent.documents if side == "doc" else themes.absent.words
    now = {each: themes.successor(side, each) for each in {*absent.values()}}
    # One whose theme was dissolved, or divided into sub-themes, is placed anew when it is back.
    parents = {*themes.parents.values()} if side == "doc" else ()
    usable = {
        old for old, new in now.items() if (old == OTHER or new != OTHER) and new not in parents
    }
    found = {item: now[label] for item, label in absent.items() if label in usable}
    if labels is not None:
        found.update(zip(items_of(run, side), labels.tolist(), strict=True))
    return found


def items_of(run: Run, side: Side) -> Sequence[Any]:
    return run.themes.ids_of(run.matrix.rows) if side == "doc" else run.matrix.terms


def with_absent(run: Run, side: Side, labels: dict[Any, int]) -> Run:
    """`run` remembers those of `labels` that take no part in it."""
    present = set(items_of(run, side))
    absent: Any = {item: label for item, label in labels.items() if item not in present}
    field = "documents" if side == "doc" else "words"
    return with_themes(run, absent=replace(run.themes.absent, **{field: absent}))


def unthemed(corpus: Corpus, settings: Settings, on_step: OnStep = ignore_step) -> Run:
    """The start for a user who defines every theme: each document is in Other."""
    matrix, features = prepared(corpus, settings, on_step)
    labels = np.full(len(matrix.rows), OTHER, np.int32)
    return new_run(corpus, matrix, features, settings, Clustering(labels))


def _transferred(
    run: Run, corpus: Corpus, ids: np.ndarray, settings: Settings, on_step: OnStep
) -> Run:
    """Known documents keep their themes. New and rewritten ones are placed as `run` would."""
    matrix, features = prepared(corpus, _with_model_of(run, settings), on_step)
    themes, rows = replace(run.themes, documents=ids), rows_of(run.themes.documents, ids)
    labels = suggestions(run, "doc")
    known = np.array([labels.get(each, _UNKNOWN) for each in ids.tolist()])
    before, after = contents(run.corpus), contents(corpus)
    rewritten = np.array(
        [
            old
            for old, new in enumerate(rows.tolist())
            if new != GONE and _differ(before[old], after[new])
        ],
        int,
    )
    rewritten = rewritten[np.isin(rows[rewritten], matrix.rows)]
    now = assigned(run, corpus, rows[rewritten])
    changed = now != assigned(run, run.corpus, rewritten)
    changed &= ~np.isin(rows[rewritten], list(filter(themes.denied, themes.by_row)))
    known[rows[rewritten[changed]]] = now[changed]
    # A wording that the user has added or taken back moves its documents.
    was_silent, is_silent = (
        np.array(each.status) == NOTHING_TO_SAY for each in (run.matrix, matrix)
    )
    here = np.flatnonzero(rows != GONE)
    known[rows[here[was_silent[here] != is_silent[rows[here]]]]] = _UNKNOWN
    fresh = matrix.rows[known[matrix.rows] == _UNKNOWN]
    wordings = {name: getattr(settings.text, name) for name in WORDINGS}
    known[fresh] = assigned(replace(run, settings=run.settings.changed(**wordings)), corpus, fresh)
    is_new = ~np.isin(ids[matrix.rows], themes.suggested.documents)
    unknown = np.union1d(matrix.rows[is_new], rows[rewritten])
    themes = replace(themes, suggested=_with_suggestions(run, corpus, unknown, ids[unknown]))
    known[list(themes.placed)] = list(themes.placed.values())

    for row in themes.by_row:
        known[row] = OTHER if known[row] in themes.denied(row) else known[row]
    centres = run.clustering.centres if features.model == run.features.model else None
    clustering = Clustering(known[matrix.rows].astype(np.int32), centres=centres)
    moved = new_run(corpus, matrix, features, settings, clustering, run.seconds)
    return with_absent(replace(moved, themes=themes, release=run.release), "doc", labels)


def _with_model_of(run: Run, settings: Settings) -> Settings:
    """The multilingual model reads English too. Leaving it would change every row's mentions."""
    is_chosen = run.settings.features.model or settings.features.model
    if not is_chosen and run.features.model == MULTILINGUAL_MODEL:
        return settings.changed(model=MULTILINGUAL_MODEL)
    return settings


def _differ(a: str, b: str) -> bool:
    """A text is still the same where a shared copy has masked its contact details."""
    return a != b and without_contacts(a) != b and a != without_contacts(b)


def _with_words_of(run: Run, after: Run) -> Run:
    """`after`, with each word in the cluster that it last had, and hidden if it was."""
    # A word is found by its term or, as when stemming changes, by how it is written.
    term_of = dict(zip(run.matrix.words, run.matrix.terms, strict=True))
    labels, hidden = suggestions(run, "word"), run.themes.hidden_words
    terms = [
        term if term in run.matrix.column_of_term else term_of.get(word, term)
        for term, word in zip(after.matrix.terms, after.matrix.words, strict=True)
    ]
    renamed = (new for new, old in zip(after.matrix.terms, terms, strict=True) if old in hidden)
    after = with_themes(after, hidden_words=tuple(dict.fromkeys((*hidden, *renamed))))
    if run.clustering.word_labels is None:
        return after
    found = np.array([labels.get(term, _UNKNOWN) for term in terms], np.int32)
    if (is_new := found == _UNKNOWN).any():
        found[is_new] = LOOSE
        found = place_words(after.features, after.clustering.doc_labels, found, is_new)
    after = replace(after, clustering=replace(after.clustering, word_labels=found))
    return with_absent(after, "word", labels)


def assigned(run: Run, corpus: Corpus, rows: np.ndarray) -> np.ndarray:
    """Where `run` puts some documents of `corpus`."""
    if not len(rows) or not run.clustering.ids("doc"):
        return np.full(len(rows), OTHER)
    return _assigned(run, corpus, rows).labels


def _with_suggestions(run: Run, corpus: Corpus, rows: np.ndarray, ids: np.ndarray) -> Suggested:
    """The stored suggestions, with those for some more documents of `corpus`."""
    stored = run.themes.suggested
    if not (len(rows) and stored.drafted):
        return stored
    found, themes = _assigned(run, corpus, rows), [n for n in leaves(run) if n in stored.drafted]
    drafted = as_lists(found.drafted, ids, themes)
    return stored.written(ids, drafted, as_lists(found.suggested, ids, learnt_themes(run)))


def _assigned(run: Run, corpus: Corpus, rows: np.ndarray) -> Assigned:
    if corpus.texts is None:
        return Assigned(*(each[rows] for each in vars(assigned_to(run, corpus)).values()))
    some = replace(
        corpus,
        table=corpus.table.iloc[rows],
        texts=_picked(corpus.texts, rows),
        ids=_picked(corpus.ids, rows),
        labels=None,
        left_out=("",) * len(rows),
    )
    return assigned_to(run, some)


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
    if lost := int((rows[list(run.themes.placed)] == GONE).sum()):
        said.append(
            f"Not in the file, but remembered: {counted(lost, 'document')} that you placed."
        )
    said += emptied(run, after)
    for cluster in sorted(set(run.clustering.ids("word")) - set(after.clustering.ids("word"))):
        said.append(f"{cluster_titles(run, 'word')[cluster]} has no words now.")
    return said
