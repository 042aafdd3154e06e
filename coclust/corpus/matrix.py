"""A Corpus to its sparse matrix of counts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from coclust.cache import cached
from coclust.corpus import model
from coclust.corpus.account import language_summary
from coclust.corpus.additional_counts import with_additional
from coclust.corpus.model import Corpus, TermMatrix
from coclust.corpus.table_matrix import counts_of, from_counts, in_columns
from coclust.corpus.text.counting import Terms, count_terms, matrix_columns, read_terms
from coclust.corpus.text.identification import language_among
from coclust.corpus.text.keyword_lists import keyword_tokens, look_like_keywords
from coclust.corpus.text.languages import AUTO, LANGUAGES, OTHER
from coclust.corpus.text.markup import has_words
from coclust.corpus.text.no_answer import is_placeholder, non_answers
from coclust.corpus.text.reading import (
    commonest_first,
    corpus_tokens,
    languages_of,
    row_languages,
)
from coclust.corpus.text.tokens import Tokens, tokenise
from coclust.corpus.text.vocabulary import choose_vocabulary, written_forms
from coclust.corpus.text.words import word_rules
from coclust.corpus.text_settings import TextSettings, members
from coclust.errors import InputError
from coclust.messages import listed
from coclust.progress import OnStep, Step, ignore_step

_KEYWORDS = (
    "These texts look like lists of keywords. To count each keyword whole, turn on "
    "“The text is a list of keywords” (--keyword-list)."
)


def build_matrix(
    corpus: Corpus,
    settings: TextSettings,
    on_step: OnStep = ignore_step,
    judged: Mapping[str, str] | None = None,
) -> TermMatrix:
    """A run by meaning gives the texts that its model `judged` to be non-answers, and their kinds.

    Such a run keeps the texts that only their meaning can place. One whose words are all too rare
    keeps one, unless the user raised the bar. One of only stop words has an empty row.
    """
    by_meaning = judged is not None
    taking_part = np.flatnonzero([not reason for reason in corpus.left_out])
    if corpus.texts is None:
        return from_counts(corpus, taking_part, settings)

    on_step(Step("Counting words", 0.0))
    by_row = row_languages(corpus, settings.language)
    languages = commonest_first(by_row)
    tokens = _tokens(corpus, by_row, settings, on_step)
    kinds = non_answers(corpus.texts, settings, judged or {})
    terms = read_terms(tokens, languages[0], settings, on_step).without(np.array(kinds) != "")
    rare_too = by_meaning and settings.min_df <= TextSettings().min_df
    vocabulary = choose_vocabulary(terms, len(taking_part), settings, rare_too)
    counts = count_terms(terms, {term: column for column, term in enumerate(vocabulary)})
    status = _status(corpus, kinds, np.diff(counts.indptr) > 0, terms, by_meaning)
    used = np.array([each in model.TAKING_PART for each in status])
    stop_words = {word for each in languages for word in word_rules(each, settings).stop_words}
    matrix = TermMatrix(
        counts if used.all() else counts[used],
        np.flatnonzero(used),
        tuple(vocabulary.values()),
        tuple(vocabulary),
        status,
        languages[0],
        tuple(sorted(stop_words)),
        languages=by_row if len(languages) > 1 else (),
    )
    matrix = replace(
        matrix, notes=_language_notes(matrix, settings) + _join_notes(matrix, settings)
    )
    if not settings.keyword_list and look_like_keywords(corpus.texts):
        matrix = replace(matrix, notes=(*matrix.notes, _KEYWORDS))
    if not corpus.additional_texts:
        return matrix
    related = _terms_like(
        matrix,
        corpus.additional_texts,
        settings,
        lambda step: on_step(Step("Counting the additional documents", step.progress)),
    )
    targets = {_wording(corpus.texts[row]) for row in taking_part}
    repeats = [_wording(text) in targets for text in corpus.additional_texts]
    return with_additional(matrix, count_terms(related, matrix.column_of_term), np.array(repeats))


def language_names(matrix: TermMatrix) -> list[str]:
    """Each corpus row's language, or "" if it has no words. Empty if there is only one."""
    wordless = (model.NO_ANSWER, model.NO_TEXT)
    rows = zip(matrix.languages, matrix.status, strict=False)
    return [LANGUAGES[code] if code and why not in wordless else "" for code, why in rows]


def language_numbers(matrix: TermMatrix) -> np.ndarray | None:
    """Each matrix row's place in `languages_of(matrix)`, or None if there is only one language."""
    if not matrix.languages:
        return None
    places = {code: place for place, code in enumerate(languages_of(matrix))}
    return np.array([places[matrix.languages[row]] for row in matrix.rows], np.int8)


def forms_of(
    corpus: Corpus, matrix: TermMatrix, settings: TextSettings, column: int
) -> dict[str, int]:
    """The ways that a column's word is written, with the uses of each, commonest first."""
    if corpus.texts is None:
        return {matrix.words[column]: int(matrix.counts[:, [column]].sum())}
    return forms_by_column(corpus, matrix, settings).get(column, {})


@cached(lambda corpus, matrix, settings: (corpus.digest, matrix.terms, settings), size=2)
def forms_by_column(
    corpus: Corpus, matrix: TermMatrix, settings: TextSettings
) -> dict[int, dict[str, int]]:
    """`forms_of` for every column of a corpus of texts."""
    languages = matrix.languages or row_languages(corpus, matrix.language)
    terms = read_terms(_tokens(corpus, languages, settings), matrix.language, settings)
    terms = terms.without(np.isin(matrix.status, (model.NO_ANSWER, model.NOTHING_TO_SAY)))
    return written_forms(terms, *matrix_columns(terms, matrix.column_of_term))


def count_new(
    corpus: Corpus, matrix: TermMatrix, settings: TextSettings
) -> tuple[csr_array, np.ndarray]:
    """Every document of `corpus` in the columns of `matrix`, and its share of unknown words."""
    if (corpus.texts is None) != (matrix.language == ""):
        wanted = "texts" if matrix.language else "a count table"
        raise InputError(f"These clusters were made from {wanted}, so new input must be the same.")
    if corpus.texts is None:
        counts = in_columns(corpus.source, matrix.terms)
        known, total = counts.sum(axis=1), counts_of(corpus.source).sum(axis=1)
    else:
        terms = _terms_like(matrix, corpus.texts, settings)
        columns, lengths = matrix_columns(terms, matrix.column_of_term)
        counts = terms.tokens.count(columns, len(matrix.terms)).astype(np.float64)
        is_word = np.where(lengths == 1, terms.is_wanted(), columns >= 0)
        known, total = counts.sum(axis=1), terms.tokens.count(is_word - 1, 1).sum(axis=1)
    return counts, np.divide(total - known, total, out=np.zeros(len(total)), where=total > 0)


def _tokens(
    corpus: Corpus,
    languages: tuple[str, ...],
    settings: TextSettings,
    on_step: OnStep = ignore_step,
) -> Tokens:
    if settings.keyword_list:
        return keyword_tokens(corpus.texts or (), languages)
    return corpus_tokens(corpus, languages, on_step)


def _terms_like(
    matrix: TermMatrix,
    texts: Sequence[str],
    settings: TextSettings,
    on_step: OnStep = ignore_step,
) -> Terms:
    """Further texts, read in the languages of `matrix`."""
    languages = languages_of(matrix)
    each = [language_among(text, languages) for text in texts]
    tokens = (
        keyword_tokens(texts, each) if settings.keyword_list else tokenise(texts, each, on_step)
    )
    return read_terms(tokens, matrix.language, settings, on_step)


def _status(
    corpus: Corpus, kinds: Sequence[str], used: np.ndarray, terms: Terms, by_meaning: bool
) -> tuple[str, ...]:
    texts, left_out = corpus.texts or (), corpus.left_out
    status = [reason or model.CLUSTERED for reason in left_out]
    wanted, starts = terms.is_wanted(), terms.tokens.starts
    for row in np.flatnonzero(~used).tolist():
        if left_out[row]:
            continue
        if kinds[row]:
            status[row] = kinds[row]
        elif wanted[starts[row] : starts[row + 1]].any():
            status[row] = model.NO_KEPT_WORDS
        elif is_placeholder(texts[row]):
            status[row] = model.NO_ANSWER
        elif not (by_meaning and has_words(texts[row])):
            status[row] = model.NO_WORDS
    return tuple(status)


def _language_notes(matrix: TermMatrix, settings: TextSettings) -> tuple[str, ...]:
    if matrix.languages:
        return (
            f"The texts are in {language_summary(matrix)}. Each loses its own language's stop "
            "words. By meaning a theme spans the languages; by words alone it tends to hold one.",
        )
    if matrix.language == OTHER and settings.language == AUTO:
        return (
            "The text is in a language without built-in stop words. Add your own, or lower the "
            "maximum document share.",
        )
    return ()


def _join_notes(matrix: TermMatrix, settings: TextSettings) -> tuple[str, ...]:
    rules = [word_rules(each, settings, matrix.language) for each in languages_of(matrix)]
    typed = (member for entry in settings.join_words for member in members(entry))
    idle = [member for member in typed if not any(each.term_of(member) for each in rules)]
    if not idle:
        return ()
    return (f"Not joined, since a stop word or a number must be kept first: {listed(idle)}.",)


def _wording(text: str) -> int:
    return hash(" ".join(text.lower().split()))
