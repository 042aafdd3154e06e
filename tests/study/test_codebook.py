import pandas as pd
import pytest

from coclust.errors import InputError
from tests.study.planted import by_row, planted_study, planted_table, rows_on, theme_of


def names_by_row(study):
    run = study.run
    return [run.themes.of("doc", theme).name for theme in by_row(run).values()]


@pytest.mark.parametrize("kind", ["csv", "xlsx", "qdc"])
def test_a_codebook_serves_another_study(tmp_path, kind):
    study = planted_study(4)
    for subject in ("bags", "food", "seats", "money"):
        study.rename(theme_of(study.run, subject), subject)
    study.add_theme("=Pets", words=['"guide dog, cat"', "pet*"], note="-a\nb", description="Zoo")
    table = study.codebook(tmp_path / f"book.{kind}")
    other = planted_study(table=planted_table(1)).import_codebook(tmp_path / f"book.{kind}")
    pd.testing.assert_frame_equal(other.codebook(), table)
    assert names_by_row(other.learn()) == planted_table(1)["subject"].tolist()
    assert other.import_codebook(table).codebook().equals(table)  # twice is once


def test_an_analysts_own_sheet_is_understood():
    sheet = b"Category;Code;Keywords\nCabin;Food;meal, snack\n;;\nCabin;Seats;legroom\n;Money;fee\n"
    study = planted_study().import_codebook(("codes.csv", sheet))
    assert study.codebook()[["name", "parent", "words"]].to_numpy().tolist() == [
        ["Cabin", "", ""],
        ["Food", "Cabin", "meal, snack"],
        ["Seats", "Cabin", "legroom"],
        ["Money", "", "fee"],
    ]


def test_documents_are_quoted_only_on_request_and_then_teach():
    study = planted_study()
    rows = rows_on(study, "money")[:3]
    study.add_theme("Money", examples=rows)
    assert study.codebook()["examples"].tolist() == [""]
    table = study.codebook(examples=2).assign(words="")
    assert table["examples"][0].splitlines() == [study.corpus.texts[row] for row in rows[:2]]
    other = planted_study(table=planted_table(1)).import_codebook(table)
    taken = {row for row, theme in by_row(other.run).items() if theme == 0}
    assert len(taken) > 30 and taken <= set(rows_on(other, "money"))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"name": ["", "B"], "words": ["fee", "bag"]}, "Row 1 of the codebook has no name"),
        ({"name": ["B"], "parent": ["Mine"]}, "has documents of its own"),
        ({"name": [f"T{n}" for n in range(200)]}, "at most 200 themes"),
    ],
)
def test_a_codebook_that_cannot_be_used_changes_nothing(table, message):
    study = planted_study(4).rename(0, "Mine")
    with pytest.raises(InputError, match=message):
        study.import_codebook(pd.DataFrame(table))
    assert len(study.history()) == 1


def test_a_studys_own_codebook_changes_no_theme():
    study = planted_study(4)
    before = by_row(study.run)
    assert by_row(study.import_codebook(study.codebook(examples=5)).run) == before
    assert len(study.codebook()) == 4


def test_card_words_do_not_overrule_the_users_own():
    study = planted_study(4)
    study.add_theme("Fees", words="fee")
    other = planted_study().import_codebook(study.codebook())
    assert [row for row, theme in by_row(other.run).items() if theme == 4] == study.search("fee")


def test_only_these_themes_gives_up_the_others():
    book = pd.DataFrame({"name": ["Fees", "Meals"], "words": ["fee", "meal"]})
    study = planted_study(4).import_codebook(book, only=True)
    assert study.themes()["name"].tolist() == ["Fees", "Meals"]
    assert study.themes()["documents"].sum() == len(study.search("fee OR meal"))
