"""Where the vocabulary's words stand in a text as written."""

import numpy as np

from coclust.corpus.model import TermMatrix
from coclust.corpus.text.counting import PHRASE_LENGTHS, matrix_columns, read_terms
from coclust.corpus.text.identification import language_among
from coclust.corpus.text.keyword_lists import keyword_tokens, keywords_in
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
    if settings.keyword_list:
        tokens, places = keyword_tokens([text], [language]), list(keywords_in(text))
    else:
        tokens, places = placed_tokens(text, language)
    terms = read_terms(tokens, matrix.language, settings)
    # Only the text's own stretches are looked up, since the vocabulary may hold thousands.
    stretches = (each for n in PHRASE_LENGTHS for each in terms.stretches(terms.openings(n), n))
    near, known = (*terms.id_of, *stretches, *terms.own_phrases.values()), matrix.column_of_term
    columns, lengths = matrix_columns(terms, {term: known[term] for term in near if term in known})
    return [
        (places[at][0], places[at + int(lengths[at]) - 1][1], int(columns[at]))
        for at in np.flatnonzero(columns >= 0).tolist()
    ]
