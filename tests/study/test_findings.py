import pandas as pd
import pytest

from coclust import InputError, Study
from tests.analysis.findings import STORY, survey_table

QUICK = ["word map", "curves"]


@pytest.fixture
def study():
    table = survey_table().assign(state=lambda own: [f"S{n % 40}" for n in own.index])
    return Study(table, text="text").fit(doc_clusters=6, similarity="words")


def test_a_crosstab_has_a_row_a_theme_and_a_column_for_every_value(study):
    rows = study.move([0, 1, 2], to=None) and study.documents()
    expected = pd.crosstab(rows["cluster"], rows["state"])
    assert study.crosstab("state").to_dict() == expected.to_dict()
    counted = rows[rows["status"].isin(["clustered", "fits no theme"])]
    bases = counted["state"].value_counts()
    assert study.crosstab("state", percent="column").to_dict() == (expected / bases).to_dict()
    printed = study.crosstab("state", totals=True)
    assert printed.loc["Base", "Total"] == printed["Total"][:-1].sum() == len(counted)
    low = rows[rows["rating"].isin(["1", "2"])]
    assert study.crosstab("date", where={"rating": [1, 2]}).sum(axis=None) == low["cluster"].count()
    means = pd.to_numeric(rows["rating"]).groupby(rows["cluster"]).mean()
    assert study.means("rating")["mean"].tolist() == pytest.approx(means.tolist())


def test_a_new_subject_of_a_wave_becomes_a_theme(study):
    with pytest.raises(InputError, match="only one wave"):
        study.emerging()
    before = study.documents()["cluster"]
    again = survey_table()["text"][::6].tolist()
    study.add(pd.DataFrame({"text": again + STORY}), name="March")
    [subject] = study.emerging().to_dict("records")
    assert set(study.documents()["text"][subject["rows"]]) == set(STORY)
    assert "volcano" in " ".join(study.rising_words()["word"])
    theme = study.add_theme("Volcano", documents=subject["rows"])
    assert study.crosstab("wave").loc[theme].tolist() == [0, len(STORY)]
    assert study.changes().iloc[0][["cluster", "mark"]].tolist() == [theme, 1]
    assert study.documents()["cluster"][: len(before)].equals(before)


def test_the_reports_choices_last_only_when_they_are_planned(study, tmp_path):
    def report(**choices):
        study.report(tmp_path / "report.html", leave_out=QUICK, **choices)
        return (tmp_path / "report.html").read_text("utf-8")

    text = study.documents()["text"][30]
    study.star(30).plan_report(title="For the board", crosstabs="region")
    assert "Main themes by date" in report(trends=[{"column": "date", "of": "themes"}])
    study.save(tmp_path / "work.coclust")
    study = Study.load(tmp_path / "work.coclust")
    assert all(each in report() for each in ("For the board", "by region", text, "chosen by"))
    assert "by date" not in report()
    assert text not in report(leave_out_quotations=[30])
    assert "chosen by" not in (study.star(30, starred=False) and report())


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"crosstab": "region"}, "no choice called crosstab"),
        ({"crosstabs": "regoin"}, "no column called “regoin”"),
        ({"trends": "region"}, "holds no dates"),
        ({"leave_out_themes": [99]}, "D99 does not exist"),
    ],
)
def test_a_choice_that_cannot_be_met_writes_nothing(study, tmp_path, choices, message):
    with pytest.raises(InputError, match=message):
        study.report(tmp_path / "report.html", **choices)
    assert not (tmp_path / "report.html").exists()
