import pytest

from coclust import InputError, Study
from coclust.study.questions import short_headings
from tests.study.planted import planted_table, theme_of
from tests.study.studies import as_bytes, labels, opened, shared, written


def two_questions():
    return planted_table().assign(second=planted_table(1)["text"])


@pytest.fixture
def study():
    return Study(two_questions(), text="text", similarity="words", phrases=False).fit(
        doc_clusters=4
    )


def state(study):
    return labels(study), written(study), study.controls, study.history()["said"].tolist()


def test_each_question_has_its_own_themes_settings_and_history(study):
    first = state(study.rename(0, "First").move([3], to=None))
    assert not written(study.use_columns(text="second")) and study.history().empty
    second = state(study.fit(doc_clusters=3, stop_words=["trip"]).rename(0, "Second"))
    study = opened(as_bytes(study))
    assert state(study) == second
    assert state(study.use_columns(text="text")) == first and study.earlier_themes().empty
    study.undo().undo()
    assert state(study.use_columns(text="second")) == second


def test_a_change_of_the_data_holds_for_every_question_and_any_can_undo_it(study):
    first = state(study.rename(0, "First"))
    study.use_columns(text="second").rename(0, "Second").use_columns(keep={"region": "north"})
    rows = study.rename(1, "After the filter").run.matrix.rows.tolist()
    assert study.use_columns(text="text").run.matrix.rows.tolist() == rows
    assert state(study.undo()) == first
    assert len(study.use_columns(text="second").run.matrix.rows) == 300
    assert len(written(study)) == 2


def test_a_file_that_lacks_the_column_of_another_question_with_themes_is_refused(study):
    study.use_columns(text="second").rename(0, "Second").use_columns(text="text")
    with pytest.raises(InputError, match="“second”, on which you have themes"):
        study.replace_data(planted_table())


def test_a_wave_keeps_its_text_under_the_question_that_it_was_added_to(study):
    study.add(["bag zip label"] * 3).use_columns(text="second").add(["meal tray"] * 2)
    table = study.documents()[300:]
    assert (
        table[["text", "second"]].to_numpy().tolist()
        == [["bag zip label", ""]] * 3 + [["", "meal tray"]] * 2
    )


def test_a_question_starts_from_another_s_themes_on_request(study):
    for subject in ("bags", "food", "seats", "money"):
        study.rename(theme_of(study.run, subject), subject)
    first = state(study)
    study.use_columns(text="second", themes_from="text")
    assert study.documents()["cluster_name"].tolist() == planted_table(1)["subject"].tolist()
    assert len(study.word_clusters()) and not written(study.undo())
    assert state(study.use_columns(text="text")) == first


def test_their_work_on_a_question_that_i_never_opened_comes_in(study, tmp_path):
    theirs = opened(shared(study, ["second"])).use_columns(text="second").rename(0, "Theirs")
    theirs.move([7], to=None).save(tmp_path / "back.coclust")
    assert study.join(tmp_path / "back.coclust").corpus.layout.text_columns == ("text",)
    assert written(study.use_columns(text="second")) == {0: ("Theirs", "")}
    assert labels(study) == labels(theirs)


def test_headings_that_begin_alike_are_told_apart():
    start = "Thinking about your most recent visit to the clinic, what did you "
    found = short_headings(
        [start + "like most about it?", start + "dislike most?", "Anything else?"]
    )
    assert found == ["Thinking … like most about it?", "Thinking … dislike most?", "Anything else?"]
