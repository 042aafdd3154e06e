"""Placing new documents in the clusters of a finished run."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.algorithms.classifier.ridge import CUT
from coclust.algorithms.model import OTHER
from coclust.analysis.coding.judged import learnt_themes, table_width
from coclust.analysis.coding.learner import main_themes, new_scores
from coclust.analysis.documents.mentions import defining_words, parts_in_words
from coclust.analysis.documents.search import search
from coclust.analysis.documents.strength import against_runner_up
from coclust.corpus.layout import guess_layout
from coclust.corpus.matrix import count_new
from coclust.corpus.model import Corpus, Layout, Source
from coclust.corpus.text.markup import has_words
from coclust.corpus.text.no_answer import non_answers
from coclust.corpus.text.reading import languages_of
from coclust.encoding import counter, encode_texts
from coclust.features.meaning.encoder import NoModel
from coclust.features.model import Encoded
from coclust.non_answers import judged
from coclust.progress import OnStep, ignore_step
from coclust.run import Run
from coclust.themes.placing import Texts, placed

ASSIGNED = "assigned"
FITS_NO_THEME = "fits no theme"
NO_KNOWN_WORDS = "no word that the clusters know"
NO_MODEL = "The run's language model is not at hand, so the documents are placed by words alone."


def layout_like(run: Run, source: Source) -> Layout:
    """Read new documents as the run read its own, as far as their columns allow."""
    own = run.corpus.layout
    layout = replace(guess_layout(source), passage_words=own.passage_words)
    if source.counts is None and own.text_columns and set(own.text_columns) <= set(source.table):
        return replace(layout, text_columns=own.text_columns)
    return layout


@dataclass(frozen=True, eq=False)
class Assigned:
    """Each has a row for each new document. The tables have a column for each theme number."""

    labels: np.ndarray
    strength: np.ndarray
    drafted: np.ndarray
    suggested: np.ndarray  # as drafted, or as learnt
    hits: np.ndarray  # of the themes' words


def assign_documents(run: Run, new: Corpus, on_step: OnStep = ignore_step) -> pd.DataFrame:
    """A row for each document of `new`: cluster, strength, unknown_share, status and mentions.

    Every weight comes from the run, so a document's answer does not depend on the others.
    """
    counts, unknown = count_new(new, run.matrix, run.settings.text)
    reasons = _reasons(run, new, on_step)
    found, known = _assigned(run, new, counts, reasons, on_step), counts.sum(axis=1) > 0
    labels = found.labels
    status = np.where(labels != OTHER, ASSIGNED, np.where(known, FITS_NO_THEME, NO_KNOWN_WORDS))
    return pd.DataFrame(
        {
            "cluster": pd.Series(labels, dtype="Int64").where(labels != OTHER),
            "strength": found.strength,
            "unknown_share": unknown,
            "status": [reason or str(own) for reason, own in zip(reasons, status, strict=True)],
            "mentions": [
                " ".join(map(str, np.flatnonzero(row))) for row in found.suggested | found.hits
            ],
        }
    )


def assigned_to(run: Run, new: Corpus) -> Assigned:
    counts, _ = count_new(new, run.matrix, run.settings.text)
    return _assigned(run, new, counts, _reasons(run, new, ignore_step), ignore_step)


def _assigned(
    run: Run, new: Corpus, counts: csr_array, reasons: list[str], on_step: OnStep
) -> Assigned:
    """By the fit's rule, and then by Learn's for the themes that it has changed."""
    known, shape = counts.sum(axis=1) > 0, (len(reasons), table_width(run))
    labels, strength = np.full(len(known), OTHER), np.full(len(known), np.nan)
    drafted, suggested, hits = np.zeros((3, *shape), bool)
    has_meaning = new.texts and run.features.meaning is not None
    readable = known | list(map(has_words, new.texts or ())) if has_meaning else known
    rows = np.flatnonzero(readable & (np.array(reasons) == ""))
    for theme, queries in defining_words(run).items():
        for query in queries if new.texts else ():
            hits[rows, theme] |= search(_on(run, new, rows), query)
    if len(rows) and run.clustering.ids("doc"):
        texts = _as_texts(
            run, [new.texts[row] for row in rows] if new.texts else [], counts[rows], on_step
        )
        found = placed(run, texts)
        sizes = np.isfinite(found.scores).any(axis=0)
        labels[rows] = found.main
        strength[rows] = against_runner_up(found.scores, sizes, found.main)["strength"]
        docs = np.append(rows, rows[texts.parts.docs] if texts.parts else rows[:0])
        themes = np.append(found.main, found.parts)
        spoken = (themes != OTHER) & (labels[docs] != OTHER)
        drafted[docs[spoken], themes[spoken]] = suggested[docs[spoken], themes[spoken]] = True
        if learnt := learnt_themes(run):
            scores, guessed = new_scores(run, texts, hits[rows])
            drafted[rows[:, None], learnt] = guessed[:, learnt]
            suggested[rows[:, None], learnt] = scores[:, learnt] > CUT
            labels[rows] = main_themes(scores, (suggested | hits)[rows], found.main, learnt)
        for theme in run.themes.strict:
            labels[hits[:, theme]] = theme
        strength[rows[labels[rows] != found.main]] = np.nan
    return Assigned(labels, strength, drafted, suggested, hits)


def _on(run: Run, new: Corpus, rows: np.ndarray) -> Run:
    """Just enough of a run on the new documents to search them."""
    languages = (run.matrix.language,) * len(new.ids)
    return replace(run, corpus=new, matrix=replace(run.matrix, rows=rows, languages=languages))


def _reasons(run: Run, new: Corpus, on_step: OnStep) -> list[str]:
    """Why each document can have no theme, or "". Non-answers are told as the run's own were."""
    if new.texts is None:
        return list(new.left_out)
    found = {}
    if run.features.meaning is not None:
        with suppress(NoModel):
            found = judged(new.texts, run.features.model, on_step)
    kinds = non_answers(new.texts, run.settings.text, found)
    return [reason or kind for reason, kind in zip(new.left_out, kinds, strict=True)]


def _as_texts(run: Run, texts: Sequence[str], counts: csr_array, on_step: OnStep) -> Texts:
    if encoded := _encoded(run, texts, on_step):
        return Texts(counts, encoded.docs, encoded.parts)
    if run.features.meaning is not None:
        warnings.warn(NO_MODEL, stacklevel=3)
    return Texts(counts, None, parts_in_words(run, texts))


def _encoded(run: Run, texts: Sequence[str], on_step: OnStep) -> Encoded | None:
    """As the run's own texts were."""
    features = run.features
    if features.meaning is None or not texts:
        return None
    count = counter(run.corpus, run.matrix, run.settings.text) if features.parts else None
    languages = languages_of(run.matrix)
    try:
        return encode_texts(texts, features.model, count, (), on_step, languages, features.is_mixed)
    except NoModel:
        return None
