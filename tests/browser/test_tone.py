"""Tone on the Explore page: one click, the balance, a correction, a split."""

import re

from playwright.sync_api import expect

from tests.browser.exploring import cards, from_menu, panel, pick, press


def test_tone_is_shown_read_corrected_and_split_by(visit):
    page = visit.open("explore?corpus=survey").page
    press(panel(visit, "theme-tools"), "Show tone")
    expect(cards(visit).first).to_contain_text(re.compile(r"\d+% praise \d+% complaint"))

    press(cards(visit).first, "% complaint")
    expect(panel(visit, "found-tools")).to_contain_text("that complain of this theme")
    documents = panel(visit, "documents").locator(".cc-document")
    said = documents.first.locator(".cc-text").inner_text()
    from_menu(documents.first, "complaint", "praise")
    expect(page.get_by_text("Set the tone of 1 document").first).to_be_visible()
    page.reload()
    expect(documents.first.locator(".cc-text")).not_to_have_text(said)

    pick(visit, "Overview")
    from_menu(cards(visit).first, "Edit", "Split by tone")
    expect(cards(visit).filter(has_text="Part of").first).to_contain_text(
        re.compile(": (praise|complaint)")
    )
    press(panel(visit, "theme-tools"), "Hide tone")
    expect(panel(visit, "theme-tools")).to_contain_text("Show tone")
    expect(panel(visit, "themes")).not_to_contain_text("% praise")
