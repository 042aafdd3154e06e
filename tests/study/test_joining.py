"""A copy goes to a colleague and comes back."""

import pandas as pd
import pytest

from coclust import InputError, Study
from tests.study.planted import by_row, planted_study, planted_table, rows_on, theme_of
from tests.study.studies import as_bytes, inside, labels, opened, shared, written


@pytest.fixture(params=[shared, as_bytes], ids=["copy to share", "whole study"])
def send(request):
    return request.param


@pytest.fixture
def back(send, tmp_path):
    def join(mine, theirs):
        (tmp_path / "back.coclust").write_bytes(send(theirs))
        return mine.join(tmp_path / "back.coclust")

    return join


@pytest.fixture
def mine():
    return planted_study(4)


def take_all(study):
    return study.settle(study.conflicts()["conflict"], theirs=True)


@pytest.mark.parametrize("was_named", [False, True])
def test_their_edits_and_summary_come_in_once_and_the_step_says_so(mine, send, back, was_named):
    if was_named:
        mine.rename(3, "Old name")
    theirs = opened(send(mine))
    theirs.rename(3, "Theirs", "Their note").move([5], to=None).star(6).split(0).merge(1, 2)
    theirs.hide_words("zip").move_words("fee", to=None).plan_report(summary="Their summary")
    theirs.fit(stop_words=["trip"]).add_theme("Fares", words=["fare"])
    for _ in range(2):
        back(mine, theirs)
        assert mine.themes().equals(theirs.themes()) and mine.words().equals(theirs.words())
        assert (labels(mine), mine.run.themes.starred) == (labels(theirs), [6])
        assert inside(mine).report_plan.summary == "Their summary" and mine.conflicts().empty
        assert len(mine.history()) == 1 + was_named
    told = mine.history()["said"].iloc[-1]
    assert "the report's summary" in told and ("1 name" in told) == was_named
    assert written(mine.undo()) == {3: ("Old name", "")} if was_named else not written(mine.undo())
    # The numbers that the undone join gave out are not given again.
    assert back(mine, theirs).documents()["cluster_name"].equals(theirs.documents()["cluster_name"])


def test_the_work_of_both_is_kept(mine, send, back):
    theirs = opened(send(mine))
    for study, theme, word in ((mine, 1, "tram"), (theirs, 2, "ferry")):
        study.split(theme).rename(4, f"Part of {theme}").rename(0, note=word).star(theme)
        study.fit(stop_words=[word]).plan_report(summary=word)
    their_part = [row for row, theme in by_row(theirs.run).items() if theme == 4]
    back(mine, theirs)
    assert written(mine) == {0: ("", "tram\nferry"), 4: ("Part of 1", ""), 5: ("Part of 2", "")}
    assert [row for row, theme in by_row(mine.run).items() if theme == 5] == their_part
    assert (mine.controls["stop_words"], mine.controls["doc_clusters"]) == (("tram", "ferry"), 6)
    assert (mine.run.themes.starred, inside(mine).report_plan.summary) == ([1, 2], "tram\nferry")


@pytest.mark.parametrize("reordered", [False, True])
def test_of_equal_texts_the_one_that_they_moved_moves(send, back, reordered):
    table = planted_table().assign(consent="yes")
    table.loc[[10, 20, 30], "text"] = "meal coffee tray"
    table.loc[10, "consent"] = "no"
    mine = planted_study(table=table, keep={"consent": "yes"}).fit(doc_clusters=4)
    theirs = opened(send(mine))
    same = theirs.documents().query("text == 'meal coffee tray'")
    theirs.move(same.index[-1], to=None)
    if reordered:
        mine.replace_data(table[::-1])
    assert back(mine, theirs).documents().query("placed_by == 'user'")["key"].tolist() == ["r0-30"]


CLASHES = {
    "dissolved": (lambda s: s.rename(1, "Mine").move([0, 1], to=1), lambda s: s.dissolve(1)),
    "merged": (lambda s: s.rename(1, "Mine"), lambda s: s.merge(0, 1)),
    "moved": (lambda s: s.move([0], to=None), lambda s: s.move([0], to=2)),
    "denied": (lambda s: s.move([0], to=2), lambda s: s.mention([0], 2, present=False)),
    "redefined": (lambda s: s.define(1, words="zip"), lambda s: s.define(1, words="fee")),
    "worked on": (lambda s: s.dissolve(1), lambda s: s.rename(1, "Theirs")),
    "regrouped": (lambda s: s.split(0, parts=3), lambda s: s.split(0)),
    "setting": (lambda s: s.fit(min_df=2), lambda s: s.fit(min_df=4)),
}


def state(study):
    return labels(study), study.codebook().to_numpy().tolist(), study.controls["min_df"]


@pytest.mark.parametrize("clash", CLASHES)
def test_mine_stands_and_theirs_can_be_taken(mine, send, back, clash):
    theirs = opened(send(mine.rename(3, "Start")))
    for study, change in zip((mine, theirs), CLASHES[clash], strict=True):
        change(study)
    before = state(mine)
    assert state(back(mine, theirs)) == before
    assert len(mine.conflicts()) == 1 and "1 conflict" in mine.history()["said"].iloc[-1]
    assert take_all(mine).conflicts().empty and state(mine) != before
    if clash == "regrouped":
        assert labels(mine).count(mine.themes()["cluster"].max()) == labels(theirs).count(4)
    elif clash != "redefined":
        assert labels(mine)[2:] == labels(theirs)[2:]
    assert state(mine.undo()) == before
    assert state(mine.settle(mine.conflicts()["conflict"], theirs=False)) == before
    assert mine.conflicts().empty


def test_what_i_said_before_the_copy_stands_too(mine, send, back):
    mine.move([0], to=1).define(2, words="fee").join_words("bag", "suitcase").fit(
        stop_words=["trip"]
    )
    theirs = opened(send(mine)).move([0], to=3).define(2, words="zip")
    theirs.fit(stop_words=[], join_words=["meal=snack"])
    back(mine, theirs)
    assert (mine.run.themes.placed, mine.codebook()["words"][2]) == ({0: 1}, "fee")
    assert mine.controls["join_words"] == ("bag=suitcase", "meal=snack")
    assert (mine.controls["stop_words"], len(mine.conflicts())) == (("trip",), 4)
    mine.settle(
        mine.conflicts()["conflict"][mine.conflicts()["said"].str.contains("stop word")], True
    )
    assert (mine.controls["stop_words"], mine.run.themes.placed) == ((), {0: 1})


def test_both_names_are_kept_when_both_named_one_theme(mine, send, back):
    theirs = opened(send(mine)).rename(0, "Theirs")
    assert written(back(mine.rename(0, "Mine"), theirs)) == {0: ("Mine", "Also named: Theirs")}
    assert written(take_all(mine))[0][0] == "Theirs"


def test_a_second_return_brings_only_what_is_new(mine, send, back):
    theirs = opened(send(mine.rename(3, "Start"))).rename(0, "Theirs").move([0], to=None)
    back(mine, theirs).rename(0, "Mine now")
    back(mine, theirs.rename(1, "Later"))
    assert [name for name, _ in written(mine).values()] == ["Mine now", "Later", "Start"]
    assert mine.conflicts().empty
    assert written(back(theirs, mine)) == written(mine)


def test_their_sub_themes_take_over_what_i_placed_in_the_parent(mine, send, back):
    bags, food = (theme_of(mine.run, each) for each in ("bags", "food"))
    first, second = rows_on(mine.run, "food")[:2]
    theirs = opened(send(mine.merge(bags, food).move([first], to=bags))).split(
        bags, sub_themes=True
    )
    back(mine.move([second], to=bags), theirs)
    assert mine.conflicts().empty and labels(mine) == labels(theirs)
    assert mine.run.themes.placed == dict.fromkeys([first, second], theme_of(mine.run, "food"))


def test_themes_of_another_fit_wait_among_the_earlier_ones(mine, send, back):
    theirs = opened(send(mine.rename(0, "Mine"))).fit(seed=4).start_afresh().rename(1, "Theirs")
    assert written(back(mine, theirs)) == {0: ("Mine", "")}
    assert written(take_all(mine)) == {1: ("Theirs", "")}
    assert list(mine.corpus.table) == list(planted_table())


def test_my_row_filter_stands_and_their_wave_comes_in(tmp_path):
    mine = planted_study(keep={"region": "north"}).fit(doc_clusters=4).rename(0, "Mine")
    rows = len(mine.run.matrix.rows)
    theirs = opened(as_bytes(mine)).use_columns(keep=None)
    theirs.add(planted_table(1, (2, 2, 2, 2)).assign(region="north")).move([307], to=None)
    theirs.save(tmp_path / "back.coclust")
    assert len(mine.join(tmp_path / "back.coclust").run.matrix.rows) == rows + 8
    assert mine.run.themes.placed == {307: -1}
    assert mine.conflicts()["said"].tolist() == ["They changed which rows take part, to: none."]
    assert len(take_all(mine).run.matrix.rows) == 308


def test_another_study_is_not_joined(mine, back):
    with pytest.raises(InputError, match="another study"):
        back(mine, Study(pd.DataFrame({"text": planted_table()["text"]}), similarity="words"))
