"""Exports of Nexis and Factiva. The articles are model-written."""

import pytest

from coclust.corpus.read import read_files
from tests.corpus.answers import ROWS
from tests.corpus.helpers import load, read
from tests.corpus.test_units import as_word, run

BODY = "IN the hall, guests complained.\n\nNote: {text}."
# What stands before the articles, each article, and what stands after them.
LAYOUTS = {
    "nexis": (
        "Download Request: Items 1-4\n\nTerms: hotel\n\n",
        "      {n} of 4 DOCUMENTS\n\n      The Example Post\n\n   May {n}, 2024 Monday\n"
        "   Edition 1\n\n{text}\n\nBYLINE: Ana Example\n\nLENGTH: 30 words\n\n"
        f"{BODY}\n\nLOAD-DATE: June 9, 2024\n\nLANGUAGE: ENGLISH\n\n   Copyright 2024 Example\n\n",
        "",
    ),
    "nexis uni": (
        "Job Number: 1\n\nDocuments (4)\n\n1. A headline\n\nSearch Terms: hotel\n\n",
        "{text}\n\nThe Example Post\n\nMay {n}, 2024 Monday\n\nCopyright 2024 Example\n\n"
        "Length:\xa030 words\n\nByline:\xa0Ana Example\n\n"
        f"Body\n\n{BODY}\n\nLoad-Date: June 9, 2024\n\nEnd of Document\n\n",
        "",
    ),
    "factiva": (
        "",
        "News\n\n{text}\n\nBy Ana Example\n\n1,030 words\n\n{n} May 2024\n\n09:15\n\n"
        "The Example Post\n\nEXPO\n\n7\n\nEnglish\n\n© 2024 Example\n\n"
        f"{BODY}\n\nDocument EXPO00002024050{{n}}ek5100001\n\n",
        "Search Summary\n\nText hotel\n",
    ),
    "factiva with tags": (
        "",
        "SE\n\nNews\n\nHD\n\n{text}\n\nBY\n\nBy Ana Example\n\nWC\n\n30 words\n\nPD\n\n"
        "{n} May 2024\n\nSN\n\nThe Example Post\n\nLA\n\nEnglish\n\nLP\n\n"
        + BODY.replace("Note", "TD\n\nNote")
        + "\n\nNS\n\ngcat : General News\n\nAN\n\nDocument EXPO00002024050{n}ek5100001\n\n",
        "",
    ),
}
SAVED_AS = {
    "a.txt": lambda text: text.replace("\n", "\r\n"),
    "a.docx": lambda text: as_word(
        *("<w:r><w:br/></w:r>".join(map(run, each.split("\n"))) for each in text.split("\n\n"))
    ),
    "a.html": lambda text: "<p>" + text.replace("\n\n", "<p>").replace("\n", "<br>"),
    "a.rtf": lambda text: (
        "{\\rtf1 " + text.replace("\n\n", "\\par ").replace("\n", "\\line ") + "}"
    ),
}


def export(layout):
    before, article, after = LAYOUTS[layout]
    return before + "".join(article.format(n=n, text=text) for n, text in ROWS[:4]) + after


@pytest.mark.parametrize("name", SAVED_AS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_export_is_a_row_an_article(layout, name):
    corpus = load(name, SAVED_AS[name](export(layout)), encoding="utf-8")
    expected = [f"{text}\n\n{BODY.format(text=text)}".split() for _, text in ROWS[:4]]
    assert [text.split() for text in corpus.texts] == expected
    assert corpus.table[["paper", "author"]].to_numpy().tolist() == 4 * [
        ["The Example Post", "Ana Example"]
    ]
    assert corpus.table["date"][2] in ("May 3, 2024", "3 May 2024")
    assert "date" in corpus.layout.metadata_columns


def test_exports_of_several_layouts_are_joined():
    source = read_files([(f"{each}.txt", export(each).encode()) for each in LAYOUTS])
    assert source.table["paper"].tolist() == ["The Example Post"] * 16


def test_an_article_in_no_known_layout_is_kept_whole():
    table = read("a.txt", export("nexis") + "5 of 5 DOCUMENTS\n\nWords alone\n").table
    assert table["text"].tolist()[4:] == ["Words alone"]
