import warnings

import pandas as pd
import pytest

from coclust import Study
from coclust.errors import InputError
from coclust.store.spreadsheets import excel_bytes
from tests.corpus.answers import ANSWERS, ROWS
from tests.corpus.helpers import as_csv, as_workbook
from tests.study.planted import planted_study, planted_table
from tests.study.studies import inside, labels, written

TABLE = [["Nº", "site", "ok", "text"], *([n, "ab"[n % 2], "yn"[n % 3 == 0], t] for n, t in ROWS)]
BOOK = as_workbook({"All": [["Guest survey"], *TABLE], "Pilot": TABLE[:13]})


def test_a_saved_study_can_be_read_another_way_and_keeps_its_choices(tmp_path):
    study = Study([("a.xlsx", BOOK)], label="site", id="Nº", keep={"ok": "y"}, min_df=1)
    assert study.how_read().loc["header"].tolist() == ["2", True]
    study.save(tmp_path / "a.coclust")
    again = Study.load(tmp_path / "a.coclust").read(sheet="Pilot", header=1)
    assert again.corpus.texts == tuple(ANSWERS[:12])
    assert (again.corpus.layout, again.controls["min_df"]) == (study.corpus.layout, 1)
    assert again.how_read().loc["sheet"].tolist() == ["Pilot", False]
    assert len(again.read(sheet=None, header=None).corpus.texts) == 24


def test_a_folder_can_be_read_another_way(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text("\n".join(ANSWERS))
    study = Study(tmp_path)
    assert (len(study.corpus.texts), len(study.read(unit="line").corpus.texts)) == (2, 48)
    assert study.corpus.title == tmp_path.name


def test_a_change_that_fails_changes_nothing():
    study = Study([("a.xlsx", BOOK)], keep={"ok": "y"})
    before = inside(study).record
    for change in (
        lambda: study.read(sheet="March"),
        lambda: study.replace_data([("b.xlsx", BOOK[:-50])]),
        lambda: study.replace_data([("b.csv", as_csv(row[3:] for row in TABLE).encode())]),
        lambda: study.use_columns(label="nothing"),
    ):
        with pytest.raises(InputError):
            change()
    assert inside(study).record is before


def test_a_corrected_wave_keeps_its_name_and_the_others():
    study = Study(ANSWERS, similarity="words", doc_clusters=2, min_df=1).fit()
    study.add(ANSWERS[:5], name="May").replace_data(ANSWERS[:3], wave="May")
    assert study.corpus.table["wave"].value_counts().to_dict() == {"Texts": 24, "May": 3}


def test_the_second_file_can_be_read_another_way():
    study = Study(ANSWERS).use_additional([("more.txt", b"one\ntwo\n\nthree")])
    assert len(study.corpus.additional_texts) == 2
    assert len(study.read_additional(unit="line").corpus.additional_texts) == 3


def test_what_is_left_open_is_asked_until_an_argument_answers_it():
    days = [f"{n % 12 + 1}/3/2025" for n, _ in ROWS]
    frame = pd.DataFrame({"day": days, "Best?": ANSWERS, "Worst?": ANSWERS[::-1]})
    with pytest.warns(UserWarning) as asked:
        Study(frame)
    assert ["text=" in str(asked[0].message), "date_order=" in str(asked[1].message)] == [True] * 2
    with warnings.catch_warnings(action="error"):
        assert Study(frame, text="Best?", date_order="dmy").corpus.layout.date_order == "dmy"


def test_a_data_frame_keeps_its_types_and_may_hold_counts():
    frame = pd.DataFrame({"n": [1, None], "day": pd.to_datetime(["2025-01-02", None])})
    source = Study(frame.assign(text=ANSWERS[:2])).corpus.source
    assert source.table.iloc[:, :2].to_numpy().tolist() == [["1", "2025-01-02"], ["", ""]]
    assert set(source.number_formats) == {"n", "day"}
    counts = Study(pd.DataFrame({"oak": [0, 2, 1], "ash": [3, 0, 0]}, list("xyz"))).corpus
    assert (counts.ids, counts.source.words) == (("x", "y", "z"), ("oak", "ash"))
    with pytest.raises(InputError, match="sheet is for files"):
        Study(ANSWERS, sheet="March")


def test_replacing_the_data_is_a_step_of_its_own():
    study = planted_study(4).rename(0, "Mine")
    before = study.documents()
    study.replace_data(planted_table(7)).undo()
    assert study.documents().equals(before) and study.history()["verb"].tolist() == ["rename"]
    assert study.redo().documents()["key"][0] == "r7-0"


def test_what_was_said_of_absent_rows_returns_with_them(tmp_path):
    study, table = planted_study(4), planted_table()
    study.move([250], to=None).star(260).mention(270, 3).move([280], to=1)
    before = study.documents()
    study.replace_data(table[:100]).rename(0, "Meanwhile").save(tmp_path / "part.coclust")
    study = Study.load(tmp_path / "part.coclust").replace_data(table[::-1])
    columns = ["key", "cluster", "placed_by", "starred", "mentions"]
    assert study.documents()[::-1].reset_index()[columns].equals(before[columns])


def test_a_file_that_lacks_the_text_column_is_refused_unless_its_own_is_named():
    study, table = planted_study(4).rename(0, "Mine"), planted_table()
    notes = table.drop(columns="text").assign(**{"staff notes": "called back about the complaint"})
    with pytest.raises(InputError, match="no column “text”"):
        study.replace_data(notes)
    before = labels(study)
    study.replace_data(table.rename(columns={"text": "answer"}), text="answer")
    assert (labels(study), written(study)) == (before, {0: ("Mine", "")})


def test_another_sheet_and_back_finds_the_question_as_it_was():
    book = as_workbook({"All": TABLE, "Notes": [["remark"], *([each[::-1]] for each in ANSWERS)]})
    study = Study([("a.xlsx", book)], sheet="All", min_df=1, similarity="words", doc_clusters=2)
    before = study.rename(0, "Mine").themes()
    assert not written(study.read(sheet="Notes"))
    assert study.read(sheet="All").themes().equals(before)
    assert study.undo().undo().themes().equals(before)


@pytest.mark.parametrize("other_text", ["remark", "first"])
def test_going_back_to_a_sheet_brings_back_its_columns(other_text):
    main = pd.DataFrame({"code": [f"p{n}" for n in range(24)], "first": ANSWERS})
    main["second"] = [answer[:12] for answer in ANSWERS]
    book = excel_bytes({"Main": main, "Other": pd.DataFrame({other_text: ANSWERS[:9]})})
    study = Study([("a.xlsx", book)]).use_columns(text="second", id="code")
    chosen = study.corpus.layout
    assert study.read(sheet="Other").corpus.layout.text_columns == (other_text,)
    assert study.read(sheet="Main").corpus.layout == chosen
