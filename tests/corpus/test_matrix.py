import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coclust.corpus.build import make_corpus
from coclust.corpus.matrix import build_matrix, count_new
from coclust.corpus.model import CLUSTERED, NO_ANSWER, NO_WORDS, NOTHING_TO_SAY
from coclust.corpus.samples import load_sample
from coclust.corpus.text.languages import stop_list
from coclust.corpus.text.spans import word_spans
from coclust.corpus.text.stemming import stemmer
from coclust.corpus.text_settings import TextSettings
from coclust.errors import InputError
from tests.corpus.helpers import corpus_of, words_of

EVERY_WORD = TextSettings(min_df=1, language="en")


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
    matrix = build_matrix(corpus, TextSettings(max_df=0.05, variants=False, phrases=False))
    assert list(matrix.terms) == terms
    expected = [[documents[row][term] for term in terms] for row in matrix.rows]
    assert matrix.counts.toarray().tolist() == expected


def test_limits_that_leave_no_word_are_both_named():
    with pytest.raises(InputError, match=r"at least 3 and at most 50%.*--min-df.*--max-df"):
        build_matrix(corpus_of(["oak ash"] * 5), TextSettings(max_df=0.5))
    with pytest.raises(InputError, match="--text-column"):
        build_matrix(corpus_of(["and the", "42"]), EVERY_WORD)


def test_new_documents_count_the_same_alone_or_in_a_batch():
    corpus, settings = load_sample("teaching"), TextSettings(join_words=("interest rate",))
    matrix = build_matrix(corpus, settings)
    counts, _ = count_new(corpus, matrix, settings)
    assert (counts[matrix.rows] != matrix.counts).nnz == 0
    for row in range(0, 240, 30):
        alone, _ = count_new(corpus_of([corpus.texts[row]]), matrix, settings)
        assert (alone != counts[[row]]).nnz == 0
    new = corpus_of(["the rocket and a zebra", "", "zebra", "interest rates of a zebra"])
    assert count_new(new, matrix, settings)[1].tolist() == [0.5, 0, 1, 0.5]


@pytest.mark.parametrize(
    "code", ["NA", "-99", "n/a", "N.A.", "None.", "[No abstract available]", "#N/A", "--", "k.A."]
)
def test_a_code_for_no_answer_is_no_word_and_says_so(code):
    corpus = corpus_of(["cold soup", *[code] * 4, f"{code}\n\n{code}", f"{code}\n\nsoup", "the"])
    matrix = build_matrix(corpus, EVERY_WORD)
    assert matrix.words == ("cold", "soup")
    kind = NOTHING_TO_SAY if code == "None." else NO_ANSWER
    assert matrix.status == (CLUSTERED, *[kind] * 5, CLUSTERED, NO_WORDS)
    assert corpus.texts[1] == code


def test_a_code_inside_an_answer_is_a_word():
    assert words_of("Na levels are missing") == {"na", "levels", "missing"}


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
    settings = replace(EVERY_WORD, join_words=("health care",))
    matrix = build_matrix(corpus_of([text]), settings)
    spans = word_spans(text, matrix, settings)
    assert [(text[start:end], matrix.words[column]) for start, end, column in spans] == [
        ("Caf&eacute;", "café"),
        ("Health  care", "health care"),
        ("cafe\u0301s", "café"),
        ("经济", "经济"),
        ("政策", "政策"),
    ]


PIECES = [
    "tax",
    "Taxes",
    "the",
    "é",
    "经济",
    "<i>",
    "&amp;",
    "&#39;",
    "a@b.org",
    "@jo",
    "cut",
    "へやがｶﾞｽ",
    "버스가",
    "น้ำ",
    "\n\n",
    *" \n.,-’1İ\0",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_spans_agree_with_the_counts(pieces):
    text = "tax cut " + "".join(pieces)
    settings = replace(EVERY_WORD, join_words=("tax cut", "cut tax", "tax tax"))
    matrix = build_matrix(corpus_of([text]), settings)
    columns = [column for _, _, column in word_spans(text, matrix, settings)]
    assert np.bincount(columns).tolist() == matrix.counts.toarray()[0].tolist()
