import numpy as np
import pandas as pd
import pytest

from coclust import Study
from coclust.corpus.model import RowFilter
from coclust.methods import METHODS
from coclust.themes import following
from coclust.themes.document_ids import DocumentIds
from coclust.themes.edits.documents import placed
from coclust.themes.edits.labels import relabelled, with_fields, with_themes
from coclust.themes.verdicts import Verdict
from tests.analysis.runs import SHAPES
from tests.store.runs import said, teaching_run
from tests.study.planted import (
    by_row,
    planted_corpus,
    planted_run,
    planted_study,
    planted_table,
    rows_on,
    theme_of,
)
from tests.study.studies import written, written_on


def named(run):
    run = said(run)
    for side, n in run.themes.records:
        run = with_fields(run, side, n, name=f"{side} name {n}.", note=f"{side} note {n}.")
    return run


def continued(run, corpus, settings):
    run = run if run.themes.origin else said(run)
    ids = DocumentIds(run.themes.documents).followed(run.corpus, corpus).present
    return following.continued(run, corpus, ids, settings)


def names(run):
    return written_on(run), written_on(run, "word")


def changed(run, **values):
    return continued(run, run.corpus, run.settings.changed(**values))


def moved(before, after):
    was, now = by_row(before), by_row(after)
    return {row for row in was.keys() & now.keys() if was[row] != now[row]}


def word_clusters(run):
    return dict(zip(run.matrix.terms, run.clustering.word_labels.tolist(), strict=True))


def test_a_stop_word_moves_only_documents_that_use_it():
    run = named(teaching_run())
    users = np.bincount(run.matrix.counts.indices)
    for column in [*np.argsort(-users)[:4], users.argmin()]:
        after, _ = changed(run, stop_words=[run.matrix.words[column]])
        assert run.matrix.terms[column] not in after.matrix.terms
        assert moved(run, after) <= set(
            run.matrix.rows[run.matrix.counts[:, [column]].nonzero()[0]]
        )
        assert names(after) == names(run)
        was, now = word_clusters(run), word_clusters(after)
        assert all(was[term] == now[term] for term in was.keys() & now.keys())


@pytest.mark.parametrize("pinned", [False, True])
def test_a_document_held_by_a_word_leaves_when_it_is_stopped_unless_the_user_placed_it(pinned):
    table = planted_table()
    bags = table.index[table["subject"] == "bags"]
    table.loc[bags, "text"] += " zebra yak"
    table.loc[bags[0], "text"] = "zebra yak zebra yak meal"
    row = int(bags[0])
    run, _ = continued(planted_run(), planted_corpus(table), planted_run().settings)
    labels = run.clustering.doc_labels.copy()
    labels[row] = theme_of(run, "bags")
    run = placed(run, [row], int(labels[row]))
    run = run if pinned else with_themes(run, verdicts=())
    after, told = changed(run, stop_words=["zebra", "yak"])
    assert by_row(after)[row] == theme_of(run, "bags" if pinned else "food")
    assert told == ("No document moved." if pinned else "1 document moved.")


def test_another_label_or_id_column_refits_nothing():
    run = named(planted_run())
    corpus = planted_corpus(id_column="key", label_column="subject")
    after, told = continued(run, corpus, run.settings)
    assert after.corpus is corpus and after.features is run.features
    assert (by_row(after), told) == (by_row(run), "No document moved.")


def test_a_lifted_filter_gives_back_what_was_there():
    run = named(planted_run())
    without = planted_corpus(keep=RowFilter("subject", ("bags", "food", "seats")))
    narrow, told = continued(run, without, run.settings)
    money = theme_of(run, "money")
    assert f"D{money} doc name {money}. has no documents now." in told
    assert narrow.settings.parameters["doc_clusters"] == 3
    back, _ = continued(narrow, run.corpus, narrow.settings)
    assert by_row(back) == by_row(run)
    assert names(back) == names(run) and not back.themes.absent.documents


def test_a_wave_moves_no_old_document_and_places_the_new():
    run = named(planted_run())
    both = pd.concat([planted_table(), planted_table(1, (5, 5, 5, 5))])
    after, told = continued(run, planted_corpus(both), run.settings)
    assert told == "20 documents joined, and no other moved."
    assert not moved(run, after)
    assert [by_row(after)[row] for row in range(300, 320)] == [
        theme_of(run, subject) for subject in both["subject"][300:]
    ]


def test_a_corrected_file_keeps_what_was_placed_and_places_what_was_rewritten():
    run = planted_run()
    first, second = rows_on(run, "bags")[-2:]
    run = said(run, verdicts=[Verdict(row, by_row(run)[row], main=True) for row in (first, 0)])
    table = planted_table()
    table.loc[[first, second], "text"] = "meal sandwich coffee snack"
    run, _ = continued(run, planted_corpus(id_column="key"), run.settings)
    after, told = continued(run, planted_corpus(table[1:], id_column="key"), run.settings)
    assert after.themes.placed == {first - 1: theme_of(run, "bags")}
    assert by_row(after)[first - 1] == theme_of(run, "bags")
    assert by_row(after)[second - 1] == theme_of(run, "food")
    assert "1 document that you placed" in told


def test_one_more_theme_divides_the_one_that_holds_two_subjects():
    run = named(planted_run(3))
    after, _ = changed(run, doc_clusters=4)
    assert len({theme_of(after, each) for each in run.corpus.table["subject"].unique()}) == 4
    assert {by_row(after)[row] for row in moved(run, after)} == {3}
    assert names(after) == names(run)


def test_one_fewer_merges_two_halves_and_says_which():
    after, told = changed(said(planted_run(5)), doc_clusters=4)
    [(gone, kept)] = [
        (n, each.heir) for (_, n), each in after.themes.records.items() if each.heir is not None
    ]
    assert told.startswith(f"Merged D{gone} ") and f" into D{kept} " in told
    assert len({theme_of(after, each) for each in after.corpus.table["subject"].unique()}) == 4
    assert gone not in changed(after, doc_clusters=5)[0].clustering.ids("doc")


def test_a_lower_count_takes_unnamed_themes_first_and_named_ones_only_on_request():
    study = planted_study(4)
    bags = theme_of(study.run, "bags")
    study.split(bags).rename(bags, "Half", "One").rename(4, "Other half", "Two")
    mine = written(study)
    assert written(study.fit(doc_clusters=2)) == mine and len(study.themes()) == 2
    with pytest.warns(UserWarning, match="merge_named"):
        assert written(study.fit(doc_clusters=1)) == mine
    assert len(study.fit(doc_clusters=1, merge_named=True).themes()) == 1
    assert written(study.undo()) == mine


def test_a_name_stays_with_its_subject_when_the_count_comes_down_and_goes_up():
    study = planted_study(4)
    money = theme_of(study.run, "money")
    study.rename(money, "Small").fit(doc_clusters=1).rename(
        money, note="So that nothing is retraced"
    )
    run = study.fit(doc_clusters=4).run
    assert [row for row, theme in by_row(run).items() if theme == money] == rows_on(run, "money")


def test_a_split_leaves_a_name_on_the_part_that_uses_its_words():
    study = planted_study(4)
    bags, money = (theme_of(study.run, each) for each in ("bags", "money"))
    assert (
        theme_of(study.merge(bags, money).rename(bags, "My refunds").split(bags).run, "money")
        == bags
    )


def test_word_clusters_come_back_with_the_rows_that_use_them():
    study = planted_study(4, word_clusters=5).rename(0, "Kept")
    before = word_clusters(study.run)
    study.use_columns(keep={"subject": ["bags", "food"]}).rename(1, "Meanwhile")
    assert len(study.word_clusters()) < len(set(before.values()) - {-1})
    assert word_clusters(study.use_columns(keep=None).run) == before


def test_a_hidden_word_stays_hidden_in_a_phrase_that_a_wave_brings():
    study = Study(planted_corpus(), similarity="words").fit(doc_clusters=4).hide_words("zip")
    study.add([f"zip ward {word}" for word in planted_table()["text"][:200].str.split().str[0]])
    assert "zip ward" in study.run.matrix.words
    assert "zip" not in str([study.themes().to_numpy(), study.dictionary()["word"].tolist()])
    assert not study.show_words("zip ward").run.themes.hidden_words


def test_more_themes_than_there_can_be_are_said_so():
    after, told = changed(SHAPES["tiny"](), doc_clusters=9)
    assert after.settings.parameters["doc_clusters"] == 3
    assert told.endswith("No theme can be split any further.")


@pytest.mark.parametrize("method", METHODS)
def test_any_method_is_continued_without_its_path_or_tree(method):
    run = named(teaching_run(method))
    after, _ = changed(run, doc_clusters=8, stem=False, weighting="tfidf")
    found = after.clustering
    assert (found.path, found.tree, found.doc_memberships) == (None, None, None)
    assert len(found.ids("doc")) == 8 and set(run.clustering.ids("doc")) < set(found.ids("doc"))
    assert names(after) == names(run)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_of_run_takes_a_stop_word_and_one_theme_fewer(shape):
    run = SHAPES[shape]()
    run = relabelled(said(run), "doc", run.clustering.doc_labels)
    count = max(len(run.clustering.ids("doc")) - 1, 1)
    after, _ = changed(run, stop_words=[run.matrix.words[-1]], doc_clusters=count)
    assert len(after.clustering.ids("doc")) == count == after.settings.parameters["doc_clusters"]


def test_a_hidden_word_stays_hidden_without_stemming():
    run = planted_run()
    run = said(run, hidden_words=("luggag",))
    after, _ = changed(run, stem=False)
    assert "luggage" in after.themes.hidden_words
    assert word_clusters(after)["luggage"] == word_clusters(run)["luggag"]


def test_other_can_be_switched_off_and_on():
    strays = [f"zebra{a} yak{b}" for a, b in zip("aabbccdd", "efghefgh", strict=True)]
    table = pd.concat([planted_table(), pd.DataFrame({"text": strays})])
    run, _ = continued(
        planted_run(), planted_corpus(table), planted_run().settings.changed(min_df=1)
    )
    assert {by_row(run)[row] for row in range(300, 308)} == {-1}
    run = placed(run, [300], -1)
    homed, told = changed(run, other=False)
    assert moved(run, homed) == set(range(301, 308)) and told == "7 documents moved."
    assert by_row(changed(homed, other=True)[0]) == by_row(run)


def test_more_themes_come_from_other_while_most_documents_wait_there():
    study = planted_study()
    money = study.add_theme("Money", examples=rows_on(study, "money"))
    run = study.fit(doc_clusters=4).run
    assert theme_of(run, "money") == money
    assert pd.crosstab(run.clustering.doc_labels, run.corpus.table["subject"]).max().sum() == 300


def test_the_count_of_word_clusters_is_followed():
    run = said(planted_run(word_clusters=5))
    after, _ = changed(run, word_clusters=4)
    assert set(after.clustering.ids("word")) < set(run.clustering.ids("word"))
    assert not moved(run, after)


def test_the_history_says_which_setting_changed():
    study = planted_study().rename(0, "Kept")
    first, second = study.words()["word"][:2]
    study.fit(stop_words=[first]).fit(stop_words=[second], weighting="counts")
    added, swapped = study.history()["said"][-2:]
    assert f"added “{first}”." in added
    assert f"added “{second}”; removed “{first}”." in swapped and "Weighting: counts." in swapped


def test_a_wave_counts_the_earlier_rows_that_it_brings_in(tmp_path):
    table, file = planted_table(), tmp_path / "May.csv"
    pd.DataFrame({"text": [*table["text"], "zeppelin"]}).to_csv(file, index=False)
    study = Study(file, similarity="words").add(["zeppelin"] * 2, name="June")
    told = study.history()["said"].iloc[-1]
    assert "3 documents joined" in told and "Of those, 1 had been left out" in told
    assert study.documents()["wave"].unique().tolist() == ["May", "June"]


def test_in_a_wave_s_changes_sub_themes_follow_their_parent():
    study = planted_study().split(1, sub_themes=True)
    changes = study.add(planted_table()["text"][::7].tolist()).changes()
    parent = changes["cluster"].tolist().index(1)
    assert changes["parent"].dropna().index.tolist() == [parent + 1, parent + 2]
