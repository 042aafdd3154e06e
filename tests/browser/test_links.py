"""Whoever opens a link sees what its sender saw, or is told why not."""

import re

from playwright.sync_api import expect

from tests.browser.driver import ROOT
from tests.browser.exploring import press
from tests.browser.studying import card, rename, upload

TEACHING = "corpus=teaching&doc_clusters=6"
ANSWERS = (ROOT / "sample_data" / "survey.csv").read_bytes()


def note(visit):
    return visit.page.locator(".st-key-cc-messages")


def test_a_link_leaves_no_words_behind_for_the_next(visit):
    plain = visit.open(f"?{TEACHING}").subject("blocks")
    assert visit.open(f"?{TEACHING}&stop_words=rocket").subject("blocks") != plain
    visit.page.reload()
    visit.settle()
    assert visit.open(f"?{TEACHING}").subject("blocks") == plain
    assert "stop_words" not in visit.page.url


def test_a_link_to_a_corpus_that_was_changed_opens_it_as_it_comes(visit):
    plain = visit.open(f"?{TEACHING}").subject("blocks")
    visit.go_to("Corpus")
    visit.settle()
    visit.set_number("Words in a passage", 10)
    expect(visit.page).to_have_url(re.compile(r"\?private=\w+$"))
    changed = visit.page.url
    assert visit.open(f"?{TEACHING}").subject("blocks") == plain
    expect(note(visit)).to_contain_text("The copy that you changed")
    visit.page.goto(changed)
    visit.settle()
    assert visit.page.url == changed


def test_both_sides_are_told_what_a_link_cannot_carry(new_visit):
    sender, reader = new_visit().open(f"explore?{TEACHING}"), new_visit()
    rename(sender, 0, "Mine")
    warning = sender.page.locator(".st-key-cc-private")
    expect(warning).to_have_text("Others who open this address will not see your edits")
    reader.page.goto(sender.page.url)
    expect(note(reader)).to_contain_text("a link cannot carry edits")

    sender.open()  # a study with the user's own themes opens on them
    expect(card(sender, 0)).to_contain_text("Mine")
    sender.open(f"explore?{TEACHING}")
    press(note(sender), "Use its settings")
    expect(sender.page).not_to_have_url(re.compile("private"))

    upload(sender, "answers.csv", ANSWERS)
    expect(warning).to_have_text("Others who open this address will not see your data")
    reader.page.goto(sender.page.url)
    expect(note(reader)).to_contain_text("someone's own data")


def test_a_link_to_the_player_shows_the_player(visit):
    visit.page.set_viewport_size({"width": 1280, "height": 720})
    visit.open(f"?{TEACHING}&play=true").settle()
    expect(visit.chart("player-state")).to_be_in_viewport(ratio=0.95)
    expect(visit.page.get_by_role("combobox", name="Follow a word")).to_be_in_viewport()
