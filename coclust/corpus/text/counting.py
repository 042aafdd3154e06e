"""Tokens to counts. A phrase is counted in place of its two words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.corpus.text.tokens import Tokens
from coclust.corpus.text.words import word_rules
from coclust.corpus.text_settings import TextSettings
from coclust.progress import OnStep, Step, ignore_step

UNCOUNTED = 0  # the term of built-in stop words, numbers and the like
_REPORT_EVERY = 5000


@dataclass(frozen=True, eq=False)
class Terms:
    """Tokens as one choice of settings reads them."""

    tokens: Tokens
    shown: list[str]  # each of the tokens' forms as it is shown, or "" if it does not count
    id_of: dict[str, int]
    ids: np.ndarray  # each token's term
    pair_places: np.ndarray  # the tokens that count, and have such a one right after them
    dropped: set[str]  # the user's stop words and stop phrases
    own_phrases: dict[str, str]
    parted_phrases: set[str]

    def pair_codes(self) -> np.ndarray:
        """One number for each pair of terms, which `divmod(code, len(id_of))` takes apart."""
        first, second = self.ids[self.pair_places], self.ids[self.pair_places + 1]
        return first.astype(np.int64) * len(self.id_of) + second

    def is_wanted(self) -> np.ndarray:
        """For each token, whether it is a word and no stop word."""
        wanted = [bool(term) and term not in self.dropped for term in self.id_of]
        return np.array(wanted)[self.ids]


def read_terms(
    tokens: Tokens, main: str, settings: TextSettings, on_step: OnStep = ignore_step
) -> Terms:
    languages = dict.fromkeys([main, *(language for language, _ in tokens.forms)])
    rules = {language: word_rules(language, settings, main) for language in languages}
    shown, id_of = [], {"": UNCOUNTED}
    term_of_form = np.full(len(tokens.forms), UNCOUNTED, np.int32)
    for number, (language, form) in enumerate(tokens.forms):
        if number % _REPORT_EVERY == 0:
            on_step(Step("Counting words", 0.7 + 0.3 * number / len(tokens.forms)))
        shown.append(counted := rules[language].counted(form))
        if counted:
            term_of_form[number] = id_of.setdefault(rules[language].term(counted), len(id_of))
    ids = term_of_form[tokens.form_ids]
    counts = ids != UNCOUNTED
    return Terms(
        tokens,
        shown,
        id_of,
        ids,
        np.flatnonzero(counts[:-1] & counts[1:] & tokens.follows[1:]),
        {term for each in rules.values() for term in each.dropped_terms},
        {pair: term for each in rules.values() for pair, term in each.own_phrases.items()},
        {term for each in rules.values() for term in each.parted_phrases},
    )


def place_columns(
    terms: Terms, column_of: Mapping[str, int], phrases: Iterable[str]
) -> tuple[np.ndarray, np.ndarray]:
    """Each token's column or -1, and the tokens that open a phrase. The next of each has -1.

    One of `phrases` that has no column takes its words out of the count all the same.
    """
    columns = np.array([column_of.get(term, -1) for term in terms.id_of], np.int32)[terms.ids]
    column_of_code = {}
    for phrase in (*phrases, *terms.own_phrases):
        first, _, second = phrase.partition(" ")
        if first in terms.id_of and second in terms.id_of:
            code = terms.id_of[first] * len(terms.id_of) + terms.id_of[second]
            column_of_code[code] = column_of.get(terms.own_phrases.get(phrase, phrase), -1)
    if not column_of_code:
        return columns, np.zeros(0, int)
    found = pd.Index(list(column_of_code)).get_indexer(terms.pair_codes())
    opening, found = terms.pair_places[found >= 0], found[found >= 0]
    taken = _from_the_left(opening)
    opening = opening[taken]
    columns[opening] = np.array(list(column_of_code.values()))[found[taken]]
    columns[opening + 1] = -1
    return columns, opening


def _from_the_left(places: np.ndarray) -> np.ndarray:
    """Where pairs overlap, every other one is taken, starting with the first."""
    starts_chain = np.diff(places, prepend=-2) > 1
    return (places - np.maximum.accumulate(places * starts_chain)) % 2 == 0


def phrases_among(terms: Iterable[str]) -> list[str]:
    return [term for term in terms if " " in term]


def matrix_columns(terms: Terms, column_of: Mapping[str, int]) -> tuple[np.ndarray, np.ndarray]:
    """`place_columns` for a finished vocabulary."""
    return place_columns(terms, column_of, phrases_among([*column_of, *terms.dropped]))


def count_terms(terms: Terms, column_of: Mapping[str, int]) -> csr_array:
    columns, _ = matrix_columns(terms, column_of)
    return terms.tokens.count(columns, len(column_of)).astype(np.float64)
