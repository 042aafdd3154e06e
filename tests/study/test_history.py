"""Steps, undo, and tabs that do not know of each other."""

from dataclasses import replace

import pytest

from coclust.errors import InputError
from tests.store.runs import assert_same, teaching_table
from tests.study.studies import after_restart, as_upload, in_a_tab, inside, labels, written


def name_all(study):
    for theme in study.run.clustering.ids("doc"):
        study.rename(theme, f"Name {theme}", f"Note {theme}")
    return study


def test_a_count_that_goes_away_and_comes_back_finds_the_themes_as_they_were(saved):
    eight = saved.fit(doc_clusters=8).rename(0, "Kept").run
    assert len(saved.fit(doc_clusters=5).themes()) == 5
    assert saved.history()["said"].iloc[-1].count("Merged") == 3
    assert_same(eight, saved.fit(doc_clusters=8).run)


def test_names_outlast_a_restart_and_a_stop_word(saved):
    before = written(name_all(saved))
    assert written(after_restart(saved).fit(stop_words=["rocket"])) == before


def test_another_seed_is_shown_beside_the_themes_until_the_user_takes_it(saved):
    mine = name_all(saved).run
    assert_same(mine, saved.fit(seed=5).run)
    assert not inside(saved).question.shows_themes
    fresh = saved.start_afresh().run
    assert (fresh.settings.seed, written(saved)) == (5, {})
    assert saved.earlier_themes()["names"][0].startswith("Name 0")
    assert_same(mine, saved.undo().run)


def test_starting_afresh_can_put_each_name_on_the_cluster_most_like_its_theme(saved):
    before = name_all(saved).documents()["cluster_name"]
    after = saved.fit(method="itcc").start_afresh(match_names=True).documents()["cluster_name"]
    assert saved.run.settings.method == "itcc"
    assert (before == after).mean() > 0.8


def test_a_click_in_the_tree_leaves_the_other_methods_alone(saved):
    left = saved.run
    inside(saved).cut_tree(3, 4)
    assert len(saved.run.clustering.ids("doc")) == 3
    inside(saved).change(method="sibcc")
    assert saved.run.id == left.id
    inside(saved).change(doc_clusters=5)
    assert inside(saved).settings("aibcc").parameters["doc_clusters"] == 5


def test_a_name_goes_to_the_theme_that_a_stale_tab_showed(saved):
    seen = saved.run
    stale = in_a_tab(after_restart(saved), seen)
    saved.fit(doc_clusters=7)
    stale.rename(2, "Meant")
    now = saved.run
    had_it = seen.clustering.doc_labels == 2
    assert (len(now.clustering.ids("doc")), written(saved)) == (7, {2: ("Meant", "")})
    assert had_it[now.clustering.doc_labels == 2].mean() > 0.9


def test_a_name_for_a_theme_that_another_tab_merged_erases_nothing(saved):
    stale = in_a_tab(saved.rename(0, "Survivor"))
    saved.edit("merge", theme=0, others=[1])
    stale.rename(1, "Late", "Late note")
    assert written(saved) == {0: ("Survivor", "Also named: Late\nLate note")}


def test_a_name_typed_on_another_fit_is_refused(saved):
    stale = in_a_tab(saved, saved.fitted("itcc"))
    saved.rename(0, "Mine")
    with pytest.raises(InputError, match="has gone"):
        stale.rename(0, "On ITCC")
    assert written(saved) == {0: ("Mine", "")}


def test_undo_takes_back_the_step_that_it_names_or_nothing(saved):
    [step] = saved.rename(0, "Praise").history()["step"]
    after_restart(saved).rename(1, note="From another tab")
    with pytest.raises(InputError, match="no longer the next to undo"):
        saved.undo(step)
    assert len(written(saved)) == 2
    assert not written(saved.undo().undo(step))


@pytest.mark.parametrize("was_named", [False, True])
def test_no_number_is_given_twice_so_a_stale_merge_is_refused(saved, was_named):
    stale = in_a_tab((saved.rename(5, "Kept") if was_named else saved).split(0))
    before = labels(saved.undo().split(1))
    assert saved.themes()["cluster"].max() == 7
    for handle in (stale, saved):
        with pytest.raises(InputError, match="D6"):
            handle.merge(2, 6)
    assert labels(saved) == before


@pytest.mark.parametrize("verb", ["dissolve", "split", "define"])
def test_a_stale_tab_cannot_give_up_a_theme_that_has_changed(saved, verb):
    stale = in_a_tab(saved)
    saved.merge(0, 1)
    for theme in (0, 1):
        with pytest.raises(InputError, match="has changed"):
            getattr(stale, verb)(theme)
    assert len(getattr(stale, verb)(2).history()) == 2


def test_a_stale_tab_moves_the_document_that_it_showed(saved):
    stale = in_a_tab(saved.rename(0, "Kept"))
    saved.replace_data(as_upload(teaching_table()[:0:-1])).fit()
    stale.move([3], to=None)
    assert saved.documents().query("placed_by == 'user'")["id"].tolist() == [
        teaching_table()["id"][3]
    ]
    with pytest.raises(InputError, match="left the file"):
        stale.move([0], to=None)


def test_two_tabs_that_write_one_name_note_or_summary_keep_both(saved):
    first, second = (in_a_tab(saved.rename(0, note="Old")) for _ in range(2))
    first.rename(0, "One", "Old\nFirst")
    second.rename(0, "Two", "Old\nSecond")
    assert written(saved) == {0: ("One", "Old\nFirst\nSecond\nAlso named: Two")}
    study, seen = inside(saved), inside(saved).report_plan
    for summary in ("First", "Second"):
        study.keep_report_plan(replace(seen, summary=summary), seen)
    assert study.report_plan.summary == "First\nSecond"


def test_an_interrupted_fit_loses_no_edit_made_meanwhile(saved):
    def edit_and_stop(step):
        if not written(saved):
            after_restart(saved).rename(0, "Meanwhile")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        saved.fit(stop_words=["interrupted"], on_step=edit_and_stop)
    assert (written(saved), saved.controls["stop_words"]) == ({0: ("Meanwhile", "")}, ())


def test_a_changed_control_is_a_step_before_the_themes_have_followed_it(saved):
    inside(saved.rename(0, "Kept")).change(stop_words=["rocket"])
    assert (written(saved.undo()), saved.controls["stop_words"]) == ({0: ("Kept", "")}, ())


def test_undo_and_redo_give_back_exactly_what_was_there(saved):
    steps = [
        lambda: saved.edit("merge", theme=1, others=[2]),
        lambda: saved.rename(1, "Both"),
        lambda: saved.fit(stop_words=["rocket"], doc_clusters=6),
        lambda: saved.use_columns(keep={"topic": ["space", "money", "health"]}).fit(),
    ]
    states = [(saved.run, saved.controls)]
    for step in steps:
        step()
        states.append((saved.run, saved.controls))
    for move, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for run, controls in expected:
            study = getattr(after_restart(saved), move)()
            assert study.controls == controls
            assert_same(run, study.run)
    with pytest.raises(InputError, match="nothing to redo"):
        saved.redo()


def test_a_changed_column_or_encoding_keeps_the_other_choices(saved):
    before = labels(saved.rename(0, "Kept"))
    saved.use_columns(label="").use_columns(id="").read(encoding="cp1252")
    layout = saved.corpus.layout
    assert (layout.label_column, layout.id_column, layout.text_columns) == ("", "", ("text",))
    assert (labels(saved), written(saved)) == (before, {0: ("Kept", "")})
    assert len(inside(saved).workspace.index().studies) == 1


def test_a_corrected_file_continues_the_themes(saved):
    before = name_all(saved).documents().set_index("id")["cluster_name"]
    table = teaching_table()[:4:-1]
    table.iloc[0, table.columns.get_loc("text")] += " One more word."
    after = (
        saved.replace_data(as_upload(table, "fixed.csv"))
        .documents()
        .set_index("id")["cluster_name"]
    )
    assert (inside(saved).title, len(after)) == ("fixed.csv", len(table))
    assert (after == before[after.index]).mean() > 0.98


def test_settings_that_cannot_be_fitted_change_nothing(saved):
    before = saved.rename(0, "Kept").controls
    with pytest.raises(InputError):
        saved.fit(min_df=100_000)
    assert (saved.controls, written(saved)) == (before, {0: ("Kept", "")})
