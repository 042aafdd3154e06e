"""Which column is the text, and whether a table holds texts at all."""

import json
import random
from dataclasses import replace

import pandas as pd
import pytest

from coclust.corpus.build import make_corpus
from coclust.corpus.layout import carried_layout, chosen_layout, guess_layout
from coclust.corpus.model import RowFilter
from coclust.corpus.text_columns import text_candidates
from coclust.errors import InputError
from tests.corpus.answers import ANSWERS, ROWS
from tests.corpus.helpers import as_csv, load, read

SHORT = ["pool", "noisy room", "parking", "staff", "cold tea", "view", "bed", "price", "wifi"]
SHORT += ["lift", "slow desk", "garden"]
WORDS = ["oak", "ash", "elm", "yew", "fir", "class"]
BOXES = ["From a friend or a relative", "An advert in the local paper", "A poster at the station"]
BOXES += ["A search on the web", "I have stayed here before", "My employer booked it for me"]


def table(**columns):
    return pd.DataFrame(columns).to_csv(index=False)


def survey(names, values, answers, rows=120):
    draw = random.Random(0)
    columns = {name: [draw.choice(values) for _ in range(rows)] for name in names}
    opened = {name: [draw.choice(each) for _ in range(rows)] for name, each in answers.items()}
    return table(ID=range(rows), **columns, **opened)


@pytest.mark.parametrize("answers", [SHORT, SHORT + [""] * 60, SHORT + ["-99", "NA"] * 20])
@pytest.mark.parametrize("names", [[f"Q{n}" for n in range(1, 9)], WORDS])
@pytest.mark.parametrize("scale", [range(1, 6), range(5), range(11)])
def test_ratings_beside_short_answers_are_texts(scale, names, answers):
    assert load("a.csv", survey(names, scale, {"other": answers})).layout.text_columns == ("other",)


def test_skipped_answers_beside_any_numbers_are_texts():
    content = survey(["age", "spend", "miles"], range(18, 400), {"why": SHORT[::2] + [""] * 6})
    assert load("a.csv", content).layout.text_columns == ("why",)


def test_tick_boxes_of_noughts_and_ones_beside_answers_are_texts():
    assert load("a.csv", survey(WORDS, (0, 0, 1), {"why": ANSWERS})).layout.text_columns == ("why",)


def test_both_open_questions_are_offered():
    answers = {"What was best?": SHORT + [""] * 30, "What was worst?": ANSWERS}
    closed = {"Again?": ["Yes", "No"], "Where?": [each.title() for each in SHORT]}
    source = read("a.csv", survey(["Q1", "Q2"], range(1, 6), answers | closed))
    assert text_candidates(source) == ("What was worst?", "What was best?")
    assert guess_layout(source).metadata_columns == ("Q1", "Q2", "Again?", "Where?")


@pytest.mark.parametrize(
    "described",
    [
        {"doc_id": [7919 * n % 1000 for n, _ in ROWS]},
        {"pmid": [10000 + 7919 * n % 1000 for n, _ in ROWS]},
        {"id": [f"d{n}" for n, _ in ROWS], "title": ANSWERS},
        {"title": ANSWERS},
    ],
)
def test_counts_with_an_id_or_a_title_are_counts(described):
    draw = random.Random(0)
    counts = {word: [draw.choice((0, 0, 0, 1, 3)) for _ in ROWS] for word in WORDS}
    corpus = load("a.csv", table(**described, **counts))
    assert corpus.source.words == tuple(WORDS)
    assert (corpus.layout.id_column, corpus.labels) == (next(iter(described)), None)


def wordier_columns():
    draw = random.Random(0)
    surnames = [a + b for a in ("Al", "Bo", "Ce", "Du", "Ek") for b in ("ton", "by", "ham", "ley")]

    def cited():
        return f"{draw.choice(surnames)} A., {draw.choice(ANSWERS)}, ({draw.randint(1990, 2020)})"

    return {
        "How did you hear of us?": [", ".join(draw.sample(BOXES, 3)) for _ in ROWS],
        "Works": ["; ".join(cited() for _ in range(12)) for _ in ROWS],
        "Guest": [
            f"{draw.choice(surnames)} {draw.choice(surnames)} {n * 'I'}".title() for n, _ in ROWS
        ],
    }


@pytest.mark.parametrize("name", wordier_columns())
def test_a_wordier_column_is_not_the_text(name):
    answers = [text if n % 3 == 0 else "" for n, text in ROWS]
    source = read("a.csv", table(**{name: wordier_columns()[name]}, Q5=answers))
    assert text_candidates(source) == ("Q5",)


def test_a_cut_off_copy_is_not_the_text():
    content = table(text=[f"{each[:15]}…" for each in ANSWERS], whole=ANSWERS)
    assert load("a.csv", content).texts == tuple(ANSWERS)


def test_short_tweets_keep_their_text_beside_long_ones():
    tweets = [
        {"text": f"{text[:12]}…", "extended_tweet": {"full_text": text}}
        if n % 4
        else {"text": text}
        for n, text in ROWS
    ]
    corpus = load("a.jsonl", "\n".join(map(json.dumps, tweets)))
    assert corpus.layout.text_columns == ("extended_tweet.full_text",)
    assert corpus.texts == tuple(ANSWERS)


@pytest.mark.parametrize("orient", ["columns", "index"])
@pytest.mark.parametrize("rows", [2, 24])
def test_pandas_json_with_a_text_index_is_a_row_a_record(rows, orient):
    names = [f"guest {chr(64 + n)}" for n, _ in ROWS]
    frame = pd.DataFrame({"site": "a", "floor": "b", "answer": ANSWERS}, names).head(rows)
    corpus = load("a.json", frame.to_json(orient=orient))
    assert (corpus.texts, corpus.ids) == (tuple(ANSWERS[:rows]), tuple(names[:rows]))


def test_roles_are_carried_to_a_corrected_file():
    columns = {"id": range(24), "topic": ["a", "b"] * 12, "ok": ["y", "n"] * 12, "first": SHORT * 2}
    old = read("a.csv", table(**columns, second=ANSWERS))
    keep = RowFilter("ok", ("y",))
    layout = chosen_layout(old, text_columns="first", label_column="", keep=keep, date_order="dmy")
    new = read("b.csv", table(**columns, second=ANSWERS, site=["x", "y"] * 12))
    carried = carried_layout(layout, old, new)
    assert carried == replace(layout, metadata_columns=(*layout.metadata_columns, "site"))
    with pytest.raises(InputError, match="chosen by the column “ok”"):
        carried_layout(layout, old, read("c.csv", table(second=ANSWERS)))


def test_roles_survive_another_encoding():
    content = as_csv([["Nº", "Café", "text"], *([n, t, t] for n, t in ROWS)]).encode("cp1252")
    old, new = (read("a.csv", content, encoding=each) for each in ("cp1251", "cp1252"))
    layout = chosen_layout(old, text_columns="Cafй")
    assert carried_layout(layout, old, new).text_columns == ("Café",)


def test_notes_about_a_second_file_name_it():
    source, second = read("a.csv", table(text=ANSWERS)), read("more.txt", "\n".join(SHORT))
    assert make_corpus(source, guess_layout(source), second).notes[0].startswith("more.txt: ")
