"""Weights, kinds and rows that are set aside, through the whole life of a study."""

import io

import openpyxl
import pandas as pd
import pytest

from coclust import InputError, Study
from coclust.analysis.base import base_of
from coclust.analysis.words.leanings import word_leaning
from tests.study.studies import QUICK, as_bytes, as_upload, opened, shared

SUBJECTS = ("bus driver late", "park swings broken", "doctor appointment weeks")
SETTINGS = QUICK | {"doc_clusters": 3}


def answers():
    return pd.DataFrame(
        {
            "id": [f"r{n}" for n in range(30)],
            "answer": [f"The {SUBJECTS[n % 3]} again and again, for day {n}" for n in range(30)],
            "wish": [f"Mend the {SUBJECTS[n // 10]}" for n in range(30)],
            "wt": ["2", "0.5", "0.5"] * 10,
            "Age": ["30", "40", "50"] * 9 + ["77.0"] * 3,
            "travel": ["Bus", "Bus, Bicycle", "Car, Bus", "Bicycle", "Car"] * 6,
            "town": ["NYC", "New York", "Leeds", "Bath", "Leeds"] * 6,
        }
    )


def fitted(table=None, **options):
    options = {"weight": "wt"} | options
    return Study(as_upload(answers() if table is None else table), "answer", **options).fit(
        **SETTINGS
    )


def shares(study):
    return sorted(study.themes()["share"].round(3))


def mean_ages(study):
    return sorted(study.means("Age")["mean"].round(1))


def test_a_weight_is_offered_and_then_holds_for_every_figure_with_the_plain_base_beside_it():
    with pytest.warns(UserWarning, match="weight='wt'"):
        study = Study(as_upload(answers()), "answer").fit(**SETTINGS)
    assert shares(study) == [0.333] * 3
    study.use_columns(weight="WT")
    assert (shares(study), study.themes()["documents"].tolist()) == (
        [0.167, 0.167, 0.667],
        [10] * 3,
    )
    table = study.crosstab("town", totals=True)
    assert table.loc[["Weighted base", "Base"], "Total"].tolist() == [30, 30]
    assert sorted(table["Bath"].iloc[:3]) == [1, 1, 4]
    assert word_leaning(study.run, "travel", "Bus").usual == pytest.approx(0.6, abs=0.02)
    assert shares(study.undo()) == [0.333] * 3


def test_each_choice_is_a_step_that_holds_for_every_question_and_survives_saving():
    study = fitted().rename(0, "Mine").use_columns(text="wish").use_columns(text="answer")
    study.use_columns(column_types={"age": {"missing": 77}})
    study.use_columns(column_types={"town": {"merged": {"NYC": "New York"}}})
    study.use_columns(column_types={"town": {"order": ["Leeds"]}})
    assert study.history()["said"].iloc[-1].startswith("Changed how “town” is read.")
    for each in (study, opened(as_bytes(study)).use_columns(text="wish")):
        assert list(each.crosstab("town")) == ["Leeds", "Bath", "New York"]
        assert each.columns().loc["Age"].tolist() == ["number", "30 to 50", "77"]
        assert each.corpus.layout.weight_column == "wt"
    assert mean_ages(study) == [30, 40, 50]
    assert mean_ages(study.undo().undo().undo()) == [34.7, 43.7, 52.7]
    assert mean_ages(study.redo()) == [30, 40, 50]
    assert mean_ages(study.use_columns(column_types={"Age": None})) == [34.7, 43.7, 52.7]


def test_tick_boxes_stay_tick_boxes_when_their_values_are_changed():
    choice = {"merged": {"Bicycle": "Own", "Car": "Own"}, "order": ["Own"]}
    study = fitted(weight=None, column_types={"travel": choice})
    base = study.crosstab("travel", totals=True).loc["Base"]
    assert list(base.items()) == [("Own", 24), ("Bus", 18), ("Total", 30)]


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"column_types": {"town": "number"}}, "cannot be read as numbers"),
        ({"column_types": {"town": "date"}}, "cannot be read as dates"),
        ({"column_types": {"town": {"merged": ["a"]}}}, "as a dict"),
        ({"column_types": {"town": {"numbers": {"Bath": "x"}}}}, "needs a number"),
        ({"column_types": {"town": {"mising": 1}}}, "has no “mising”"),
        ({"column_types": ["town"]}, "as a dict"),
        ({"bring_in": "all"}, "Choose from: repeats"),
        ({"weight": "town"}, r"row 1 \(id r0\)"),
    ],
)
def test_a_choice_that_cannot_hold_is_refused_and_changes_nothing(choice, message):
    study = fitted()
    with pytest.raises(InputError, match=message):
        study.use_columns(**choice)
    assert study.corpus.layout == fitted().corpus.layout


def test_a_wave_may_spell_its_headings_otherwise_but_must_have_the_weights():
    later = answers().assign(id=lambda table: table["id"] + "b").rename(columns=str.upper)
    study = fitted(column_types={"Age": {"missing": 77}})
    with pytest.raises(InputError, match="no column “wt”, which holds the weights"):
        study.add(as_upload(later.drop(columns="WT")), "May")
    study.add(as_upload(later), "May")
    assert list(study.corpus.table) == [*answers(), "wave"]
    assert sorted(study.changes()["share"].round(3)) == [0.167, 0.167, 0.667]
    assert mean_ages(study) == [30, 40, 50]


def test_the_same_wave_again_is_set_aside_until_it_is_brought_in():
    study = fitted().add(as_upload(answers()), "Again")
    assert "Set aside, as repeats: 30." in study.history()["said"].iloc[-1]
    assert study.themes()["documents"].sum() == 30
    assert study.use_columns(bring_in="repeats").themes()["documents"].sum() == 60
    assert study.undo().themes()["documents"].sum() == 30


def with_hidden_parts(table=None):
    """Its first row and its sixth column, the town."""
    book, table = openpyxl.Workbook(), answers().drop(columns="wt") if table is None else table
    for row in [list(table), *table.to_numpy().tolist()]:
        book.active.append(row)
    book.active.row_dimensions[2].hidden = book.active.column_dimensions["F"].hidden = True
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_hidden_rows_and_columns_stay_out_of_a_copy_and_come_in_as_a_step():
    study = Study([("book.xlsx", with_hidden_parts())], "answer").fit(**SETTINGS)
    assert study.documents()["status"][0] == "hidden in the spreadsheet"
    assert "town" not in study.columns().index
    assert opened(shared(study)).corpus.texts == study.corpus.texts[1:]
    assert "town" in study.use_columns(bring_in=["hidden-columns"]).columns().index
    assert study.use_columns(bring_in=["hidden-rows"]).themes()["documents"].sum() == 30
    assert "town" not in study.undo().undo().columns().index


def test_a_copy_gives_the_same_figures_and_names_no_value_that_it_lacks():
    table = answers().assign(id=[f"r{n // 2}" for n in range(30)])
    merged = {"NYC": "New York", "Bath": "Leeds"}
    types = {"Age": {"missing": 77}, "town": {"merged": merged, "order": ["Bath", "Leeds"]}}
    study = fitted(table, column_types=types, keep={"travel": ["Bus", "Car", "Car, Bus"]})
    copy = opened(shared(study, ["Age", "town"]))
    assert (shares(copy), mean_ages(copy)) == (shares(study), mean_ages(study))
    assert copy.crosstab("town").equals(study.crosstab("town"))
    assert base_of(copy.run).unit_count == base_of(study.run).unit_count < len(copy.corpus.ids)
    assert "id" not in copy.corpus.table
    assert "Bath" not in repr([copy.corpus.source.column_types, copy.corpus.layout])


@pytest.mark.parametrize("copied", [as_bytes, lambda study: shared(study, ["Age", "town"])])
def test_choices_about_different_columns_are_joined(copied, tmp_path):
    mine = fitted().rename(0, "Mine")
    theirs = opened(copied(mine)).use_columns(column_types={"Age": {"missing": 77}}, weight=None)
    theirs.use_columns(column_types={"town": {"order": ["Leeds"]}}).save(tmp_path / "t.coclust")
    mine.use_columns(column_types={"town": {"order": ["NYC"]}}).join(tmp_path / "t.coclust")
    assert (mean_ages(mine), shares(mine)) == ([30, 40, 50], [0.333] * 3)
    assert mine.conflicts()["said"].tolist() == [
        "You and they read the column “town” in different ways."
    ]
    assert mine.crosstab("town").columns[0] == "NYC"
    assert (
        mine.settle(mine.conflicts()["conflict"], theirs=True).crosstab("town").columns[0]
        == "Leeds"
    )


def test_a_colleague_cannot_bring_hidden_rows_in_unasked(tmp_path):
    mine = Study([("book.xlsx", with_hidden_parts())], "answer").fit(**SETTINGS).rename(0, "Mine")
    opened(as_bytes(mine)).use_columns(bring_in="hidden-rows").save(tmp_path / "t.coclust")
    mine.join(tmp_path / "t.coclust")
    assert (mine.themes()["documents"].sum(), len(mine.conflicts())) == (29, 1)


def test_several_columns_are_crossed_side_by_side():
    study = fitted(answers().assign(day=["2025-01-31", "2025-03-01"] * 15))
    both = study.crosstab(["town", "day"], percent="column", period="quarter")
    assert both["town"].equals(study.crosstab("town", percent="column"))
    assert list(both["day"]) == ["2025Q1"]
    with pytest.raises(InputError, match="at least one"):
        study.crosstab([])


def test_themes_that_are_mentioned_together_are_counted_with_their_weights():
    study = fitted()
    bus, park = study.documents()["cluster"][:2]
    pairs = study.mention([0, 3, 6], park).mention(1, bus).together()
    rows = study.documents()
    says, weights = rows["mentions"].str.get_dummies(" "), rows["wt"].astype(float) / 30
    assert {bus, park} in [{*pair} for pair in pairs[["theme", "other"]].to_numpy()]
    for pair in pairs.itertuples():
        one, two = says[str(pair.theme)], says[str(pair.other)]
        both, first, second = weights @ (one * two), weights @ one, weights @ two
        assert pair.documents == one @ two
        expected = [both, both / first, both / second, both / first / second]
        assert [pair.share, pair.of_theme, pair.of_other, pair.lift] == pytest.approx(expected)


@pytest.mark.parametrize("of", ["themes", "mentions"])
def test_those_with_nothing_to_say_have_a_line_of_their_own(of, tmp_path):
    table = answers()
    table.loc[[0, 1, 5], "answer"] = "No comment"
    study = fitted(table, weight=None)
    study.move(2, to=None).report(tmp_path / "r.html", crosstabs=["town"], appendix=True)
    sheet = study.crosstab("town", of, totals=True)
    assert sheet["Total"].tolist()[-3:] == [1, 3, 30]
    assert sheet.loc["Nothing to say", "NYC"] == 2
    assert (
        len(study.crosstab("town", of)) == len(study.means("Age", of)) == len(study.themes()) == 3
    )
    assert "<b>Nothing to say</b>" in (tmp_path / "r.html").read_text("utf-8")


@pytest.mark.parametrize("verb", ["report", "word_map", "workbook", "share", "save"])
def test_a_suffix_that_is_not_written_is_refused(verb, tmp_path):
    with pytest.raises(InputError, match=r"not as \.docx"):
        getattr(fitted(), verb)(tmp_path / "x.docx")
    assert not list(tmp_path.iterdir())
