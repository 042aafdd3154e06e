"""The ways in which work used to be lost."""

import pytest

from coclust.errors import InputError
from tests.store.runs import assert_same, teaching_table
from tests.study.studies import after_restart, as_upload, labels, written


def name_all(study):
    for theme in study.run.clustering.ids("doc"):
        study.rename(theme, f"Name {theme}", f"Note {theme}")
    return study


def test_one_theme_fewer_keeps_every_name_and_says_which_were_merged(saved):
    name_all(saved.fit(doc_clusters=7).fit(doc_clusters=8))
    eight = saved.run
    themes = saved.fit(doc_clusters=7).themes()
    said = " ".join(themes["name"] + themes["note"])
    assert len(themes) == 7
    assert all(f"Name {theme}" in said and f"Note {theme}" in said for theme in range(8))
    assert saved.history()["said"].iloc[-1].count("Name ") == 2
    assert_same(eight, saved.fit(doc_clusters=8).run)


def test_names_outlast_a_restart_and_a_stop_word(saved):
    before = written(name_all(saved))
    assert written(after_restart(saved).fit(stop_words=["rocket"])) == before


def test_another_seed_is_shown_beside_the_themes_until_the_user_takes_it(saved):
    mine = name_all(saved).run
    assert_same(mine, saved.fit(seed=5).run)
    assert not saved.record.shows_main
    fresh = saved.start_afresh().run
    assert (fresh.settings.seed, fresh.annotations) == (5, {})
    assert saved.earlier_themes()["names"][0].startswith("Name 0")
    assert_same(mine, saved.undo().run)


def test_starting_afresh_can_put_each_name_on_the_cluster_most_like_its_theme(saved):
    before = name_all(saved).documents()["cluster_name"]
    after = saved.fit(method="itcc").start_afresh(match_names=True).documents()["cluster_name"]
    assert saved.run.settings.method == "itcc"
    assert (before == after).mean() > 0.8


def test_a_click_in_the_tree_leaves_the_other_methods_alone(saved):
    left = saved.run
    saved.cut_tree(3, 4)
    assert len(saved.run.clustering.ids("doc")) == 3
    saved.change(method="sibcc")
    assert saved.run.id == left.id
    saved.change(doc_clusters=5)
    assert saved.settings("aibcc").parameters["doc_clusters"] == 5


def test_a_name_goes_to_the_theme_that_a_stale_tab_showed(saved):
    seen = saved.run
    stale = after_restart(saved).seeing(seen)
    saved.fit(doc_clusters=7)
    stale.rename(2, "Meant")
    now = saved.run
    had_it = seen.clustering.doc_labels == 2
    assert (len(now.clustering.ids("doc")), written(saved)) == (7, {2: ("Meant", "")})
    assert had_it[now.clustering.doc_labels == 2].mean() > 0.9


def test_a_name_for_a_theme_that_another_tab_merged_erases_nothing(saved):
    stale = saved.seeing(saved.rename(0, "Survivor").run)
    saved.edit("merge", theme=0, others=[1])
    stale.rename(1, "Late", "Late note")
    assert written(saved) == {0: ("Survivor", "Also named: Late\nLate note")}


def test_a_name_typed_on_another_fit_stays_with_that_fit(saved):
    other = saved.fitted("itcc")
    saved.rename(0, "Mine").seeing(other).rename(0, "On ITCC")
    assert written(saved) == {0: ("Mine", "")}
    assert saved.load_run(other.id).annotations["doc", 0].name == "On ITCC"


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
    assert len(saved.workspace.index().studies) == 1


def test_a_corrected_file_continues_the_themes(saved):
    before = name_all(saved).documents().set_index("id")["cluster_name"]
    table = teaching_table()[:4:-1]
    table.iloc[0, table.columns.get_loc("text")] += " One more word."
    after = (
        saved.replace_data(as_upload(table, "fixed.csv"))
        .documents()
        .set_index("id")["cluster_name"]
    )
    assert (saved.title, len(after)) == ("fixed.csv", len(table))
    assert (after == before[after.index]).mean() > 0.98


def test_settings_that_cannot_be_fitted_change_nothing(saved):
    before = saved.rename(0, "Kept").controls
    with pytest.raises(InputError):
        saved.fit(min_df=100_000)
    assert (saved.controls, written(saved)) == (before, {0: ("Kept", "")})
