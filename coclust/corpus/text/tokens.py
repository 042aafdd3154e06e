"""Texts to their words in order, in time linear in their length. No setting bears on this."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from coclust.corpus.text.markup import without_markup
from coclust.corpus.text.scanning import adjoins, words_in, words_in_chunk
from coclust.progress import OnStep, Step, ignore_step

_BREAK = -1  # stands for punctuation until the words are packed
_BLANK_LINE = "\n\n"  # as between two joined columns; it parts words as punctuation does
_REMEMBERED_CHUNKS = 1_000_000
_REPORT_EVERY = 2000


@dataclass(frozen=True, eq=False)
class Tokens:
    """Every word of some texts. Text i holds `form_ids[starts[i]:starts[i + 1]]`."""

    form_ids: np.ndarray
    follows: np.ndarray  # whether only a space or a hyphen lies between a word and the one before
    starts: np.ndarray
    forms: list[tuple[str, str]]  # (language, form)

    def texts_at(self, places: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.starts, places, side="right") - 1

    def count(self, columns: np.ndarray, width: int) -> csr_array:
        """Texts x columns, given each token's column, or -1 for none."""
        places = np.flatnonzero(columns >= 0)
        before = np.searchsorted(places, self.starts).astype(np.int32)
        counts = csr_array(
            (np.ones(len(places), np.int32), columns[places], before),
            shape=(len(self.starts) - 1, width),
        )
        counts.sum_duplicates()
        return counts


class _ChunkReader(dict[str, bytes]):
    """The packed form ids of each stretch between spaces, worked out when first met."""

    def __init__(self, language: str, form_ids: dict[tuple[str, str], int]) -> None:
        self._language = language
        self._form_ids = form_ids

    def __missing__(self, chunk: str) -> bytes:
        if len(self) >= _REMEMBERED_CHUNKS:
            self.clear()
        ids, reached = array("i"), 0
        for start, end, form in words_in_chunk(chunk, self._language):
            if start and not (reached and adjoins(chunk[reached:start])):
                ids.append(_BREAK)
            ids.append(self._form_ids.setdefault((self._language, form), len(self._form_ids)))
            reached = end
        if reached < len(chunk):
            ids.append(_BREAK)
        packed = self[chunk] = ids.tobytes()
        return packed


def tokenise(
    texts: Sequence[str], languages: Sequence[str], on_step: OnStep = ignore_step
) -> Tokens:
    """`languages` has one for each text."""
    form_ids: dict[tuple[str, str], int] = {}
    readers = {language: _ChunkReader(language, form_ids) for language in set(languages)}
    stream, starts = array("i", [_BREAK]), [0]
    for number, (text, language) in enumerate(zip(texts, languages, strict=True)):
        if number % _REPORT_EVERY == 0:
            on_step(Step("Counting words", 0.7 * number / len(texts)))
        chunks = without_markup(text).replace(_BLANK_LINE, " . ").split()
        stream.frombytes(b"".join(map(readers[language].__getitem__, chunks)))
        stream.append(_BREAK)
        starts.append(len(stream))
    ids = np.frombuffer(stream, np.int32)
    is_word = ids != _BREAK
    breaks_before = np.searchsorted(np.flatnonzero(~is_word), starts)
    return Tokens(ids[is_word], is_word[:-1][is_word[1:]], starts - breaks_before, list(form_ids))


def placed_tokens(text: str, language: str) -> tuple[Tokens, list[tuple[int, int]]]:
    """One text's tokens, and where each stands in it."""
    readable = without_markup(text)
    form_ids: dict[tuple[str, str], int] = {}
    ids, follows, places = array("i"), [], [(0, 0)]
    for start, end, form in words_in(readable, language):
        between = readable[places[-1][1] : start]
        spaced = between.isspace() and _BLANK_LINE not in between
        follows.append(bool(ids) and (spaced or adjoins(between)))
        ids.append(form_ids.setdefault((language, form), len(form_ids)))
        places.append((start, end))
    starts = np.array([0, len(ids)])
    return Tokens(np.array(ids, np.int32), np.array(follows, bool), starts, [*form_ids]), places[1:]
