import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coclust.analysis.documents.search import any_of, search, search_spans
from coclust.cache import forget_all
from coclust.corpus.samples import load_sample
from coclust.pipeline import fit
from coclust.settings import Settings
from tests.corpus.helpers import as_csv, corpus_of, load


def run_of(corpus, **settings):
    values = {"method": "bisection", "doc_clusters": 2, "min_df": 1, "similarity": "words"}
    return fit(corpus, Settings.of(**values | settings))


TEXTS = [
    "He said the train was late again",
    "AI will refund the children's tickets",
    "The bus stop is not clean; refunds are slow",
    "I took the bus. Stop raising fares by £5 in 2024",
    "@BigAir Wi-Fi is non-refundable, see example.org 😀",
    "Willing staff, <span class='late'>grey</span> buses and late",
    "trains in the U.S. and the European Union",
    "The EU has wifi",
]
RUN = run_of(corpus_of(TEXTS), join_words=("eu=european union",), stop_words=("train",))


def found(run, query):
    return run.matrix.rows[search(run, query)].tolist()


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("AI", [1]),
        ("rain", []),
        ("Trains", [0, 6]),
        ("child", [1]),
        ("gray", [5]),
        ("say", [0]),
        ("not", [2]),
        ("will", [1]),
        ("2024", [3]),
        ("202", []),
        ("span", []),
        ("bus stop", [2, 3]),
        ('"bus stop"', [2]),
        ("“buses stops", [2]),
        ('"is not clean"', [2]),
        ('"late trains"', []),
        ('"stop bus"', []),
        ("U.S.", [6]),
        ("wi-fi", [4, 7]),
        ("bus OR train", [0, 2, 3, 5, 6]),
        ("late bus OR train", [0, 5]),
        ("(bus OR train) AND late", [0, 5]),
        ("bus or train", []),
        ("bus -stop", [5]),
        ('bus -"bus stop"', [3, 5]),
        ("bus NOT late", [2, 3]),
        ("-(bus OR train)", [1, 4, 7]),
        ("tick*", [1]),
        ("icket*", []),
        ('"bus st*"', [2]),
        ("@bigair", [4]),
        ("bigair", [4]),
        ("😀", [4]),
        ("example.org", [4]),
        ("EU", [6, 7]),
        ('"European Union"', [6, 7]),
        ("union", [6]),
        ("  ", list(range(8))),
    ],
)
def test_a_query_finds_whole_words_in_their_forms(query, rows):
    assert found(RUN, query) == rows


def test_spans_mark_what_was_asked_for():
    text = "<i>Buses</i> and the Bus  stop, not trains: AI said £"
    spans = search_spans(RUN, text, '"bus stop" OR bus OR ai OR £ -train')
    assert [text[start:end] for start, end in spans] == ["Buses", "Bus  stop", "AI", "£"]


@given(st.lists(st.sampled_from(["bus", "OR", "late", "NOT", "经", *'-"*() \\[.@']), max_size=8))
def test_any_query_has_an_answer_that_its_spans_agree_with(pieces):
    query = "".join(pieces)
    for text, matches in zip(TEXTS, search(RUN, query), strict=True):
        spans = search_spans(RUN, text, query)
        assert np.all(np.diff(np.ravel(spans)) >= 0)
        if matches and query.strip('"').isalpha():
            assert spans


def test_it_equals_a_literal_search_even_when_the_corpus_must_be_read_again():
    corpus = load_sample("teaching")
    run = run_of(corpus, stem=False, variants=False, min_df=5)
    forget_all()
    words = re.findall(r"[a-z]+", " ".join(corpus.texts[::20]).lower())
    for phrase in [*words[::3], *map(" ".join, zip(words[::5], words[1::5], strict=False))]:
        literal = re.compile(rf"(?<![\w']){phrase.replace(' ', '[ -]')}\b", re.IGNORECASE)
        expected = [row for row in run.matrix.rows if literal.search(corpus.texts[row])]
        assert found(run, f'"{phrase}"') == expected or phrase.split()[0] == "s"


def test_any_of_quotes_what_would_be_syntax():
    assert found(RUN, any_of(["bus stop", "OR", "-AI", "fare*", ""])) == [1, 2, 3]


@pytest.mark.parametrize(
    ("texts", "query", "rows"),
    [
        (["我们学习经济学", "经济政策很好", "天气很好"], "经济", [0, 1]),
        (["我们学习经济学", "经济政策很好", "天气很好"], "经济 -政策", [0]),
        (["うどんがおいしかった", "へやがきれい", "おいしいパン"], "おいしい", [0, 2]),
        (["รถเมล์แพงมาก", "รถเมล์มาช้า", "อาหารแพง"], "มา", [1]),
        (["รถเมล์แพงมาก", "รถเมล์มาช้า", "อาหารแพง"], "รถเมล์แพง", [0]),
        (["버스가 늦어요", "버스는 비싸요", "도서관이 좋아요"], "버스", [0, 1]),
        (["ΤΟ ΛΕΩΦΟΡΕΙΟ ΑΡΓΕΙ", "Το λεωφορείο είναι ακριβό", "κρύο φαγητό"], "λεωφο*", [0, 1]),
    ],
)
def test_other_scripts(texts, query, rows):
    run = run_of(corpus_of(texts))
    assert found(run, query) == rows
    assert search_spans(run, texts[rows[0]], query)


def test_a_count_table_is_searched_by_its_columns_and_row_names():
    header = ["site", "Poa annua", "Poa trivialis", "w1", "w10"]
    rows = [["north", 1, 0, 2, 0], ["south", 0, 3, 0, 1], ["east", 0, 0, 0, 4]]
    run = run_of(load("a.csv", as_csv([header, *rows])))
    queries = ("poa", '"poa annua"', "w1", "w1*", "w10 -poa", "East", "eas")
    assert [found(run, each) for each in queries] == [[0, 1], [0], [0], [0, 1, 2], [2], [2], []]
    assert search_spans(run, "w10 ×4, w1 ×2", "w1") == [(8, 10)]
