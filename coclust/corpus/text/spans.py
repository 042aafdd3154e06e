"""Where the vocabulary's words stand in a text as written."""

import re

from coclust.corpus.model import TermMatrix
from coclust.corpus.text.counting import adjoins
from coclust.corpus.text.markup import without_markup
from coclust.corpus.text.words import word_rules
from coclust.corpus.text_settings import TextSettings

_CHUNK = re.compile(r"\S+")


def word_spans(text: str, matrix: TermMatrix, settings: TextSettings) -> list[tuple[int, int, int]]:
    """(start, end, column), in order and without overlap: a phrase hides its two words."""
    rules = word_rules(matrix.language, settings)
    column_of = matrix.column_of_term
    prose = without_markup(text)
    spans: list[tuple[int, int, int]] = []
    last_start, last_end, last_term = 0, 0, ""
    for chunk in _CHUNK.finditer(prose):
        for start, end, form in rules.forms(chunk[0]):
            start, end, term = chunk.start() + start, chunk.start() + end, rules.term(form)
            phrase = column_of.get(f"{last_term} {term}")
            if phrase is not None and adjoins(prose[last_end:start]):
                if last_term in column_of:
                    spans.pop()
                spans.append((last_start, end, phrase))
                term = ""
            elif term in column_of:
                spans.append((start, end, column_of[term]))
            last_start, last_end, last_term = start, end, term
    return spans
