"""Tone, from the user's side. These use the real model."""

import numpy as np
import pandas as pd
import pytest

from coclust import Study
from coclust.errors import InputError
from coclust.features.meaning import encoder
from tests.features.test_meaning import lose_the_model

STAFF = {
    "praise": ["The staff were kind", "Lovely, helpful staff", "Our nurse was wonderful"],
    "complaint": ["The staff were rude", "Unfriendly staff", "Our nurse was careless"],
}
WAIT = ["The wait was far too long", "A terribly long wait", "We waited for hours"]
BOTH = "Kind staff, but a long wait"
FACT = "I came on Tuesday with my son"
TEXTS = [BOTH, FACT, "n/a", "Nothing to add"] + [
    f"{text} at the {place}"
    for place in ("clinic", "surgery", "hospital")
    for text in (*STAFF["praise"], *STAFF["complaint"], *WAIT)
]
KIND, RUDE, LONG = 4, 7, 10  # the first row of each kind
TABLE = pd.DataFrame({"answer": TEXTS, "site": (["north", "south"] * 16)[: len(TEXTS)]})


@pytest.fixture
def study():
    """Theme 0 is the staff, and theme 1 the wait."""
    study = Study(TABLE, "answer", min_df=1, other=False)
    study.add_theme("Staff", words=["staff", "nurse"])
    study.add_theme("Wait", words=["wait"])
    return study.fit(tone=True)


def tones(study, row):
    own = study.mentions().query("document == @row")
    return dict(zip(own["cluster"], own["tone_name"], strict=True))


def test_each_mention_has_its_own_tone_and_a_fact_has_none(study):
    assert tones(study, 0) == {0: "praise", 1: "complaint"}
    documents = study.documents()
    named = documents["tone_name"][[0, 1, 3, KIND, RUDE, LONG]].tolist()
    assert named == ["mixed", "neither", "neither", "praise", "complaint", "complaint"]
    assert documents["tone"][KIND] > 0.5 and documents["tone"][RUDE] < -0.5


def test_the_balance_is_that_of_the_mentions_and_tone_is_crossed_and_filtered(study):
    themes = study.themes().set_index("name")
    assert themes.loc["Wait", "complaint"] == 1
    assert themes.loc["Staff", "praise"] == pytest.approx(10 / 19)
    crossed = study.crosstab("tone")
    assert crossed.loc[0, "praise"] == 9 == crossed.loc[1, "complaint"]
    assert study.crosstab("site", where={"tone": "praise"}).sum(axis=1).tolist() == [9, 0]


def test_asking_for_tone_moves_nothing_and_is_undone():
    study = Study("sample:survey").fit(doc_clusters=6)
    before = study.documents()
    assert "tone" not in before
    for each in (study, Study("sample:survey").fit(doc_clusters=6).rename(0, "Mine")):
        after = each.fit(tone=True).documents()
        assert after[["cluster", "mentions"]].equals(before[["cluster", "mentions"]])
        assert np.corrcoef(after["tone"].fillna(0), pd.to_numeric(after["rating"]))[0, 1] > 0.3
        assert "tone" not in each.undo().documents()


def test_other_languages_have_a_tone_too():
    said = ["Das Personal war sehr nett", "El personal fue muy grosero"]
    said += ["员工非常粗鲁", "L'hôtel a été construit en 1920"]
    found = Study([*said, *TEXTS], min_df=1).fit(doc_clusters=2, tone=True).documents()
    assert found["tone_name"][:4].tolist() == ["praise", "complaint", "complaint", "neither"]


def test_a_correction_holds_for_its_mention_alone_and_is_undone(study):
    assert tones(study.set_tone(0, "neither", theme=1), 0) == {0: "praise", 1: "neither"}
    assert tones(study.set_tone(0, "complaint"), 0) == {0: "complaint", 1: "complaint"}
    assert study.documents()["tone"][0] == -1
    assert tones(study.undo().undo(), 0) == {0: "praise", 1: "complaint"}


def test_corrections_teach_the_texts_that_are_like_them_and_no_others(study):
    before = study.documents()["tone"]
    change = study.set_tone([LONG, LONG + 9], "neither").documents()["tone"] - before
    assert change[LONG + 18] > 0.1 > 3 * abs(change[KIND])


def test_a_correction_outlives_a_filter_a_reordered_file_and_a_fresh_start(study):
    study.set_tone(KIND, "complaint", theme=0).use_columns(keep={"site": "south"})
    assert np.isnan(study.documents()["tone"][KIND])
    study.use_columns(keep=None).replace_data(TABLE[::-1]).start_afresh()
    assert study.documents().set_index("answer")["tone"][TEXTS[KIND]] == -1


def test_a_colleagues_corrections_come_in_and_mine_stand(study, tmp_path):
    study.set_tone(1, "praise").share(file := tmp_path / "copy.coclust")
    theirs = Study.load(file)
    row = {text: row for row, text in enumerate(theirs.corpus.texts)}
    assert theirs.documents()["tone"][row[FACT]] == 1
    theirs.set_tone([row[TEXTS[KIND]], row[TEXTS[RUDE]]], "neither").save(file, overwrite=True)
    study.set_tone(RUDE, "praise").join(file)
    assert study.documents()["tone"][[1, KIND, RUDE]].tolist() == [1, 0, 1]
    [said] = study.conflicts()["said"]
    assert said.endswith("You say: praise. They say: neither.")
    assert study.settle(study.conflicts()["conflict"], theirs=True).documents()["tone"][RUDE] == 0


def test_a_copy_to_share_holds_no_correction_of_a_row_that_it_leaves_out(study, tmp_path):
    study.set_tone(KIND, "neither").use_columns(keep={"site": "south"}).share(tmp_path / "copy")
    assert Study.load(tmp_path / "copy").run.themes.tones == ()


def test_a_theme_is_split_by_the_tone_of_its_mentions(study):
    study.move(0, to=1).split_by_tone(0)
    numbers = study.themes().set_index("name")["cluster"]
    clusters = study.documents()["cluster"]
    assert clusters[[KIND, RUDE]].tolist() == [
        numbers["Staff: praise"],
        numbers["Staff: complaint"],
    ]
    assert set(tones(study, 0)) == {1, numbers["Staff: praise"]}
    with pytest.raises(InputError, match="do not differ in tone"):
        study.split_by_tone(1)


@pytest.mark.parametrize("similarity", ["auto", "words"])
def test_a_saved_study_shows_and_learns_its_tone_without_the_model(
    similarity, tmp_path, monkeypatch
):
    study = Study(TABLE, "answer", similarity=similarity).fit(doc_clusters=2, tone=True)
    study.save(tmp_path / "study")
    expected = study.set_tone(LONG, "neither").documents()
    monkeypatch.setattr(encoder, "_failures", {})
    lose_the_model(monkeypatch)
    opened = Study.load(tmp_path / "study").set_tone(LONG, "neither")
    assert opened.documents().equals(expected)
    assert opened.fit(stop_words=["clinic"]).documents()["tone"].equals(expected["tone"])


def test_what_cannot_be_done_is_refused_with_its_cause(study, monkeypatch):
    with pytest.raises(InputError, match="praise, complaint or neither"):
        study.set_tone(0, "good")
    with pytest.raises(InputError, match="does not mention D1 Wait"):
        study.set_tone(KIND, "praise", theme=1)
    with pytest.raises(InputError, match="tone=True"):
        study.fit(tone=False).set_tone(0, "praise")
    monkeypatch.setattr(encoder, "_failures", {})
    lose_the_model(monkeypatch)
    with pytest.raises(InputError, match=r"no network.*Tone"):
        Study(TEXTS[::-1], similarity="words").fit(doc_clusters=2, tone=True)


def test_the_report_shows_each_theme_s_balance_and_quotes_both_sides(study, tmp_path):
    study.report(tmp_path / "report.html")
    report = (tmp_path / "report.html").read_text("utf-8")
    assert "53% praise, 0% neither, 47% complaint" in report
    staff = report.split('<article data-theme="0">')[1].split("</article>")[0]
    assert [sum(map(staff.count, STAFF[tone])) for tone in STAFF] == [2, 1]
