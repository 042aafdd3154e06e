"""Where a word or a phrase stands among some tokens, in any of its forms."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from coclust.corpus.text.scanning import adjoins, words_in
from coclust.corpus.text.spelling import without_case_marks
from coclust.corpus.text.tokens import Tokens
from coclust.corpus.text.words import WordRules, word_rules
from coclust.corpus.text_settings import TextSettings


class WordIndex:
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
            yield from self._joined_to(language, rules.term_of(sought))

    def _joined_to(self, language: str, term: str) -> Iterator[tuple[np.ndarray, int]]:
        """The words and phrases that the user joined are forms of one another."""
        own = self._rules[language].own_phrases
        ways = [words.split() for words, to in own.items() if to == term]
        for parts in [*ways, term.split()] if ways else []:
            words = [(self._piece(language, each), True) for each in parts]
            yield self._in_a_row(words), len(parts)

    def _piece(self, language: str, piece: str) -> list[int]:
        """A word's forms or, inside a phrase, a stop word's."""
        stop_word = _key(self._rules[language], piece)[1]
        return self._forms.get((language, True, piece)) or self._forms[language, False, stop_word]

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
