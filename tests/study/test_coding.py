"""Coding, Learn and estimates, on answers that speak of one or two planted subjects."""

from functools import cache

import numpy as np
import pandas as pd
import pytest

from coclust import InputError, Study
from coclust.analysis.coding import learner
from coclust.analysis.coding.estimates import margins
from coclust.analysis.coding.learner import suggested_themes
from coclust.analysis.documents.mentions import drafted_table, hit_table, mention_table
from tests.study.planted import SUBJECTS, by_row, planted_study, planted_table, rows_on, theme_of
from tests.study.studies import in_a_tab

NAMES = list(SUBJECTS)


@cache
def mixed_table(seed=0):
    first, second = planted_table(seed), planted_table(seed + 50)
    is_double = np.arange(len(first)) % 3 == 0
    table = first.assign(text=first["text"] + (", " + second["text"]).where(is_double, ""))
    for name in NAMES:
        table[name] = (first["subject"] == name) | (is_double & (second["subject"] == name))
    return table


def named(table=None, **options):
    """No fit, and the themes 0 to 3 by their names alone."""
    table = mixed_table() if table is None else table
    study = Study(table, "text", id="key", similarity="words", phrases=False, **options)
    return study.import_codebook(pd.DataFrame({"name": NAMES}))


def code(study, rows, **options):
    truth = study.corpus.table[NAMES].to_numpy() == "True"
    return study.code({row: np.flatnonzero(truth[row]) for row in rows}, **options)


def coded(count=80, **options):
    study = named(**options)
    return code(study, study.sample(count))


def mentions(study):
    return mention_table(study.run).toarray()


def sizes(study, **options):
    return study.estimates(**options)["coded"].tolist()


def test_a_coded_sample_teaches_every_theme_of_the_other_answers():
    study = coded().learn()
    assert (mentions(study) == mixed_table()[NAMES]).mean(axis=None) > 0.99
    assert study.preview("learn").said == "Learn moved no document."
    new = mixed_table(1)
    told = study.assign(new["text"].tolist())["mentions"]
    wanted = [" ".join(map(str, np.flatnonzero(row))) for row in new[NAMES].to_numpy()]
    assert (told == wanted).mean() > 0.95
    before = mentions(study)
    after = mentions(study.add(new, name="Later"))
    assert (after[:300] == before).all()
    assert study.documents()["mentions"][300:].tolist() == told.tolist()


def test_suggestions_improve_without_learn_and_show_what_was_coded():
    study, truth = named(), mixed_table()[NAMES].to_numpy()

    def ticked(row):
        return [theme for theme, is_ticked in suggested_themes(study.run, row).items() if is_ticked]

    assert ticked(study.sample(1)[0]) == []
    code(study, study.sample(60))
    right = [sorted(ticked(row)) == list(np.flatnonzero(truth[row])) for row in study.sample(20)]
    assert sum(right) >= 18
    study.code({7: [3, 1]})
    assert ticked(7) == [3, 1] and by_row(study.run)[7] == 3


def test_the_estimate_is_the_true_share_where_the_count_is_far_off():
    study, shares = coded(), mixed_table()[NAMES].mean().to_numpy()
    told = study.estimates()
    assert (told["counted"] < shares / 2).all() and (told["recall"] == 0).all()
    assert ((told["low"] < shares) & (shares < told["high"])).all()
    assert np.abs(told["share"] - shares).max() < 0.03
    after = study.learn().estimates()
    assert after["share"].equals(told["share"]) and after["recall"].min() > 0.9
    now, then = margins(study.run, 50)
    assert then < now == pytest.approx((told["high"] - told["low"]).max() / 2, rel=0.1)


def test_a_theme_is_judged_as_it_was_before_the_sample_corrected_it():
    study = planted_study(4)
    bags, food = (theme_of(study.run, each) for each in ("bags", "food"))
    subjects, rows = study.corpus.table["subject"], study.sample(100)
    own = {name: theme_of(study.run, name) for name in NAMES} | {"food": bags}
    told = study.code({row: own[subjects[row]] for row in rows}).estimates().set_index("cluster")
    drawn = subjects[rows].value_counts()
    assert told.loc[bags, "recall"] == pytest.approx(drawn.bags / (drawn.bags + drawn.food))
    assert (told.loc[bags, "precision"], told.loc[food, "precision"]) == (1, 0)


def test_weights_and_filters_apply():
    table = mixed_table().assign(wt=1 + 3 * mixed_table()["money"])
    study = coded(120, table=table, weight="wt")
    money = study.estimates().iloc[3]
    assert money["low"] < np.average(table["money"], weights=table["wt"]) < money["high"]
    assert money["low"] > table["money"].mean()
    north = (table["region"][list(study.run.themes.placed)] == "north").sum()
    assert sizes(study, where={"region": "north"}) == [north] * 4


def test_only_what_was_drawn_at_random_is_evidence():
    study = named()
    told = code(study, rows_on(study, "money")).estimates()
    assert told["low"].isna().all() and told["share"].equals(told["counted"])
    drawn = study.sample(60)
    assert not set(drawn) & set(rows_on(study, "money"))
    assert code(study, drawn[10:]).estimates()["low"].isna().all()  # ten were skipped
    assert study.sample(10) == drawn[:10]
    # Those on money count when their turn comes, or the sample would have none of them.
    told = code(study, drawn[:10]).estimates()
    assert (
        told["coded"][3] > 60 and told["low"][3] < mixed_table()["money"].mean() < told["high"][3]
    )


def test_a_sample_speaks_for_a_new_wave_once_that_has_its_part_in_it():
    for study in (coded(), code(named(), range(80), random=True)):
        assert min(sizes(study)) >= 80
        study.add(mixed_table(1), name="Later")
        assert study.estimates()["low"].isna().all()
        first = study.corpus.table["wave"][0]
        assert min(sizes(study, where={"wave": first})) >= 80
        assert code(study, study.sample(40)).estimates()["low"].notna().all()


def test_the_sample_outlasts_moves_merges_filters_and_a_corrected_file(tmp_path):
    study = coded().learn()
    study.move(study.search("fee"), to=0).merge(1, 2)
    before = study.documents().set_index("key")["mentions"]
    study.use_columns(keep={"region": "north"}).rename(0, note="Meanwhile").use_columns(keep=None)
    study.replace_data(mixed_table()[::-1]).save(tmp_path / "saved.coclust")
    loaded = Study.load(tmp_path / "saved.coclust")
    assert sizes(loaded) == [80] * 3
    assert loaded.documents().set_index("key")["mentions"][::-1].equals(before)


def test_a_later_theme_or_a_split_waits_for_another_look():
    study = coded().learn()
    drawn = list(named().sample(80))
    late = study.add_theme("Fees", words="fee")
    assert sizes(study) == [80] * 4 + [0] and study.sample(again=True) == drawn
    assert sizes(code(study, drawn[:40])) == [80] * 4 + [40]
    told = study.dissolve(late).split(0, sub_themes=True).estimates()
    assert told["low"].notna().tolist() == [True] * 4 + [False] * 2
    assert study.sample(again=True) == [row for row in drawn if mixed_table()["bags"][row]]
    assert study.split(1).estimates()["low"].notna().tolist()[:4] == [True, False, True, True]


def test_a_colleagues_codes_and_learn_come_in(tmp_path):
    mine = coded(40)
    mine.share(tmp_path / "copy.coclust", columns=NAMES)
    theirs = Study.load(tmp_path / "copy.coclust")
    assert theirs.sample(30) == mine.sample(30)
    disputed = theirs.sample(1)[0]
    code(theirs, theirs.sample(40)).learn().save(tmp_path / "back.coclust")
    mine.code({disputed: []}).join(tmp_path / "back.coclust")
    assert sizes(mine) == [80] * 4 and len(mine.conflicts()) == 1
    assert np.flatnonzero((mentions(mine) != mentions(theirs)).any(axis=1)).tolist() == [disputed]


def test_a_shared_copy_knows_no_document_beyond_its_own(tmp_path):
    study = code(named(), range(80), random=True).learn().use_columns(keep={"region": "north"})
    study.share(tmp_path / "copy.coclust")
    themes = Study.load(tmp_path / "copy.coclust").run.themes
    lists = [themes.frame, themes.suggested.documents, *themes.suggested.learnt.values()]
    assert len(themes.frame) and all(np.isin(each, themes.documents).all() for each in lists)


def test_a_tab_that_has_not_seen_a_theme_says_no_no_to_it():
    study = named()
    tab = in_a_tab(study)
    study.add_theme("Pets")
    with pytest.raises(InputError, match="list of themes has changed"):
        tab.code({0: [1]})


def test_a_left_out_row_can_be_coded():
    table = mixed_table().copy()
    table.loc[[5, 6], "text"] = "zzyzx", ""
    study = named(table).code({5: [2, 0]})
    assert 5 not in study.run.matrix.rows
    assert study.documents().loc[5, ["cluster", "mentions"]].tolist() == [2, "0 2"]
    with pytest.raises(InputError, match="has no text"):
        study.code({6: [0]})


@pytest.mark.parametrize("layout", ["names", "commas", "two columns", "zeros and ones"])
def test_codes_in_the_users_own_columns_become_verdicts(layout):
    table, truth = mixed_table()[["key", "text"]].copy(), mixed_table()[NAMES][:90]
    lists = [list(truth.columns[row]) for row in truth.to_numpy()]
    columns = {
        "names": {"codes": ["; ".join(each).upper() for each in lists]},
        "commas": {"codes": [", ".join(each) for each in lists]},
        "two columns": {"a": [each[0] for each in lists], "b": [[*each, ""][1] for each in lists]},
        "zeros and ones": truth.astype(int).astype(str),
    }[layout]
    table = table.join(pd.DataFrame(columns)).fillna("")
    study = Study(table, "text", similarity="words").import_codes(list(columns))
    assert study.estimates()["name"].str.lower().tolist() == sorted(NAMES)
    assert (mentions(study)[:90] == truth[sorted(NAMES)]).all(axis=None)
    assert not mentions(study)[90:].any() and study.estimates()["low"].isna().all()
    assert min(sizes(study.undo().import_codes(list(columns), random=True))) >= 90


def test_the_users_own_sample_counts_though_earlier_codes_lack_its_themes():
    table = mixed_table()[["key", "text"]].join(mixed_table()[["subject"]][:90]).fillna("")
    study = Study(table, "text", similarity="words")
    study.add_theme("Early")
    study.code({row: [] for row in study.sample(20)})
    assert sizes(study.import_codes("subject", random=True, only=True)) == [90] * 4


def test_a_search_moved_floods_nothing_and_untaught_themes_keep_their_members():
    study = planted_study(4)
    new = study.add_theme("Fees")
    before = by_row(study.move(study.search("fee"), to=new).run)
    assert by_row(study.learn().run) == before
    assert set(np.flatnonzero(mentions(study)[:, new])) <= set(rows_on(study, "money"))


def test_a_drafted_mention_in_another_themes_example_teaches_nothing(monkeypatch):
    study, taught, reach_of = named(), [], learner.reach_of
    for theme, name in enumerate(NAMES):
        study.define(theme, words=SUBJECTS[name].split()[:1])
    hits = hit_table(study.run)
    assert (drafted_table(study.run) & ~hits).any()
    monkeypatch.setattr(learner, "reach_of", lambda *a: taught.append(a) or reach_of(*a))
    study.learn()
    assert (taught[0][1] == hits).all()


def test_a_few_codes_leave_a_good_draft_as_it_is():
    study = planted_study(4)
    before = by_row(study.run)
    assert by_row(study.code({row: before[row] for row in study.sample(3)}).learn().run) == before


def test_learn_says_when_it_resets_a_checked_fit():
    study = planted_study()
    theme = study.add_theme("Money", documents=rows_on(study, "money")[:4])
    for row in study.draw(theme, 3):
        study.check(row, theme, fits=True, random=True)
    assert "D0 Money changed so much that its checked fit starts" in study.preview("learn").said
    assert study.checked_fit(theme).checked == 3


def test_a_strict_theme_keeps_what_matches_now_after_learn_and_in_new_documents():
    study = planted_study(4)
    money, matching = theme_of(study.run, "money"), study.search("refund")
    own = next(row for row in rows_on(study, "money") if row not in matching)
    study.move(own, to=money).define(money, words="refund", only=True)
    assert f"It let {39 - len(matching)} go" in study.history()["said"].iloc[-1]
    for _ in range(2):
        assert np.flatnonzero(mentions(study)[:, money]).tolist() == sorted([*matching, own])
        study.move(rows_on(study, "bags")[0], to=theme_of(study.run, "bags")).learn()
    told = study.assign(["refund voucher fare", "voucher fare invoice"])["cluster"]
    assert told.isin([money]).tolist() == [True, False]
    assert planted_study().import_codebook(study.codebook()).run.themes.strict == [money]
    assert not study.define(money, only=False).run.themes.strict


def test_the_sample_of_the_tutorial_learns_by_meaning():
    study = Study("sample:buses").import_codes("codes", random=True).learn()
    told = study.estimates()
    assert len(told) == 7 and told["precision"].mean() > 0.7 and told["recall"].mean() > 0.6
    name_of = dict(zip(told["cluster"].astype(str), told["name"], strict=True))
    [found] = study.assign(["Friendly driver, but the fare is too high."])["mentions"]
    assert {name_of[each] for each in found.split()} == {"Drivers", "Fares"}
