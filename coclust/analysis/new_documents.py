"""Placing new documents in the clusters of a finished run."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.algorithms.model import OTHER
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


def encode(run: Run, texts: Sequence[str]) -> np.ndarray | None:
    """Rows like `run.features.meaning`, or None if the run has none or its model is not at hand."""
    found = _encoded(run, texts, ignore_step)
    return found.docs if found else None


def assign_documents(run: Run, new: Corpus, on_step: OnStep = ignore_step) -> pd.DataFrame:
    """A row for each document of `new`: cluster, strength, unknown_share, status and mentions.

    Every weight comes from the run, so a document's answer does not depend on the others.
    """
    counts, unknown = count_new(new, run.matrix, run.settings.text)
    known, reasons = counts.sum(axis=1) > 0, _reasons(run, new, on_step)
    labels, strength = np.full(len(known), OTHER), np.full(len(known), np.nan)
    mentions: list[set[int]] = [set() for _ in labels]
    has_meaning = new.texts and run.features.meaning is not None
    readable = known | list(map(has_words, new.texts or ())) if has_meaning else known
    rows = np.flatnonzero(readable & (np.array(reasons) == ""))
    if len(rows) and run.clustering.ids("doc"):
        texts = _as_texts(
            run, [new.texts[row] for row in rows] if new.texts else [], counts[rows], on_step
        )
        found = placed(run, texts)
        sizes = np.isfinite(found.scores).any(axis=0)
        labels[rows] = found.main
        strength[rows] = against_runner_up(found.scores, sizes, found.main)["strength"]
        for row, theme in zip(
            rows[texts.parts.docs] if texts.parts else (), found.parts.tolist(), strict=True
        ):
            if labels[row] != OTHER:
                mentions[row].add(theme)
    for theme, queries in defining_words(run).items():
        for query in queries if new.texts else ():
            for row in rows[search(_on(run, new, rows), query)]:
                mentions[row].add(theme)
    status = np.where(labels != OTHER, ASSIGNED, np.where(known, FITS_NO_THEME, NO_KNOWN_WORDS))
    return pd.DataFrame(
        {
            "cluster": pd.Series(labels, dtype="Int64").where(labels != OTHER),
            "strength": strength,
            "unknown_share": unknown,
            "status": [reason or str(own) for reason, own in zip(reasons, status, strict=True)],
            "mentions": [
                " ".join(map(str, sorted({label, *themes} - {OTHER})))
                for label, themes in zip(labels.tolist(), mentions, strict=True)
            ],
        }
    )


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
