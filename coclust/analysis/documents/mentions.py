"""Every theme that an answer speaks of: its main one, and those of its sentences and clauses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.closeness import Space
from coclust.algorithms.model import OTHER
from coclust.algorithms.part_themes import part_themes, themes_alone
from coclust.analysis.documents.search import search, search_spans
from coclust.cache import cached
from coclust.encoding import counter, document_texts, is_short, part_texts, split_texts
from coclust.features.model import Parts
from coclust.run import Run, by_clusters, by_features
from coclust.themes.placing import placer


@dataclass(frozen=True, eq=False)
class PlacedParts:
    docs: np.ndarray
    spans: np.ndarray
    themes: np.ndarray  # OTHER for a part that speaks of none


@dataclass(frozen=True, eq=False)
class _Split:
    docs: np.ndarray
    spans: np.ndarray
    space: Space


_NONE = PlacedParts(np.zeros(0, int), np.zeros((0, 2), int), np.zeros(0, int))


@cached(lambda run: by_clusters(run, run.themes))
def mention_table(run: Run) -> csr_array:
    """Documents x theme ids, true for the main theme and for any other that is mentioned."""
    labels, rows, themes = run.clustering.doc_labels, run.matrix.rows, run.themes
    table = np.zeros((len(labels), max(labels.max(), *themes.numbers("doc"), -1) + 1), bool)
    parts = _own_parts(run)
    spoken = parts.themes != OTHER
    table[parts.docs[spoken], parts.themes[spoken]] = True
    for theme, queries in defining_words(run).items():
        for query in queries:
            table[:, theme] |= search(run, query)
    doc_of_row = np.full(len(run.corpus.ids), -1)
    doc_of_row[rows] = np.arange(len(rows))
    for row, verdicts in themes.by_row.items():
        for each in verdicts:
            if doc_of_row[row] >= 0 and 0 <= each.theme < table.shape[1]:
                table[doc_of_row[row], each.theme] = each.speaks
    placed = np.flatnonzero(labels != OTHER)
    table[placed, labels[placed]] = True
    return csr_array(table)


def mention_spans(run: Run, doc: int) -> list[tuple[int, int, int]]:
    """(start, end, theme) for the words that make each mention, in order and without overlap.

    A theme's own defining words come before the sentence that holds them.
    """
    if run.corpus.texts is None:
        return []
    row, parts = int(run.matrix.rows[doc]), _own_parts(run)
    own = slice(*np.searchsorted(parts.docs, [doc, doc + 1]))
    text = run.corpus.texts[row]
    found = [
        (*span, theme)
        for theme, queries in defining_words(run).items()
        for query in queries
        if search(run, query)[doc]
        for span in search_spans(run, text, query)
    ]
    found += zip(*parts.spans[own].T.tolist(), parts.themes[own].tolist(), strict=True)
    silent = {OTHER, *run.themes.denied(row)}
    spans: list[tuple[int, int, int]] = []
    for start, end, theme in found:
        if theme not in silent:
            spans += [(*free, theme) for free in _uncovered(start, end, spans)]
    return sorted(spans)


def defining_words(run: Run) -> Mapping[int, Sequence[str]]:
    """The searches that the user gave for each theme that can have members."""
    themes = run.themes
    return {
        theme: definition.words
        for theme, definition in themes.definitions.items()
        if theme not in themes.parents.values()
    }


def place_parts(
    run: Run, texts: Sequence[str], labels: np.ndarray, parts: Parts | None
) -> PlacedParts:
    """The parts of new texts, whose main themes are `labels`. Without `parts`, by words alone."""
    return _placed(run, _split(run, texts, parts), labels)


@cached(by_features)
def speaks_in_parts(run: Run) -> bool:
    """Some sentence of a long text touches every theme, so those have only their main one."""
    return run.corpus.texts is not None and is_short(document_texts(run.corpus, run.matrix))


def _split(run: Run, texts: Sequence[str], parts: Parts | None) -> _Split:
    if parts:
        return _Split(
            parts.docs, parts.spans, Space.like(run.features, parts.counts, parts.vectors)
        )
    docs, spans = split_texts(texts)
    counts = counter(run.corpus, run.matrix, run.settings.text)(part_texts(texts, docs, spans))
    return _Split(docs, spans, Space.like(run.features, counts, None))


@cached(by_features)
def _own_split(run: Run) -> _Split:
    return _split(run, document_texts(run.corpus, run.matrix), run.features.parts)


@cached(by_clusters)
def _own_parts(run: Run) -> PlacedParts:
    if not speaks_in_parts(run):
        return _NONE
    return _placed(run, _own_split(run), run.clustering.doc_labels)


def _placed(run: Run, split: _Split, labels: np.ndarray) -> PlacedParts:
    if not len(split.docs) or not run.clustering.ids("doc"):
        return _NONE
    least_fit = placer(run, by_meaning=split.space.meaning is not None).least_fit
    themes = part_themes(split.space, *_themes_alone(run), least_fit)
    return PlacedParts(
        split.docs, split.spans, np.where(labels[split.docs] == OTHER, OTHER, themes)
    )


@cached(by_clusters)
def _themes_alone(run: Run) -> tuple[Space, np.ndarray]:
    split = _own_split(run)
    rule = placer(run, by_meaning=split.space.meaning is not None)
    if not len(split.docs):
        return rule.sums, rule.sizes
    labels = run.clustering.doc_labels
    return themes_alone(rule.space, labels, split.space, split.docs, rule.least_fit)


def _uncovered(start: int, end: int, taken: list[tuple[int, int, int]]) -> list[tuple[int, int]]:
    free = []
    for first, last, _ in sorted(taken):
        free.append((start, min(first, end)))
        start = max(start, last)
    return [(first, last) for first, last in (*free, (start, end)) if first < last]
