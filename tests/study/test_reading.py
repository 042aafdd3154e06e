import warnings

import pandas as pd
import pytest

from coclust import Study
from coclust.errors import InputError
from tests.corpus.answers import ANSWERS, ROWS
from tests.corpus.helpers import as_csv, as_workbook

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
    before = study.record
    for change in (
        lambda: study.read(sheet="March"),
        lambda: study.replace_data([("b.xlsx", BOOK[:-50])]),
        lambda: study.replace_data([("b.csv", as_csv(row[3:] for row in TABLE).encode())]),
        lambda: study.use_columns(label="nothing"),
    ):
        with pytest.raises(InputError):
            change()
    assert study.record is before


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
