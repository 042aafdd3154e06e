"""Every theme that an answer speaks of: its main one, and those of its sentences and clauses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.closeness import Space
from coclust.algorithms.model import OTHER
from coclust.algorithms.part_themes import part_themes, themes_alone
from coclust.analysis.memo import per_run
from coclust.analysis.placing import placer
from coclust.analysis.search import search, search_spans
from coclust.analysis.subset import Subset, as_in_whole
from coclust.encoding import counter, document_texts, is_short, part_texts, split_texts
from coclust.features.model import Parts
from coclust.run import Run


@dataclass(frozen=True, eq=False)
class PlacedParts:
    docs: np.ndarray
    spans: np.ndarray
    themes: np.ndarray  # OTHER for a part that speaks of none


_NONE = PlacedParts(np.zeros(0, int), np.zeros((0, 2), int), np.zeros(0, int))


@as_in_whole
def mention_table(run: Run) -> csr_array:
    """Documents x theme ids, true for the main theme and for any other that is mentioned."""
    labels, rows, themes = run.clustering.doc_labels, run.matrix.rows, run.themes
    table = np.zeros((len(labels), max(labels.max(), *themes.known_ids("doc"), -1) + 1), bool)
    parts = _own_parts(run)
    spoken = parts.themes != OTHER
    table[parts.docs[spoken], parts.themes[spoken]] = True
    for theme, queries in defining_words(run).items():
        for query in queries:
            table[:, theme] |= search(run, query)
    doc_of_row = np.full(len(run.corpus.ids), -1)
    doc_of_row[rows] = np.arange(len(rows))
    for said, value in ((themes.added_mentions, True), (themes.removed_mentions, False)):
        for row, ids in said.items():
            if doc_of_row[row] >= 0:
                table[doc_of_row[row], [each for each in ids if each < table.shape[1]]] = value
    placed = np.flatnonzero(labels != OTHER)
    table[placed, labels[placed]] = True
    return csr_array(table)


def mention_spans(run: Run, doc: int) -> list[tuple[int, int, int]]:
    """(start, end, theme) for the words that make each mention, in order and without overlap.

    A theme's own defining words come before the sentence that holds them.
    """
    if isinstance(run, Subset):
        run, doc = run.whole, int(run.docs[doc])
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
    silent = {OTHER, *run.themes.removed_mentions.get(row, ())}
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
        if ("doc", theme) not in themes.retired and theme not in themes.parents.values()
    }


def place_parts(
    run: Run, texts: Sequence[str], labels: np.ndarray, parts: Parts | None
) -> PlacedParts:
    """The parts of any texts, whose main themes are `labels`. Without `parts`, by words alone."""
    docs, spans = (parts.docs, parts.spans) if parts else split_texts(texts)
    if not len(docs) or not speaks_in_parts(run):
        return _NONE
    by_meaning = parts is not None
    space = _space(run, texts, docs, spans, parts)
    sums, sizes = (_alone_by_meaning if by_meaning else _alone_by_words)(run)
    themes = part_themes(space, sums, sizes, placer(run, by_meaning).least_fit)
    return PlacedParts(docs, spans, np.where(labels[docs] == OTHER, OTHER, themes))


@per_run
def speaks_in_parts(run: Run) -> bool:
    """Some sentence of a long text touches every theme, so those have only their main one."""
    has_themes = run.corpus.texts is not None and run.clustering.doc_labels.max() != OTHER
    return has_themes and is_short(document_texts(run.corpus, run.matrix))


@per_run
def _own_parts(run: Run) -> PlacedParts:
    if not speaks_in_parts(run):
        return _NONE
    texts = document_texts(run.corpus, run.matrix)
    return place_parts(run, texts, run.clustering.doc_labels, run.features.parts)


@per_run
def _alone_by_meaning(run: Run) -> tuple[Space, np.ndarray]:
    return _alone(run, run.features.parts)


@per_run
def _alone_by_words(run: Run) -> tuple[Space, np.ndarray]:
    return _alone(run, None)


def _alone(run: Run, parts: Parts | None) -> tuple[Space, np.ndarray]:
    texts, rule = document_texts(run.corpus, run.matrix), placer(run, parts is not None)
    docs, spans = (parts.docs, parts.spans) if parts else split_texts(texts)
    if not len(docs):
        return rule.sums, rule.sizes
    space = _space(run, texts, docs, spans, parts)
    return themes_alone(rule.space, run.clustering.doc_labels, space, docs, rule.least_fit)


def _space(
    run: Run, texts: Sequence[str], docs: np.ndarray, spans: np.ndarray, parts: Parts | None
) -> Space:
    if parts:
        return placer(run, by_meaning=True).space_of(parts.counts, parts.vectors)
    count = counter(run.corpus, run.matrix, run.settings.text)
    return placer(run, by_meaning=False).space_of(count(part_texts(texts, docs, spans)), None)


def _uncovered(start: int, end: int, taken: list[tuple[int, int, int]]) -> list[tuple[int, int]]:
    free = []
    for first, last, _ in sorted(taken):
        free.append((start, min(first, end)))
        start = max(start, last)
    return [(first, last) for first, last in (*free, (start, end)) if first < last]
