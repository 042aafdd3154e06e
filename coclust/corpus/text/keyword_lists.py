"""Texts that are lists of keywords, such as "civil society; COVID-19". Each is one token."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from coclust.corpus.text.scanning import fold_in
from coclust.corpus.text.tokens import Tokens

_MARKS, _COMMAS = ";|\n\t；", ",，、"
_OUTER_SIGNS = " \r\xa0.\"'“”[]*"
_SAMPLED, _MOST_WORDS = 200, 4


def keywords_in(text: str) -> Iterator[tuple[int, int]]:
    """Commas part keywords only where nothing else does: "Education, Medical; Ethics" has two."""
    marks = _MARKS if any(mark in text.strip() for mark in _MARKS) else _COMMAS
    for entry in re.finditer(f"[^{marks}]+", text):
        if keyword := entry[0].strip(_OUTER_SIGNS):
            yield (start := entry.start() + entry[0].index(keyword)), start + len(keyword)


def keyword_tokens(texts: Sequence[str], languages: Sequence[str]) -> Tokens:
    """A text with no language takes no part."""
    id_of: dict[tuple[str, str], int] = {}
    ids, starts = [], [0]
    for text, language in zip(texts, languages, strict=True):
        for start, end in keywords_in(text) if language else ():
            form = " ".join(fold_in(text[start:end], language).split())
            ids.append(id_of.setdefault((language, form), len(id_of)))
        starts.append(len(ids))
    return Tokens(np.array(ids, np.int32), np.zeros(len(ids), bool), np.array(starts), list(id_of))


def look_like_keywords(texts: Sequence[str]) -> bool:
    """Whether most are short entries with semicolons between."""
    sample = [text for text in texts[:: 1 + len(texts) // _SAMPLED] if text.strip()]
    lists = (text for text in sample if 0 < len(text.split()) <= _MOST_WORDS * text.count(";"))
    return 2 * sum(1 for _ in lists) > len(sample)
