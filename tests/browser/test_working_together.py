"""Two questions, two tabs and two people lose none of each other's work."""

import pytest
from playwright.sync_api import expect

from tests.browser.exploring import panel, press
from tests.browser.studying import card, open_rename, open_tab, rename, save, submit_rename
from tests.study.planted import planted_table

HEADING = "Thinking about your most recent journey with us, what"
SURVEY = (
    planted_table()[["key", "text"]]
    .assign(second=planted_table(1)["text"])
    .set_axis(["key", f"{HEADING} went well?", f"{HEADING} could be better?"], axis=1)
    .to_csv(index=False)
    .encode()
)


def start(visit):
    visit.open("?corpus=teaching").settle()
    visit.upload("survey.csv", SURVEY)
    press(visit.page, "Use this one")
    visit.settle()
    visit.go_to("Explore")
    expect(card(visit, 0)).to_be_visible()


def turn_to(visit, question):
    press(panel(visit, "questions"), question)
    visit.settle()


def open_saved(visit, file):
    visit.open("export").settle()
    open_tab(visit, "Workspace")
    visit.page.get_by_test_id("stMain").locator("input[type=file]").set_input_files(file)
    expect(visit.page.get_by_text("Opened")).to_be_visible()
    visit.settle()


def saved_by(visit, button, folder):
    visit.open("export").settle()
    open_tab(visit, "Workspace")
    return save(visit, button, folder)


def test_each_question_keeps_its_themes_through_a_switch_back_and_a_reload(visit):
    start(visit)
    rename(visit, 0, "Liked")
    first = panel(visit, "themes").inner_text()
    turn_to(visit, "could be better")
    expect(panel(visit, "themes")).not_to_contain_text("Liked")
    rename(visit, 0, "Disliked")
    turn_to(visit, "went well")
    expect(panel(visit, "history")).to_contain_text("“Liked”")
    assert panel(visit, "themes").inner_text() == first
    visit.page.go_back()
    expect(card(visit, 0)).to_contain_text("Disliked")
    visit.page.reload()
    expect(card(visit, 0)).to_contain_text("Disliked")


def test_a_stale_tab_undoes_no_other_step_and_overwrites_no_note(visit):
    start(visit)
    rename(visit, 0, "Praise")
    other = visit.new_tab().open("explore")
    rename(other, 1, note="From the second tab")
    press(panel(visit, "history"), "Undo")
    expect(visit.page.get_by_role("alert")).to_contain_text("Nothing was changed")
    expect(card(visit, 0)).to_contain_text("Praise")

    open_rename(visit, 2)
    rename(other, 2, note="Written first")
    submit_rename(visit, note="Written second")
    for note in ("From the second tab", "Written first", "Written second"):
        expect(panel(visit, "themes")).to_contain_text(note)


@pytest.mark.parametrize("button", ["Copy to share", "This study"])
def test_a_copy_comes_back_with_their_work_and_a_choice_where_we_differ(
    new_visit, button, tmp_path
):
    mine, theirs = new_visit(), new_visit()
    start(mine)
    rename(mine, 0, "Start")
    open_saved(theirs, saved_by(mine, "Copy to share", tmp_path / "out"))
    theirs.go_to("Explore")
    rename(theirs, 1, "Their name")
    rename(theirs, 2, "Only theirs")
    mine.go_to("Explore")
    rename(mine, 1, "My name")

    open_saved(mine, saved_by(theirs, button, tmp_path / "back"))
    expect(mine.page.get_by_text("Came in: 1 name")).to_contain_text("1 conflict")
    mine.go_to("Explore")
    expect(card(mine, 2)).to_contain_text("Only theirs")
    expect(card(mine, 1)).to_contain_text("My name")
    press(mine.page, "See the conflicts")
    expect(panel(mine, "conflicts")).to_be_visible()
    press(panel(mine, "conflicts"), "Take theirs")
    expect(card(mine, 1)).not_to_contain_text("My name")
    expect(mine.page.get_by_role("button", name="See the conflicts")).to_have_count(0)
