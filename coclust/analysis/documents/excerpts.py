"""Stretches of a document as written, with the places of the clustered words in them."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from coclust.analysis.base import base_of
from coclust.analysis.documents.ranking import best_first, typicality
from coclust.analysis.documents.search import search_spans
from coclust.analysis.words.tables import top_columns
from coclust.cache import cached
from coclust.corpus.text.spans import word_spans
from coclust.run import Run, by_base

Span = tuple[int, int, int]  # start, end, column

_READ_AT_ONCE = 2000  # characters
_SENTENCE = re.compile(r"\S.*?(?:(?<=\w{3})[.!?]+[\"”’')]*(?=\s)|[。！？]|(?=\n\s*\n)|\Z)", re.S)
_QUOTED_DOCS, _QUOTED_IN_ALL, _QUOTED_WORDS = 5, 100, 20
_SHORTEST_QUOTE, _LONGEST_QUOTE = 60, 220
_REMEMBERED = 400


@dataclass(frozen=True)
class Excerpt:
    doc: int
    text: str
    spans: tuple[Span, ...]
    cut_before: bool
    cut_after: bool
    start: int = 0  # of `text`, in the document


def text_of(run: Run, doc: int) -> str:
    return _written(run, doc)[0]


def _written(run: Run, doc: int) -> tuple[str, list[Span] | None]:
    """A document's text. A row of a count table is written out, and so its spans are known."""
    if run.corpus.texts is not None:
        return run.corpus.texts[run.matrix.rows[doc]], None
    row, pieces, spans, start = run.matrix.counts[[doc]], [], [], 0
    for place in np.argsort(-row.data, kind="stable"):
        word = run.matrix.words[row.indices[place]]
        spans.append((start, start + len(word), int(row.indices[place])))
        pieces.append(f"{word} ×{row.data[place]:g}")
        start += len(pieces[-1]) + len(", ")
    return ", ".join(pieces), spans


def _cut(run: Run, doc: int, start: int, end: int) -> Excerpt:
    text, known = _written(run, doc)
    if known is None:
        spans = _placed_words(run, doc, start, end)
    else:
        spans = [(a - start, b - start, column) for a, b, column in known if start <= a < b <= end]
    return Excerpt(doc, text[start:end], tuple(spans), start > 0, end < len(text), start)


# After an edit, the cards quote much the same documents again.
@cached(lambda run, *place: (run.matrix, *place), size=_REMEMBERED)
def _placed_words(run: Run, doc: int, start: int, end: int) -> list[Span]:
    text, row = text_of(run, doc)[start:end], run.matrix.rows[doc]
    return word_spans(text, run.matrix, run.settings.text, row=row)


def _at_a_space(text: str, place: int) -> int:
    """`place`, moved back a little if it falls inside a word."""
    if place <= 0 or place >= len(text):
        return min(max(place, 0), len(text))
    space = text.rfind(" ", max(place - 40, 0), place)
    return place if space < 0 else space + 1


def _first_use(run: Run, doc: int, columns: Collection[int], query: str) -> int:
    text = text_of(run, doc)
    if query and (found := search_spans(run, text, query)):
        return found[0][0]
    if not any(column in columns for column in run.matrix.counts[[doc]].indices):
        return 0
    for near in range(0, len(text), _READ_AT_ONCE):
        start = _at_a_space(text, near)
        for place, _, column in _cut(run, doc, start, near + _READ_AT_ONCE).spans:
            if column in columns:
                return start + place
    return 0


def excerpt(
    run: Run, doc: int, length: int, columns: Collection[int] = (), query: str = ""
) -> Excerpt:
    """About `length` characters: from the start, or around the first of `query` or `columns`."""
    text = text_of(run, doc)
    if len(text) <= 1.3 * length:
        return _cut(run, doc, 0, len(text))
    first = _first_use(run, doc, columns, query)
    start = 0 if first < 2 * length // 3 else _at_a_space(text, first - length // 3)
    return _cut(run, doc, start, _at_a_space(text, start + length))


@cached(lambda run: by_base(run, run.themes.hidden_words))
def quotations(run: Run) -> dict[int, Excerpt]:
    """For each document cluster, the sentence of its typical documents richest in its top words."""
    base, labels, scores = base_of(run), run.clustering.doc_labels, typicality(run)
    read = int(np.clip(_QUOTED_IN_ALL // len(base.sizes(labels)), 1, _QUOTED_DOCS))
    return {
        cluster: _quotation(
            run, best_first(base.inside & (labels == cluster), scores)[:read], columns
        )
        for cluster, columns in top_columns(run, "doc", _QUOTED_WORDS).items()
    }


def _quotation(run: Run, docs: np.ndarray, columns: np.ndarray) -> Excerpt:
    worth = {column: 1 / np.sqrt(rank) for rank, column in enumerate(columns.tolist(), start=1)}
    sentences = []
    for doc in docs.tolist() if run.corpus.texts else ():
        opening = _cut(run, doc, 0, _READ_AT_ONCE)
        for sentence in _SENTENCE.finditer(opening.text):
            start, end = sentence.span()
            if end - start <= _LONGEST_QUOTE and not (opening.cut_after and end == _READ_AT_ONCE):
                used = {column for place, _, column in opening.spans if start <= place < end}
                score = sum(worth.get(column, 0) for column in used)
                sentences.append((score * min(1, (end - start) / _SHORTEST_QUOTE), doc, start, end))
    if not sentences:
        return excerpt(run, int(docs[0]), int(_LONGEST_QUOTE / 1.3))
    whole = _cut(run, *max(sentences, key=lambda each: each[0])[1:])
    return replace(whole, cut_before=False, cut_after=False)
