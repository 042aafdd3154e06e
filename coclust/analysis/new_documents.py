"""Placing new documents in the clusters of a finished run."""

import warnings
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.algorithms.closeness import Space
from coclust.algorithms.model import OTHER
from coclust.algorithms.strays import ENOUGH_BY_MEANING, fitting
from coclust.analysis.documents.mentions import defining_words, place_parts, speaks_in_parts
from coclust.analysis.documents.search import search
from coclust.analysis.documents.strength import against_runner_up
from coclust.corpus.layout import guess_layout
from coclust.corpus.matrix import count_new
from coclust.corpus.model import Corpus, Layout, Source
from coclust.encoding import counter, encode_texts
from coclust.features.meaning.encoder import NoModel
from coclust.features.model import Encoded
from coclust.progress import OnStep, ignore_step
from coclust.run import Run
from coclust.themes.placing import placer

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
    found = _encoded(run, texts, False, ignore_step)
    return found.docs if found else None


def assign_documents(run: Run, new: Corpus, on_step: OnStep = ignore_step) -> pd.DataFrame:
    """A row for each document of `new`: cluster, strength, unknown_share, status and mentions.

    Every weight comes from the run, so a document's answer does not depend on the others.
    """
    counts, unknown = count_new(new, run.matrix, run.settings.text)
    known = counts.sum(axis=1) > 0
    labels, strength = np.full(len(known), OTHER), np.full(len(known), np.nan)
    mentions: list[set[int]] = [set() for _ in labels]
    rows = np.flatnonzero((known | (unknown > 0)) & (np.array(new.left_out) == ""))
    if len(rows) and run.clustering.ids("doc"):
        texts = [new.texts[row] for row in rows] if new.texts else []
        encoded = _encoded(run, texts, speaks_in_parts(run), on_step)
        if run.features.meaning is not None and not encoded:
            warnings.warn(NO_MODEL, stacklevel=2)
        placed = _placed(run, counts[rows], encoded.docs if encoded else None)
        labels[rows], strength[rows] = placed["cluster"], placed["strength"]
        if speaks_in_parts(run):
            parts = place_parts(run, texts, labels[rows], encoded.parts if encoded else None)
            for row, theme in zip(rows[parts.docs], parts.themes.tolist(), strict=True):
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
            "status": [
                reason or str(own) for reason, own in zip(new.left_out, status, strict=True)
            ],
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


def _encoded(run: Run, texts: Sequence[str], in_parts: bool, on_step: OnStep) -> Encoded | None:
    if run.features.meaning is None or not texts:
        return None
    count = counter(run.corpus, run.matrix, run.settings.text) if in_parts else None
    try:
        return encode_texts(texts, run.features.model, count, on_step=on_step)
    except NoModel:
        return None


def _placed(run: Run, counts: csr_array, meaning: np.ndarray | None) -> pd.DataFrame:
    """A text without a known word is placed only if its meaning clearly fits a theme."""
    rule = placer(run, meaning is not None)
    affinities = rule.affinities(counts, meaning)
    scores, fits = (
        rule.scores(affinities, counts),
        rule.fits(Space.like(run.features, counts, meaning)),
    )
    known, labels = counts.sum(axis=1) > 0, fitting(scores, fits, rule.least_fit)
    if not run.settings.parameters.get("other"):
        labels = np.where(known, scores.argmax(axis=1), labels)
    clear = fits[np.arange(len(labels)), labels] >= ENOUGH_BY_MEANING
    return against_runner_up(affinities, rule.sizes, np.where(known | clear, labels, OTHER))
