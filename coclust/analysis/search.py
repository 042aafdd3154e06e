"""Finds documents by whole words and their forms, "phrases", OR, -minus and trailing*."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import regex

from coclust.cache import Cache
from coclust.corpus.text.languages import OTHER
from coclust.corpus.text.query import any_of, parse_query
from coclust.corpus.text.reading import languages_of, matrix_tokens
from coclust.corpus.text.scanning import adjoins, words_in
from coclust.corpus.text.spelling import without_case_marks
from coclust.corpus.text.tokens import Tokens, placed_tokens, tokenise
from coclust.corpus.text.words import WordRules, word_rules
from coclust.corpus.text_settings import TextSettings
from coclust.run import Run

__all__ = ["any_of", "prepare_search", "search", "search_spans"]

_HAN = regex.compile(r"\p{Han}")
_indexes = Cache(size=4, entries=lambda index: len(index.tokens.form_ids))
_results = Cache(size=256)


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
        index = _Index(tokens, [language], _settings(run), _languages(run)[0])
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


class _Index:
    """The forms of some tokens, under what they have in common."""

    def __init__(
        self, tokens: Tokens, languages: Sequence[str], settings: TextSettings, main: str
    ) -> None:
        self.tokens = tokens
        self._rules = {each: word_rules(each, settings, main) for each in languages}
        self._forms: dict[tuple[str, bool, str], list[int]] = defaultdict(list)
        for number, (language, form) in enumerate(tokens.forms):
            rules = self._rules[language]
            self._forms[language, *_key(rules, form)].append(number)
            if form.startswith("@") and len(form) > 1:  # "acme" finds "@acme"
                self._forms[language, *_key(rules, form[1:])].append(number)

    def matches(self, sought: str) -> Iterator[tuple[int, int]]:
        for firsts, length in self.places(sought):
            yield from ((first, first + length - 1) for first in firsts.tolist())

    def places(self, sought: str) -> Iterator[tuple[np.ndarray, int]]:
        """The first tokens of its uses, and their length, for each way that it can be read."""
        for language, rules in self._rules.items():
            words, reached = [], 0
            for start, end, form in words_in(sought, language):
                between = sought[reached:start]
                if sought[end:].startswith("*"):
                    forms = self._starting(language, rules.bare(form))
                else:
                    forms = self._forms.get((language, *_key(rules, form)), [])
                words.append((forms, adjoins(between.strip("* "))))
                reached = end
            if words:
                yield self._in_a_row(words), len(words)
            # The words and phrases that the user joined are forms of one another.
            if rules.own_phrases and (term := rules.term_of(sought)):
                for phrase in {term, *(a for a, b in rules.own_phrases.items() if b == term)}:
                    for parts in {(phrase,), tuple(phrase.split())}:
                        forms = [self._forms.get((language, True, each), []) for each in parts]
                        if term in rules.own_phrases.values():
                            yield self._in_a_row([(each, True) for each in forms]), len(parts)

    def _starting(self, language: str, start: str) -> list[int]:
        rules, start = self._rules[language], without_case_marks(start, language)
        return [
            number
            for number, (own, form) in enumerate(self.tokens.forms)
            if own == language
            and (start in form or not form.isascii())
            and without_case_marks(rules.bare(form), own).startswith((start, "@" + start))
        ]

    def _in_a_row(self, words: list[tuple[list[int], bool]]) -> np.ndarray:
        """Each word is its forms, and whether punctuation before it would break the phrase."""
        tokens = self.tokens
        if not all(forms for forms, _ in words):
            return np.zeros(0, int)
        firsts = np.flatnonzero(np.isin(tokens.form_ids, words[0][0], kind="table"))
        firsts = firsts[firsts + len(words) <= tokens.starts[tokens.texts_at(firsts) + 1]]
        for step, (forms, must_follow) in enumerate(words[1:], start=1):
            fits = np.isin(tokens.form_ids[firsts + step], forms)
            firsts = firsts[fits & (tokens.follows[firsts + step] | (not must_follow))]
        return firsts


def _key(rules: WordRules, form: str) -> tuple[bool, str]:
    """A stop word never meets a word that counts: "will" is no form of "willing"."""
    return bool(rules.counted(form)), rules.term(rules.bare(form))


def _languages(run: Run) -> tuple[str, ...]:
    return languages_of(run.matrix) if run.matrix.language else (OTHER,)


def _settings(run: Run) -> TextSettings:
    """Only those that bear on what a word's forms are, so that the others share an index."""
    text = run.settings.text
    names = ("stem", "variants", "keep_words", "join_words", "separate_words")
    return TextSettings(**{name: getattr(text, name) for name in names})


def _index_key(run: Run) -> tuple[object, ...]:
    return run.corpus.digest, _languages(run), _settings(run)


def _index(run: Run) -> _Index:
    def build() -> _Index:
        if run.corpus.texts is None:
            names = run.corpus.source.words
            tokens = tokenise(names, [OTHER] * len(names))
        else:
            tokens = matrix_tokens(run.corpus, run.matrix)
        return _Index(tokens, _languages(run), _settings(run), _languages(run)[0])

    return _indexes.get(_index_key(run), build)


def _as_written(sought: str) -> re.Pattern[str] | None:
    """Signs and addresses are no words, and readers disagree on where a Chinese word ends."""
    if _HAN.search(sought) or not any(words_in(sought, OTHER)):
        return re.compile(re.escape(sought.rstrip("*") or "*"), re.IGNORECASE)
    return None


def _rows_with(run: Run, sought: str) -> np.ndarray:
    """For each row of the corpus. A count table's row has the words of its non-zero columns."""

    def find() -> np.ndarray:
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

    return _results.get((*_index_key(run), sought), find)
