import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coclust import Study
from coclust.errors import InputError
from coclust.themes.edits.table import outcome
from coclust.themes.learning.examples import places
from coclust.themes.verdicts import CODED
from tests.analysis.runs import SHAPES
from tests.store import runs
from tests.store.runs import assert_same
from tests.study.planted import (
    SUBJECTS,
    by_row,
    planted_run,
    planted_study,
    rows_on,
    theme_of,
)
from tests.study.studies import inside


def said(study):
    return study.history()["said"].iloc[-1]


def members(study, theme):
    return [row for row, label in by_row(study.run).items() if label == theme]


def four(study):
    return [theme_of(study.run, subject) for subject in SUBJECTS]


def test_a_merge_keeps_both_names_and_what_was_taught():
    study = planted_study(4)
    bags, food, seats, _ = four(study)
    row, third = members(study, food)[0], members(study, seats)[0]
    study.rename(bags, "Bags").rename(food, "Food", note="Cold").move(row, to=food)
    study.define(food, words="meal").mention(third, food).merge(bags, food)
    themes = study.run.themes
    assert len(members(study, bags)) == 200
    assert themes.of("doc", bags).note == "Also named: Food\nCold"
    assert themes.placed == {row: bags} and [each.theme for each in themes.by_row[third]] == [bags]
    assert themes.definitions[bags].words == ("meal",)
    assert by_row(study.move(third, to=food).run)[third] == bags  # an old id leads to its heir


def test_the_first_suggested_merge_is_of_two_halves_and_spares_the_named_one():
    study = planted_study(4).split(theme_of(planted_run(), "bags")).rename(4, "Mine")
    first = study.suggested_merges().iloc[0]
    assert (first["theme"], first["other"]) == (4, theme_of(planted_run(), "bags"))


def test_a_split_undoes_a_merge_and_leaves_the_id_with_what_was_placed():
    study = planted_study(4)
    bags, food, *_ = four(study)
    study.merge(bags, food).move(rows_on(study.run, "food")[0], to=bags).split(bags)
    assert members(study, bags) == rows_on(study.run, "food")
    assert members(study, 4) == rows_on(study.run, "bags")


def test_sub_themes_add_up_and_fold_back():
    study = planted_study(4)
    bags, food, *_ = four(study)
    study.merge(bags, food).rename(bags, "Both")
    whole = members(study, bags)
    study.move(whole[0], to=bags).split(bags, sub_themes=True)
    assert study.run.themes.parents == {4: bags, 5: bags}
    assert sorted(members(study, 4) + members(study, 5)) == whole
    assert study.run.themes.placed == {whole[0]: by_row(study.run)[whole[0]]}
    with pytest.raises(InputError, match="sum of its sub-themes"):
        study.move(0, to=bags)
    assert study.split(4).run.themes.parents[6] == bags
    study.merge(bags)
    assert members(study, bags) == whole and not study.run.themes.parents


def test_a_dissolved_theme_goes_where_it_fits_or_to_other():
    study = planted_study(4)
    bags, _, _, money = four(study)
    strays = rows_on(study.run, "bags")[:20]
    study.move(strays, to=money).dissolve(money)
    labels = by_row(study.run)
    assert sum(labels[row] == bags for row in strays) >= 15
    assert {labels[row] for row in rows_on(study.run, "money")} == {-1}
    assert "Other" in said(study) and not study.run.themes.placed
    with pytest.raises(InputError, match="was dissolved"):
        study.split(money)


def test_words_take_what_they_find_but_not_what_the_user_placed():
    study = planted_study(4)
    found = [row for row, text in enumerate(study.corpus.texts) if "refund" in text]
    study.move(found[0], to=None)
    shown = study.preview("add_theme", name="Refunds", words=["refunds"])
    assert len(study.history()) == 1
    refunds = study.add_theme("Refunds", words="refunds")
    assert members(study, refunds) == found[1:] == shown.documents.tolist()
    assert shown.moves.to_numpy().tolist() == [[four(planted_study(4))[3], refunds, len(found) - 1]]
    assert (shown.said, shown.made) == (said(study), (refunds,))


def test_a_word_cluster_and_a_description_each_define_a_theme():
    study = planted_study(4, word_clusters=5)
    run = study.run
    cluster = run.clustering.word_labels[run.matrix.column_of_term["refund"]]
    assert members(study, study.add_theme("M", cluster=cluster)) == rows_on(run, "money")
    study = planted_study()
    taken = members(study, study.add_theme("F", description="The meal, the menu or a snack"))
    assert len(taken) > 60 and set(taken) <= set(rows_on(run, "food"))
    assert not members(study, study.add_theme("Pets", description="dogs in the cabin"))


def test_suggested_words_are_of_the_same_subject_and_new():
    study = planted_study(4)
    words = study.suggested_words(words="refund", count=7)
    assert sorted(words) == sorted(set(SUBJECTS["money"].split()) - {"refund"})
    assert study.suggested_words(words="zebra") == []


def test_two_examples_a_theme_teach_the_rest_with_no_fit():
    study = planted_study()
    ids = {each: study.add_theme(each, examples=rows_on(study, each)[:2]) for each in SUBJECTS}
    study.learn()
    assert list(by_row(study.run).values()) == study.corpus.table["subject"].map(ids).tolist()
    assert said(study).startswith("Learn moved 292 documents")
    assert not inside(study).runs() and study.run.clustering.ids("word")
    assert said(study.learn()) == "Learn moved no document."


def test_one_theme_does_not_take_the_whole_corpus():
    study = planted_study()
    money = study.add_theme("Money", examples=rows_on(study, "money")[:3])
    taken = members(study.learn(), money)
    assert len(taken) > 30 and set(taken) <= set(rows_on(study, "money"))


def test_learn_finds_a_missing_theme_and_takes_no_member_from_an_untaught_one():
    study = planted_study(4)
    bags, _, _, money = four(study)
    study.merge(bags, money).rename(bags, "Bags")
    new = study.add_theme("Money", examples=rows_on(study, "money")[:2])
    before, found = by_row(study.run), study.learn().mentions().query(f"cluster == {new}")
    assert by_row(study.run) == before
    assert len(found) > 30 and set(found["document"]) <= set(rows_on(study, "money"))


def test_the_questions_cover_what_is_untaught_other_included():
    study = planted_study()
    study.add_theme("Bags", examples=rows_on(study, "bags")[:5])
    asked = study.learn().questions(3)
    assert set(study.corpus.table["subject"][asked["document"]]) == {"food", "seats", "money"}
    assert set(asked["theme"]) == {-1}


def test_learn_never_puts_a_document_back_where_it_does_not_fit():
    study = planted_study(4)
    bags = four(study)[0]
    row = members(study, bags)[0]
    assert by_row(study.check(row, bags, fits=False).run)[row] == -1
    assert by_row(study.learn().run)[row] != bags
    assert by_row(study.define(bags, words=study.corpus.texts[row]).run)[row] != bags


def test_only_random_draws_count_towards_the_checked_fit():
    study = planted_study(4)
    bags, food, *_ = four(study)
    drawn = study.draw(bags, 20)
    study.check(next(row for row in members(study, bags) if row not in drawn), bags, fits=True)
    assert study.checked_fit(bags) is None
    for number, row in enumerate(drawn):
        study.check(row, bags, fits=number > 3, to=food if number == 0 else None, random=True)
    study.check(drawn[3], bags, fits=True)  # a change of mind
    assert study.checked_fit(bags).said == "17 of 20 checked fit (64% to 95%)"
    assert not set(study.draw(bags)) & set(drawn)
    assert study.merge(bags, food).checked_fit(bags) is None  # the sample was of another theme
    assert study.undo().checked_fit(bags).checked == 20


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda study: study.merge(1, 1), "two different"),
        (lambda study: study.merge(1, 9), "does not exist"),
        (lambda study: study.split(0, parts=1), "2 to 200"),
        (lambda study: study.split(0, parts=150), "too few"),
        (lambda study: study.move([], to=0), "at least one"),
        (lambda study: study.move([300], to=0), "no document 300"),
        (lambda study: study.move([-1], to=0), "no document -1"),
        (lambda study: study.move("r0-1", to=0), "by its position"),
        (lambda study: study.move([[1]], to=0), "by its position"),
        (lambda study: study.add_theme(""), "needs a name"),
        (lambda study: study.add_theme("A", words=[3]), "must be a text"),
        (lambda study: study.code({0: [9]}), "does not exist"),
        (lambda study: study.code({300: []}), "no document 300"),
        (lambda study: study.code([1, 2]), "as in"),
        (lambda study: study.sample("ten"), "whole number"),
        (lambda study: study.import_codes("codes"), "no column called"),
        (lambda study: study.define(0, only=True), "strict theme needs"),
        (lambda study: study.learn(), "nothing to learn"),
        (lambda study: study.check(members(study, 1)[0], 0, True), "is not in"),
        (lambda study: study.check(members(study, 0)[0], 0, True, to=1), "not both"),
        (lambda study: study.import_codebook(pd.DataFrame({"x": ["a"]})), "called “name”"),
    ],
)
def test_nonsense_is_named_and_changes_nothing(call, message):
    study = planted_study(4)
    with pytest.raises(InputError, match=message):
        call(study)
    assert not inside(study).has_themes


def test_all_that_was_taught_survives_a_save_and_undo_gives_back_what_was_there(tmp_path):
    study = planted_study(4).rename(0, "First")
    start = study.run
    study.split(0, sub_themes=True).move([0, 1], to=1).mention(2, 2).mention(3, 3, present=False)
    study.check(study.draw(2)[0], 2, True, random=True)
    study.add_theme("New", words="fee", description="a charge")
    study.learn().save(tmp_path / "work.coclust")
    loaded = Study.load(tmp_path / "work.coclust").run
    assert_same(loaded.themes, study.run.themes)
    assert by_row(loaded) == by_row(study.run)
    for _ in range(7):
        study.undo()
    assert_same(study.run, start)


def random_edit(run, rng):
    living = run.themes.numbers("doc")
    theme, other = (int(rng.choice(living or [0])) for _ in range(2))
    rows = rng.choice(run.matrix.rows, 2).tolist()
    word, coin = str(rng.choice(run.matrix.words)), bool(rng.integers(2))
    own = int(run.clustering.doc_labels[places(run, rows)[0]])
    choices = [
        ("merge", {"theme": theme, "others": [other]}),
        ("split", {"theme": theme, "sub_themes": coin}),
        ("dissolve", {"theme": theme}),
        ("move", {"documents": rows, "to": theme if coin else None}),
        ("mention", {"documents": rows, "theme": theme, "present": coin}),
        ("check", {"documents": rows[:1], "theme": own, "fits": coin, "random": True}),
        ("add_theme", {"name": word, "words": [word], "examples": rows[:coin]}),
        ("define", {"theme": theme, "description": word}),
        ("define", {"theme": theme, "words": [word], "only": coin}),
        ("code", {"documents": rows, "themes": [[theme, other], [other][:coin]], "random": coin}),
        ("learn", {}),
    ]
    return choices[rng.integers(len(choices))]


def apply_random_edits(run, seed, count):
    rng, run = np.random.default_rng(seed), runs.said(run)
    for _ in range(count):
        verb, arguments = random_edit(run, rng)
        try:
            after = outcome(run, verb, arguments).run
        except InputError:
            continue
        themes, labels, ids = after.themes, by_row(after), set(after.clustering.ids("doc"))
        assert labels == by_row(outcome(run, verb, arguments).run)
        assert all(labels[row] == theme for row, theme in themes.placed.items())
        assert all(labels[row] not in themes.denied(row) for row in themes.by_row)
        assert run.themes.records.keys() <= themes.records.keys()
        assert len({each[:2] for each in themes.verdicts}) == len(themes.verdicts)
        spoken_of = ids | {each.theme for each in themes.verdicts if each.speaks}
        assert spoken_of <= {-1, CODED, *themes.numbers("doc")}
        assert not ids & set(themes.parents.values())
        assert after.settings.parameters["doc_clusters"] == max(len(ids), 1)
        named = {*arguments.get("documents", ()), *arguments.get("examples", ())}
        if verb not in ("merge", "dissolve") and not arguments.get("sub_themes"):
            assert all(
                labels[row] == run.themes.placed[row] for row in {*run.themes.placed} - named
            )
        run = after


@settings(max_examples=12)
@given(st.integers(0, 9999))
def test_what_the_user_said_holds_through_any_edits(seed):
    apply_random_edits(planted_run(), seed, 25)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_of_run_can_be_edited(shape):
    apply_random_edits(SHAPES[shape](), 0, 16)


def test_a_description_finds_its_subject_by_meaning_with_no_word_in_common():
    study = Study("sample:survey")
    taken = study.preview("add_theme", name="Rest", description="insomnia").documents
    by_words = study.preview("add_theme", name="Rest", words=["sleep OR slept OR awake"]).documents
    assert len(set(taken) & set(by_words)) >= len(by_words) / 2 and len(taken) < 30
    assert not len(study.preview("add_theme", name="X", description="Quantum physics").documents)


def test_a_theme_of_a_word_cluster_takes_no_answer_for_one_word_from_its_fringe():
    study = Study("sample:survey", similarity="words").fit(doc_clusters=3, word_clusters=3)
    words, run = study.words(), study.run
    cluster = int(words["cluster"].mode()[0])
    own = words[words["cluster"] == cluster]
    card, fringe = (
        (run.matrix.counts[:, np.isin(run.matrix.words, own["word"][part])] > 0).sum(axis=1)
        for part in (own["rank"] <= 8, own["rank"] > 8)
    )
    theme = study.add_theme("New", cluster=cluster)
    taken = study.run.clustering.doc_labels == theme
    assert taken.any() and ((card == 0) & (fringe == 1)).any()
    assert not (taken & (card == 0) & (fringe == 1)).any()
