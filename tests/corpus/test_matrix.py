import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coclust.corpus.build import make_corpus
from coclust.corpus.matrix import build_matrix, count_new
from coclust.corpus.samples import load_sample
from coclust.corpus.text.languages import stop_list
from coclust.corpus.text.spans import word_spans
from coclust.corpus.text.stemming import stemmer
from coclust.corpus.text_settings import TextSettings
from coclust.errors import InputError
from tests.corpus.helpers import corpus_of, words_of

EVERY_WORD = TextSettings(min_df=1, language="en")
PHRASES = TextSettings(phrases=True)


def test_the_counts_equal_a_literal_count():
    corpus, stem, stopped = load_sample("teaching"), stemmer("en"), set(stop_list("en"))
    documents = [
        Counter(
            stem(word)
            for word in re.findall("[a-z]{2,}", text.lower().replace("'s", ""))
            if word not in stopped
        )
        for text in corpus.texts
    ]
    frequency = Counter(term for document in documents for term in document)
    terms = sorted(term for term, number in frequency.items() if 3 <= number <= 12)
    matrix = build_matrix(corpus, TextSettings(max_df=0.05))
    assert list(matrix.terms) == terms
    expected = [[documents[row][term] for term in terms] for row in matrix.rows]
    assert matrix.counts.toarray().tolist() == expected


def test_limits_that_leave_no_word_are_both_named():
    with pytest.raises(InputError, match=r"at least 3 and at most 50%.*--min-df.*--max-df"):
        build_matrix(corpus_of(["oak ash"] * 5), TextSettings(max_df=0.5))
    with pytest.raises(InputError, match="--text-column"):
        build_matrix(corpus_of(["and the", "42"]), EVERY_WORD)


def test_phrases_stop_at_punctuation_and_stop_words():
    texts = ["Health care. Tax cuts", "health-care, tax cut", "health cares and tax cuts"]
    found = {word for word in words_of(*texts, phrases=True) if " " in word}
    assert found == {"health care", "tax cuts"}
    assert words_of("solitary", phrases=True) == {"solitary"}


def test_a_displayed_word_as_a_stop_word_removes_its_column():
    corpus = load_sample("teaching")
    matrix = build_matrix(corpus, PHRASES)
    assert "interest rates" in matrix.words
    for start in range(3):
        stopped = replace(PHRASES, stop_words=matrix.words[start::3])
        assert set(build_matrix(corpus, stopped).terms).isdisjoint(matrix.terms[start::3])
    without = build_matrix(corpus, replace(PHRASES, stop_words=("interest rates",)))
    assert {"interest", "rates"} <= set(without.words)


@pytest.mark.parametrize("settings", [TextSettings(), PHRASES])
def test_new_documents_count_the_same_alone_or_in_a_batch(settings):
    corpus = load_sample("teaching")
    matrix = build_matrix(corpus, settings)
    counts, _ = count_new(corpus, matrix, settings)
    assert (counts[matrix.rows] != matrix.counts).nnz == 0
    for row in range(0, 240, 30):
        alone, _ = count_new(corpus_of([corpus.texts[row]]), matrix, settings)
        assert (alone != counts[[row]]).nnz == 0
    _, unknown = count_new(corpus_of(["the rocket and a zebra", "", "zebra"]), matrix, settings)
    assert unknown.tolist() == [0.5, 0, 1]


def test_additional_documents_that_repeat_or_share_nothing_are_reported():
    corpus = corpus_of(["oak ash", "oak elm"])
    related = corpus_of(["Oak  ash", "zebra", "elms elm"]).source
    matrix = build_matrix(make_corpus(corpus.source, corpus.layout, related), EVERY_WORD)
    assert matrix.additional_rows.tolist() == [1, 2]
    assert matrix.additional.toarray().tolist() == [[0, 0, 0], [0, 2, 0]]
    assert "repeats of the corpus: 1 additional" in matrix.notes[0]
    assert "zero similarity: 1 additional" in matrix.notes[1]


def test_spans_point_into_the_text_as_written():
    text = "<b>Caf&eacute;</b> “Health  care” isn’t cafe\u0301s; 经济政策"
    settings = replace(EVERY_WORD, phrases=True)
    matrix = build_matrix(corpus_of([text, "health care", "health care"]), settings)
    spans = word_spans(text, matrix, settings)
    assert [(text[start:end], matrix.words[column]) for start, end, column in spans] == [
        ("Caf&eacute;", "café"),
        ("Health  care", "health care"),
        ("cafe\u0301s", "café"),
        ("经济", "经济"),
        ("政策", "政策"),
    ]


PIECES = ["tax", "Taxes", "the", "é", "经济", "<i>", "&amp;", "&#39;", "a@b.org", *" \n.,-’1İ\0"]


@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_spans_agree_with_the_counts(pieces):
    text = "tax " + "".join(pieces)
    matrix = build_matrix(corpus_of([text]), EVERY_WORD)
    columns = [column for _, _, column in word_spans(text, matrix, EVERY_WORD)]
    assert np.bincount(columns).tolist() == matrix.counts.toarray()[0].tolist()
