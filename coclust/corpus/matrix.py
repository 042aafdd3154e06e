"""A Corpus to its sparse matrix of counts."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array, vstack

from coclust.corpus import model
from coclust.corpus.model import Corpus, OnProgress, Source, TermMatrix, ignore_progress
from coclust.corpus.text.counting import GAP, count_terms, tokenise
from coclust.corpus.text.languages import AUTO, OTHER, identify_language, sample_of
from coclust.corpus.text.markup import without_addresses, without_markup
from coclust.corpus.text.vocabulary import choose_vocabulary
from coclust.corpus.text.words import fold, word_rules
from coclust.corpus.text_settings import TextSettings
from coclust.errors import InputError
from coclust.messages import counted, listed


def build_matrix(
    corpus: Corpus, settings: TextSettings, on_progress: OnProgress = ignore_progress
) -> TermMatrix:
    taking_part = np.flatnonzero([not reason for reason in corpus.left_out])
    if corpus.texts is None:
        return _from_counts(corpus, taking_part, settings)

    texts = [corpus.texts[row] for row in taking_part]
    on_progress("Counting words", 0.0)
    language = language_of(corpus, settings)
    rules = word_rules(language, settings)
    tokens = tokenise(texts, rules, settings.phrases, on_progress)
    vocabulary = choose_vocabulary(tokens, rules, settings)
    terms = tuple(vocabulary)
    counts = count_terms(tokens, terms)

    status = list(corpus.left_out)
    used = np.diff(counts.indptr) > 0
    for place, row in enumerate(taking_part):
        if used[place]:
            status[row] = model.CLUSTERED
        else:
            forms = tokens.form_ids[tokens.starts[place] : tokens.starts[place + 1]]
            had_words = (tokens.term_of_form[forms] != GAP).any()
            status[row] = model.NO_KEPT_WORDS if had_words else model.NO_WORDS
    notes = []
    if language == OTHER and settings.language == AUTO:
        notes.append(
            "The text is in a language without built-in stop words. Add your own, or lower the "
            "maximum document share."
        )
    matrix = TermMatrix(
        counts if used.all() else counts[used],
        taking_part[used],
        tuple(vocabulary.values()),
        terms,
        tuple(status),
        language,
        rules.stop_words,
        notes=tuple(notes),
    )
    if not corpus.additional_texts:
        return matrix
    related = tokenise(
        corpus.additional_texts,
        rules,
        settings.phrases,
        lambda _, share: on_progress("Counting the additional documents", share),
    )
    targets = {_wording(text) for text in texts}
    repeats = [_wording(text) in targets for text in corpus.additional_texts]
    return _with_additional(matrix, count_terms(related, terms), np.array(repeats))


def language_of(corpus: Corpus, settings: TextSettings) -> str:
    """The language as chosen or as read off the texts; "" for a count table."""
    if corpus.texts is None:
        return ""
    if settings.language != AUTO:
        return settings.language
    texts = [text for text, why in zip(corpus.texts, corpus.left_out, strict=True) if not why]
    prose = (without_addresses(without_markup(text)) for text in sample_of(texts))
    return identify_language(" ".join(" ".join(prose).split()))


def count_new(
    corpus: Corpus, matrix: TermMatrix, settings: TextSettings
) -> tuple[csr_array, np.ndarray]:
    """Every document of `corpus` in the columns of `matrix`, and its share of unknown words."""
    if (corpus.texts is None) != (matrix.language == ""):
        wanted = "texts" if matrix.language else "a count table"
        raise InputError(f"These clusters were made from {wanted}, so new input must be the same.")
    if corpus.texts is None:
        counts = _in_columns(corpus.source, matrix.terms)
        known, total = counts.sum(axis=1), _counts_of(corpus.source).sum(axis=1)
    else:
        tokens = tokenise(corpus.texts, word_rules(matrix.language, settings), settings.phrases)
        counts = count_terms(tokens, matrix.terms)
        known = counts @ np.array([" " not in term for term in matrix.terms], float)
        total = tokens.count(np.where(tokens.term_ids() == GAP, -1, 0), 1).sum(axis=1)
    return counts, np.divide(total - known, total, out=np.zeros(len(total)), where=total > 0)


def _wording(text: str) -> int:
    return hash(" ".join(text.lower().split()))


def _with_additional(matrix: TermMatrix, counts: csr_array, repeats: np.ndarray) -> TermMatrix:
    rows = np.flatnonzero(~repeats)
    counts = counts[rows]
    notes = list(matrix.notes)
    if repeats.any():
        notes.append(
            f"Set aside as repeats of the corpus: {counted(repeats.sum(), 'additional document')}."
        )
    if unrelated := (np.diff(counts.indptr) == 0).sum():
        notes.append(
            "No word in common with the corpus, and so zero similarity: "
            f"{counted(unrelated, 'additional document')}."
        )
    if len(rows) == 0:
        return replace(matrix, notes=tuple(notes))
    return replace(matrix, additional=counts, additional_rows=rows, notes=tuple(notes))


def _from_counts(corpus: Corpus, taking_part: np.ndarray, settings: TextSettings) -> TermMatrix:
    """A count table keeps its rare columns: its maker has already chosen them."""
    source = corpus.source
    counts = _counts_of(source)[taking_part]
    stopped = {fold(word).strip() for word in settings.stop_words}
    wanted = np.array([fold(word).strip() not in stopped for word in source.words])
    filled = counts.sum(axis=0) > 0
    columns = np.flatnonzero(wanted & filled)
    if len(columns) == 0:
        raise InputError("The table has no count above zero outside its stop words.")
    counts = counts[:, columns]
    used = np.diff(counts.indptr) > 0
    status = list(corpus.left_out)
    for row, is_used in zip(taking_part, used, strict=True):
        status[row] = model.CLUSTERED if is_used else model.ALL_ZERO
    empty = [source.words[column] for column in np.flatnonzero(~filled)]
    words = tuple(source.words[column] for column in columns)
    matrix = TermMatrix(
        counts[used],
        taking_part[used],
        words,
        words,
        tuple(status),
        "",
        tuple(sorted(stopped)),
        notes=(f"Set aside {counted(len(empty), 'all-zero column')}: {listed(empty)}.",)
        if empty
        else (),
    )
    if not corpus.additional_texts:
        return matrix
    own = np.flatnonzero([reason == model.ADDITIONAL for reason in corpus.left_out])
    parts = [_counts_of(source)[own][:, columns]]
    if corpus.additional_source is not None:
        parts.append(_in_columns(corpus.additional_source, words))
    related = csr_array(vstack(parts, format="csr"))
    targets = set(_row_contents(matrix.counts))
    repeats = [row in targets for row in _row_contents(related)]
    return _with_additional(matrix, related, np.array(repeats))


def _row_contents(counts: csr_array) -> list[tuple[tuple[int, float], ...]]:
    rows = counts.tolil()
    return [tuple(zip(*row, strict=True)) for row in zip(rows.rows, rows.data, strict=True)]


def _counts_of(source: Source) -> csr_array:
    assert source.counts is not None
    return source.counts


def _in_columns(source: Source, words: Sequence[str]) -> csr_array:
    """A count table's cells under the columns named `words`."""
    column_of = {word: column for column, word in enumerate(words)}
    cells = _counts_of(source).tocoo()
    columns = np.array([column_of.get(word, -1) for word in source.words], np.int32)[cells.col]
    known = columns >= 0
    return csr_array(
        (cells.data[known], (cells.row[known], columns[known])), shape=(cells.shape[0], len(words))
    )
