"""A document's text is prose: no tags, no entities, and no other column in its place."""

import pytest

from coclust.corpus.matrix import build_matrix
from coclust.corpus.text_settings import TextSettings
from coclust.errors import InputError
from tests.corpus.answers import ANSWERS, ROWS
from tests.corpus.helpers import as_csv, corpus_of, load

SENTENCE = "Fish & chips cost £5 here."
PAGE = (
    "<!DOCTYPE html><html><head><style>p { color: red }</style></head><body><nav>Home</nav>"
    + (
        '<div class="a b"><p>Fish &amp; <a href="/a. B">ch<b>ips</b></a><!-- A. B -->\n cost '
        '&#163;5 here.<script>var a = "B. C";</script><span hidden>Menu</span></p>'
    )
    * 600
)


@pytest.mark.parametrize("name", ["a.html", "a.txt"])
def test_a_long_web_page_is_prose(name):
    texts = load(name, PAGE).texts
    assert " ".join(texts).split() == SENTENCE.split() * 600
    assert len(texts) > 30


def test_cells_lose_their_markup_but_the_table_keeps_it():
    cells = ["Tea &amp;amp; cake &lt;3", "<p>One</p><p>Two</p>", "One<br />Two", "R&notD; a <b> c"]
    corpus = corpus_of(cells)
    assert corpus.texts == ("Tea & cake <3", "One\n\nTwo", "One\nTwo", cells[3])
    assert corpus.table["text"].tolist() == cells


def test_a_mail_in_html_is_prose():
    mail = "Subject: Lunch\nContent-Type: text/html\n\n<p>Fish &amp; chips</p>"
    assert load("a.eml", mail).texts == ("Lunch\n\nFish & chips",)


@pytest.mark.parametrize("header", [("Title", "Abstract"), ("TI", "AB")])
@pytest.mark.parametrize("none", ["", "[No abstract available]"])
def test_a_paper_without_an_abstract_has_its_title(header, none):
    rows = [header, *((f"Study {n}", text) for n, text in ROWS), ("On elms", none)]
    assert load("a.csv", as_csv(rows)).texts == (*ANSWERS, "On elms")


@pytest.mark.parametrize("heading", ["text", "comment", "What should change?"])
@pytest.mark.parametrize("nothing", ["", "n/a"])
@pytest.mark.parametrize("other", ["site", "Where did you stay?"])
def test_no_column_stands_in_for_an_empty_one(heading, nothing, other):
    sites = ["by the old harbour", "in the town"]
    rows = [("id", other, heading), *((n, sites[n % 2], nothing) for n, _ in ROWS)]
    with pytest.raises(InputError, match="no answer" if nothing else f"no text in {heading[:-1]}"):
        build_matrix(load("a.csv", as_csv(rows)), TextSettings())


@pytest.mark.parametrize("heading", ["Why?", "verbatim"])
def test_a_question_that_nobody_answered_does_not_hide_the_answers(heading):
    rows = [("id", "Any other comments?", heading), *((n, "", text) for n, text in ROWS)]
    assert load("a.csv", as_csv(rows)).texts == tuple(ANSWERS)


def test_a_typeface_is_no_part_of_a_text_but_a_tag_that_is_talked_about_is():
    table = "text\nThe <b>bus</b> emits CO<sub>2</sub>\nIs <b> or <strong> better\n"
    assert load("a.csv", table).texts == ("The bus emits CO2", "Is <b> or <strong> better")
