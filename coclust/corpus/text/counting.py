"""Texts to counts, in time linear in their length."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.corpus.model import OnProgress, ignore_progress
from coclust.corpus.text.markup import without_markup
from coclust.corpus.text.words import WordRules

GAP = 0  # the form and the term that stand for whatever parts two words: no phrase spans it
_REMEMBERED_CHUNKS = 1_000_000
_REPORT_EVERY = 2000


@dataclass(frozen=True, eq=False)
class Tokens:
    """The words of some texts, in order. Text i holds `form_ids[starts[i]:starts[i + 1]]`."""

    form_ids: np.ndarray
    starts: np.ndarray
    forms: list[str]
    terms: list[str]
    term_of_form: np.ndarray

    def term_ids(self) -> np.ndarray:
        return self.term_of_form[self.form_ids]

    def count(self, columns: np.ndarray, width: int) -> csr_array:
        """Texts x columns, given each token's column, or -1 for none."""
        counted = columns >= 0
        before = np.zeros(len(columns) + 1, np.int32)
        np.cumsum(counted, out=before[1:])
        counts = csr_array(
            (np.ones(before[-1], np.int32), columns[counted], before[self.starts]),
            shape=(len(self.starts) - 1, width),
        )
        counts.sum_duplicates()
        return counts


class _ChunkReader(dict[str, bytes]):
    """The packed form ids of each stretch between spaces, worked out when first met."""

    def __init__(self, rules: WordRules, mark_gaps: bool) -> None:
        self._rules = rules
        self._mark_gaps = mark_gaps
        self.form_ids = {"": GAP}

    def __missing__(self, chunk: str) -> bytes:
        if len(self) >= _REMEMBERED_CHUNKS:
            self.clear()
        ids, reached = array("i"), 0
        for start, end, form in self._rules.forms(chunk):
            if self._mark_gaps and not adjoins(chunk[reached:start]):
                ids.append(GAP)
            ids.append(self.form_ids.setdefault(form, len(self.form_ids)))
            reached = end
        if self._mark_gaps and not adjoins(chunk[reached:]):
            ids.append(GAP)
        packed = self[chunk] = ids.tobytes()
        return packed


def adjoins(between: str) -> bool:
    """Whether two words with this between them can make a phrase."""
    return all(part == "-" for part in between.split())


def tokenise(
    texts: Sequence[str], rules: WordRules, phrases: bool, on_progress: OnProgress = ignore_progress
) -> Tokens:
    reader = _ChunkReader(rules, mark_gaps=phrases)
    stream, starts = array("i"), [0]
    for number, text in enumerate(texts):
        if number % _REPORT_EVERY == 0:
            on_progress("Counting words", 0.8 * number / len(texts))
        stream.frombytes(b"".join(map(reader.__getitem__, without_markup(text).split())))
        stream.append(GAP)
        starts.append(len(stream))

    forms = list(reader.form_ids)
    term_ids = {"": GAP}
    term_of_form = np.full(len(forms), GAP, np.int32)
    for number, form in enumerate(forms[1:], start=1):
        if number % _REPORT_EVERY == 0:
            on_progress("Counting words", 0.8 + 0.2 * number / len(forms))
        if (term := rules.term(form)) not in rules.dropped_terms:
            term_of_form[number] = term_ids.setdefault(term, len(term_ids))
    form_ids = np.frombuffer(stream, np.int32)
    return Tokens(form_ids, np.array(starts), forms, list(term_ids), term_of_form)


def pair_codes(ids: np.ndarray, size: int) -> np.ndarray:
    """One number for each token and the next, which `divmod(code, size)` takes apart."""
    return ids.astype(np.int64) * size + np.roll(ids, -1)


def places_in(wanted: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Where each of `codes` stands in `wanted`, or -1."""
    return pd.Index(wanted).get_indexer(codes).astype(np.int32)


def count_terms(tokens: Tokens, terms: Sequence[str]) -> csr_array:
    """Texts x `terms`. A term with a space in it is a phrase."""
    column_of = {term: column for column, term in enumerate(terms)}
    term_ids = tokens.term_ids()
    columns = np.array([column_of.get(term, -1) for term in tokens.terms], np.int32)
    counts = tokens.count(columns[term_ids], len(terms))

    id_of = {term: number for number, term in enumerate(tokens.terms)}
    phrase_columns = {}
    for term, column in column_of.items():
        first, _, second = term.partition(" ")
        if second and first in id_of and second in id_of:
            phrase_columns[id_of[first] * len(id_of) + id_of[second]] = column
    if phrase_columns:
        found = places_in(np.array(list(phrase_columns)), pair_codes(term_ids, len(id_of)))
        columns = np.array([*phrase_columns.values(), -1], np.int32)
        counts = counts + tokens.count(columns[found], len(terms))
    return counts.astype(np.float64)
