"""Finds documents by whole words and their forms, "phrases", OR, -minus and trailing*."""

import re

import numpy as np
import regex

from coclust.cache import cached
from coclust.corpus.text.index import WordIndex
from coclust.corpus.text.languages import OTHER
from coclust.corpus.text.query import any_of, parse_query
from coclust.corpus.text.reading import languages_of, matrix_tokens
from coclust.corpus.text.scanning import words_in
from coclust.corpus.text.tokens import placed_tokens, tokenise
from coclust.corpus.text_settings import TextSettings
from coclust.run import Run

__all__ = ["any_of", "prepare_search", "search", "search_spans"]

_HAN = regex.compile(r"\p{Han}")


def search(run: Run, query: str) -> np.ndarray:
    """For each of the run's documents, whether it matches. An empty query matches all.

    Every word is needed, in any form, whether or not it is in the vocabulary. `a OR b` needs one
    of the two, `"a b"` needs them side by side, `-a` leaves out, and `a*` is any word that starts
    so. A query that no text matches finds the document with that id.
    """
    wanted, unwanted = parse_query(query)
    found = np.ones(len(run.corpus.ids), bool)
    for choices in wanted:
        found &= np.any([_rows_with(run, each) for each in choices], axis=0)
    for each in unwanted:
        found &= ~_rows_with(run, each)
    if not found.any() and run.corpus.layout.id_column:
        name = query.strip().casefold()
        ids = map(str.casefold, run.corpus.ids)
        found = np.array([name in (each, each.rpartition("#")[0]) for each in ids])
    return found[run.matrix.rows]


def search_spans(run: Run, text: str, query: str) -> list[tuple[int, int]]:
    """Where `text` has what the query asks for, in order and without overlap."""
    wanted = [each for choices in parse_query(query)[0] for each in choices]
    spans = []
    for language in _languages(run) if wanted else ():
        tokens, places = placed_tokens(text, language)
        index = WordIndex(tokens, [language], _settings(run), _languages(run)[0])
        for each in wanted:
            spans += [(places[first][0], places[last][1]) for first, last in index.matches(each)]
    for pattern in filter(None, map(_as_written, wanted)):
        spans += [match.span() for match in pattern.finditer(text)]
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            start, end = merged[-1][0], max(end, merged.pop()[1])
        merged.append((start, end))
    return merged


def prepare_search(run: Run) -> None:
    """Read the corpus now, so that the first search after a restart need not."""
    _index(run)


def _languages(run: Run) -> tuple[str, ...]:
    return languages_of(run.matrix) if run.matrix.language else (OTHER,)


def _settings(run: Run) -> TextSettings:
    """Only those that bear on what a word's forms are, so that the others share an index."""
    text = run.settings.text
    names = ("stem", "variants", "keep_words", "join_words", "separate_words")
    return TextSettings(**{name: getattr(text, name) for name in names})


def _index_key(run: Run) -> tuple[object, ...]:
    return run.corpus.digest, _languages(run), _settings(run)


@cached(_index_key, entries=lambda index: len(index.tokens.form_ids))
def _index(run: Run) -> WordIndex:
    if run.corpus.texts is None:
        names = run.corpus.source.words
        tokens = tokenise(names, [OTHER] * len(names))
    else:
        tokens = matrix_tokens(run.corpus, run.matrix)
    return WordIndex(tokens, _languages(run), _settings(run), _languages(run)[0])


def _as_written(sought: str) -> re.Pattern[str] | None:
    """Signs and addresses are no words, and readers disagree on where a Chinese word ends."""
    if _HAN.search(sought) or not any(words_in(sought, OTHER)):
        return re.compile(re.escape(sought.rstrip("*") or "*"), re.IGNORECASE)
    return None


@cached(lambda run, sought: (*_index_key(run), sought), size=256)
def _rows_with(run: Run, sought: str) -> np.ndarray:
    """For each row of the corpus. A count table's row has the words of its non-zero columns."""
    index, source = _index(run), run.corpus.source
    texts = source.words if run.corpus.texts is None else run.corpus.texts
    found = np.zeros(len(texts), bool)
    for firsts, _ in index.places(sought):
        found[index.tokens.texts_at(firsts)] = True
    if pattern := _as_written(sought):
        found |= [bool(pattern.search(text)) for text in texts]
    if source.counts is None:
        return found
    found |= [name.casefold() == sought.casefold() for name in texts]
    return source.counts @ found.astype(float) > 0
