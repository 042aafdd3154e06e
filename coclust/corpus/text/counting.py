"""Tokens to counts. A phrase is counted in place of its words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.corpus.text.tokens import Tokens
from coclust.corpus.text.words import word_rules
from coclust.corpus.text_settings import LONGEST_PHRASE, TextSettings
from coclust.progress import OnStep, Step, ignore_step

UNCOUNTED = 0  # the term of built-in stop words, numbers and the like
PHRASE_LENGTHS = range(LONGEST_PHRASE, 1, -1)  # the longest has first claim to its words
_REPORT_EVERY = 5000
_CODE_BASE = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, eq=False)
class Terms:
    """Tokens as one choice of settings reads them.

    A phrase's term is its pieces with spaces between. A piece is a term or, inside a phrase such as
    "quality of life", a word that does not count by itself.
    """

    tokens: Tokens
    shown: list[str]  # each of the tokens' forms as it is shown, or "" if it does not count
    id_of: dict[str, int]
    ids: np.ndarray  # each token's term
    piece_of: dict[str, int]  # `id_of`, and then the other pieces
    piece_of_form: np.ndarray
    dropped: set[str]  # the user's stop words and stop phrases
    own_phrases: dict[str, str]
    parted_phrases: set[str]

    def openings(self, length: int) -> np.ndarray:
        """The tokens that start a stretch of so many, with no punctuation in it, whose first and
        last words count."""
        counts, last = self.ids != UNCOUNTED, max(len(self.ids) - length + 1, 0)
        fits = counts[:last] & counts[length - 1 :]
        for step in range(1, length):
            fits &= self.tokens.follows[step : last + step]
        return np.flatnonzero(fits)

    def pieces(self, openings: np.ndarray, length: int) -> np.ndarray:
        """Places in the stretch x stretches."""
        return self.piece_of_form[self.tokens.form_ids[openings + np.arange(length)[:, None]]]

    def stretches(self, openings: np.ndarray, length: int) -> list[str]:
        """The term that each would have as a phrase."""
        names = list(self.piece_of)
        return [" ".join(names[at] for at in row) for row in self.pieces(openings, length).T]

    def is_wanted(self) -> np.ndarray:
        """For each token, whether it is a word and no stop word."""
        wanted = [bool(term) and term not in self.dropped for term in self.id_of]
        return np.array(wanted)[self.ids]

    def without(self, texts: np.ndarray) -> "Terms":
        """No word counts in the `texts` that are true."""
        if not texts.any():
            return self
        gone = np.repeat(texts, np.diff(self.tokens.starts))
        return replace(self, ids=np.where(gone, UNCOUNTED, self.ids))


def codes_of(pieces: np.ndarray) -> np.ndarray:
    """One number for each column of pieces. Two stretches share one only by a fluke in 10¹⁹."""
    codes = np.zeros(pieces.shape[1], np.uint64)
    for row in pieces:
        codes = (codes ^ (codes >> np.uint64(29)) ^ row.astype(np.uint64)) * _CODE_BASE
    return codes


def read_terms(
    tokens: Tokens, main: str, settings: TextSettings, on_step: OnStep = ignore_step
) -> Terms:
    languages = dict.fromkeys([main, *(language for language, _ in tokens.forms)])
    rules = {language: word_rules(language, settings, main) for language in languages}
    shown, pieces, id_of = [], [], {"": UNCOUNTED}
    term_of_form = np.full(len(tokens.forms), UNCOUNTED, np.int32)
    for number, (language, form) in enumerate(tokens.forms):
        if number % _REPORT_EVERY == 0:
            on_step(Step("Counting words", 0.7 + 0.3 * number / len(tokens.forms)))
        counted, piece = rules[language].read(form)
        shown.append(counted)
        pieces.append(piece)
        if counted:
            term_of_form[number] = id_of.setdefault(piece, len(id_of))
    piece_of = dict(id_of)
    return Terms(
        tokens,
        shown,
        id_of,
        term_of_form[tokens.form_ids],
        piece_of,
        np.array([piece_of.setdefault(piece, len(piece_of)) for piece in pieces], np.int32),
        {term for each in rules.values() for term in each.dropped_terms},
        {words: term for each in rules.values() for words, term in each.own_phrases.items()},
        {term for each in rules.values() for term in each.parted_phrases},
    )


def place_columns(
    terms: Terms, column_of: Mapping[str, int], phrases: Iterable[str]
) -> tuple[np.ndarray, np.ndarray]:
    """Each token's column or -1, and how many tokens it stands for: a phrase's first token has its
    length, and the others have 0, and no column.

    One of `phrases` that has no column takes its words out of the count all the same.
    """
    columns = np.array([column_of.get(term, -1) for term in terms.id_of], np.int32)[terms.ids]
    lengths = np.ones(len(columns), np.int8)
    sought: dict[int, dict[tuple[int, ...], int]] = {length: {} for length in PHRASE_LENGTHS}
    for phrase in (*phrases, *terms.own_phrases):
        pieces = tuple(terms.piece_of.get(piece, -1) for piece in phrase.split(" "))
        if len(pieces) in sought and -1 not in pieces:
            sought[len(pieces)][pieces] = column_of.get(terms.own_phrases.get(phrase, phrase), -1)
    for length, column_of_pieces in sought.items():
        if not column_of_pieces:
            continue
        wanted, openings = np.array(list(column_of_pieces)).T, terms.openings(length)
        openings = openings[np.isin(terms.ids[openings], wanted[0], kind="table")]
        found = pd.Index(codes_of(wanted)).get_indexer(codes_of(terms.pieces(openings, length)))
        taken = np.flatnonzero(found >= 0)
        taken = taken[(lengths[openings[taken, None] + np.arange(length)] == 1).all(axis=1)]
        taken = taken[_from_the_left(openings[taken], length)]
        inner = openings[taken, None] + np.arange(1, length)
        columns[inner], lengths[inner] = -1, 0
        columns[openings[taken]] = np.array(list(column_of_pieces.values()))[found[taken]]
        lengths[openings[taken]] = length
    return columns, lengths


def _from_the_left(openings: np.ndarray, length: int) -> np.ndarray:
    """Where stretches overlap, the first is taken, and then the next that is clear of it."""
    taken, end = np.diff(openings, prepend=-length) >= length, 0
    for at in np.flatnonzero(~taken).tolist():
        end = openings[at - 1] + length if taken[at - 1] else end
        taken[at] = openings[at] >= end
    return taken


def phrases_among(terms: Iterable[str]) -> list[str]:
    return [term for term in terms if " " in term]


def matrix_columns(terms: Terms, column_of: Mapping[str, int]) -> tuple[np.ndarray, np.ndarray]:
    """`place_columns` for a finished vocabulary."""
    return place_columns(terms, column_of, phrases_among([*column_of, *terms.dropped]))


def count_terms(terms: Terms, column_of: Mapping[str, int]) -> csr_array:
    columns, _ = matrix_columns(terms, column_of)
    return terms.tokens.count(columns, max(column_of.values(), default=-1) + 1).astype(np.float64)
