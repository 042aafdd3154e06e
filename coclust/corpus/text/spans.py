"""Where the vocabulary's words stand in a text as written."""

import numpy as np

from coclust.corpus.model import TermMatrix
from coclust.corpus.text.counting import matrix_columns, read_terms
from coclust.corpus.text.identification import language_among
from coclust.corpus.text.reading import languages_of
from coclust.corpus.text.tokens import placed_tokens
from coclust.corpus.text_settings import TextSettings


def word_spans(
    text: str, matrix: TermMatrix, settings: TextSettings, row: int | None = None
) -> list[tuple[int, int, int]]:
    """(start, end, column), in order and without overlap.

    `row` is the corpus row that the text comes from. Without it, the text tells its own language.
    """
    if row is not None and matrix.languages and matrix.languages[row]:
        language = matrix.languages[row]
    else:
        language = language_among(text, languages_of(matrix))
    tokens, places = placed_tokens(text, language)
    terms = read_terms(tokens, matrix.language, settings)
    # Only the text's own pairs are looked up, since the vocabulary may hold thousands.
    names, known = list(terms.id_of), matrix.column_of_term
    pairs = (f"{names[terms.ids[at]]} {names[terms.ids[at + 1]]}" for at in terms.pair_places)
    near = (*names, *pairs, *terms.own_phrases.values())
    columns, opening = matrix_columns(terms, {term: known[term] for term in near if term in known})
    last = np.arange(len(columns))
    last[opening] += 1
    return [
        (places[at][0], places[last[at]][1], int(columns[at]))
        for at in np.flatnonzero(columns >= 0)
    ]
