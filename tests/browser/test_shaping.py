"""Shaping themes by mouse and keyboard, as an analyst would."""

import re

from playwright.sync_api import expect

from tests.browser.exploring import card, cards, from_menu, panel, pick, press, search

TEACHING = "explore?corpus=teaching&doc_clusters=6&other=False"


def said(visit, text):
    """Wait until the history's last line holds `text`, and the page has caught up."""
    expect(panel(visit, "history").locator("[data-at]")).to_contain_text(text)
    visit.settle()


def size(visit, theme):
    return int(re.search(r"Read (\d+)", card(visit, theme).inner_text())[1])


def rename(visit, theme, **fields):
    press(card(visit, theme), "Rename")
    for label, typed in fields.items():
        visit.page.get_by_role("textbox", name=label).fill(typed)
    press(visit.page, "Save")
    expect(card(visit, theme)).to_contain_text(typed)


def test_the_plus_goes_on_from_the_number_that_was_found(visit):
    visit.open("explore?corpus=survey").settle()
    count = visit.page.locator(".st-key-cc-count")
    press(count, "auto")
    expect(count).to_contain_text("found")
    visit.settle()
    found = int(count.get_by_role("spinbutton").input_value())
    count.get_by_test_id("stNumberInputStepUp").click()
    expect(card(visit, found)).to_be_visible()
    expect(count.get_by_role("spinbutton")).to_have_value(str(found + 1))
    expect(count).not_to_contain_text("found")


def test_cards_merge_split_dissolve_and_undo(visit):
    page = visit.open(TEACHING).page
    expect(cards(visit)).to_have_count(6)
    first, sizes = cards(visit).all_inner_texts(), [size(visit, theme) for theme in range(6)]

    card(visit, 1).locator("header").drag_to(card(visit, 0), source_position={"x": 2, "y": 2})
    said(visit, "Merged")
    assert size(visit, 0) == sizes[0] + sizes[1]
    expect(page.get_by_role("spinbutton", name="Number of themes")).to_have_value("5")

    from_menu(card(visit, 0), "Edit", "Split")
    expect(cards(visit, "parts")).to_have_count(2)
    press(page, "Make sub-themes")
    said(visit, "sub-themes")
    assert size(visit, 6) + size(visit, 7) == size(visit, 0) == sizes[0] + sizes[1]

    from_menu(card(visit, 2), "Edit", "Dissolve")
    said(visit, "Dissolved")
    expect(card(visit, 2)).to_have_count(0)
    page.keyboard.press("Control+z")
    expect(card(visit, 2)).to_contain_text(f"Read {sizes[2]} ")
    press(panel(visit, "history"), "Redo")
    expect(card(visit, 2)).to_have_count(0)

    from_menu(panel(visit, "theme-tools"), "Merge", " into ")
    said(visit, "Merged")
    page.reload()
    press(panel(visit, "history"), "History")
    steps = panel(visit, "steps").get_by_role("listitem")
    expect(steps).to_have_count(4)
    press(steps.last, "Undo")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(card(visit, 1)).to_be_visible()
    assert cards(visit).all_inner_texts() == first


def test_documents_are_moved_mentioned_starred_and_made_into_a_theme(visit):
    page = visit.open(f"{TEACHING}&view=Documents").page
    documents, found = panel(visit, "documents").locator(".cc-document"), panel(visit, "found")
    press(page.get_by_test_id("stPagination"), "2")
    visit.settle()
    total, moved = (
        int(found.inner_text().split()[0]),
        documents.first.locator(".cc-text").inner_text(),
    )
    from_menu(documents.first, "Move", "Other")
    expect(found).to_contain_text(f"{total - 1} documents")
    expect(page.get_by_test_id("stPagination").locator("[aria-current]")).to_have_text("2")
    for place in (0, 1):
        documents.nth(place).get_by_role("checkbox").check()
    from_menu(panel(visit, "documents").locator(".cc-bulk"), "Move to", "D3")
    expect(found).to_contain_text(f"{total - 3} documents")
    visit.settle()

    from_menu(documents.first, "Mention", "D4")
    expect(documents.first).to_contain_text("also D4")
    starred = documents.first.locator(".cc-text").inner_text()
    press(documents.first, "Star")
    expect(documents.first.get_by_role("button", name="Star")).to_have_text("★")
    press(documents.first, "More like this")
    expect(panel(visit, "found-tools")).to_contain_text("most like")
    expect(documents.first.locator(".cc-text")).to_have_text(starred)

    pick(visit, "Overview")
    expect(card(visit, -1)).to_contain_text(moved[:40])
    expect(card(visit, 0)).to_contain_text(starred[:40])
    press(card(visit, 4), "mentioned by")
    expect(panel(visit, "found-tools")).to_contain_text("that mention this theme")

    visit.choose("Theme", "All documents")
    visit.settle()
    search(visit, "planet -frozen", "Search:")
    expect(documents.first.locator(".cc-hit").first).to_contain_text("planet", ignore_case=True)
    hits = found.inner_text().strip()
    press(page, "Make a theme of this search")
    expect(panel(visit, "preview")).to_contain_text(f"It would take {hits}")
    press(panel(visit, "suggested-words"), "+")
    expect(panel(visit, "preview")).not_to_contain_text(f"It would take {hits}")
    taken = re.search(r"take (\d+)", panel(visit, "preview").inner_text())[1]
    page.get_by_role("textbox", name="Name").fill("Planets")
    press(page, "Add the theme")
    said(visit, "Planets")
    pick(visit, "Overview")
    expect(card(visit, 6)).to_contain_text(f"Read {taken} ")

    from_menu(panel(visit, "theme-tools"), "More", "codebook")
    with page.expect_download() as saved:
        press(page, "CSV")
    assert "planet -frozen" in saved.value.path().read_text("utf-8")
    visit.upload("codebook.csv", b"name,words\nNowhere,zzz\n")
    expect(card(visit, 7)).to_contain_text("Nowhere")


def test_answers_are_coded_by_keyboard_and_learn_is_shown_before_it_is_applied(visit):
    page = visit.open("explore?corpus=buses&doc_clusters=12").page
    press(panel(visit, "theme-tools"), "Learn")
    expect(page.get_by_role("dialog")).to_contain_text("nothing to learn from")
    page.keyboard.press("Escape")
    press(card(visit, 0), "Only the machine’s count")
    question, progress = panel(visit, "question"), panel(visit, "progress")
    expect(progress).to_contain_text("0 documents coded")
    visit.settle()
    first, suggested = question.locator(".cc-text").inner_text(), question.locator(":checked")
    for key in [each.get_attribute("data-key") for each in suggested.all()]:
        page.keyboard.press(key)
    for key in ("1", "b", "Enter"):  # b is the key of the twelfth theme
        page.keyboard.press(key)
    expect(progress).to_contain_text("1 document coded, 1 of them at random")
    said(visit, re.compile("Coded 1 document: D11? [^;]*; D11? [^;]*$"))
    page.keyboard.press("u")
    expect(question.locator(".cc-text")).to_have_text(first)

    page.get_by_text("Teaches most").click()
    expect(question).to_contain_text("Skip")
    for key in ("s", "Enter"):
        asked = question.locator(".cc-text").inner_text()
        page.keyboard.press(key)
        expect(question.locator(".cc-text")).not_to_have_text(asked)

    press(progress, "Take codes from your own columns")
    visit.choose("Columns", "codes")
    page.mouse.click(683, 90)  # on the dialog's title, which closes the list
    for box in ("The coded rows were drawn at random", "Only these themes"):
        page.get_by_text(box).click()
        visit.settle()
    press(page, "Take the codes")
    expect(progress).to_contain_text("50 more would make that")
    visit.settle()
    page.keyboard.press("l")
    expect(page.get_by_role("dialog")).to_contain_text("Nothing has changed yet")
    press(page.get_by_role("dialog"), "Apply")
    said(visit, "Learn moved")
    pick(visit, "Overview")
    expect(cards(visit).first).to_contain_text(re.compile(r"speak of it \(\d+% to \d+%\)"))
    expect(cards(visit).first).to_contain_text("wrongly takes")


def test_named_themes_outlast_a_count_another_tab_another_method_and_a_fresh_start(visit):
    page = visit.open(TEACHING).page
    press(card(visit, 0), "Rename")
    expect(page.get_by_role("textbox", name="Note")).to_be_visible()
    visit.page = visit.context.new_page()
    visit.open("explore")
    rename(visit, 0, Note="From the other tab")
    visit.page = page
    page.get_by_role("textbox", name="Name").fill("Mine")
    press(page, "Save")
    expect(card(visit, 0)).to_contain_text("Mine")
    expect(card(visit, 0)).to_contain_text("From the other tab")

    visit.set_number("Number of themes", 7)
    expect(cards(visit)).to_have_count(7)
    expect(page.locator(".cc-toast")).to_contain_text("D6")
    pick(visit, "Structure", "Hierarchy")
    press(page, "Switch to aIBCC")
    visit.chart("hierarchy")
    pick(visit, "Themes")
    expect(cards(visit).first).to_be_visible()
    expect(panel(visit, "themes")).not_to_contain_text(re.compile("Mine|Rename|Edit"))
    press(page, "Use these instead")
    press(page, "Start afresh")
    said(visit, "Started afresh")
    expect(panel(visit, "themes")).to_contain_text("Mine")
    expect(page.get_by_role("button", name="Back to my themes")).to_have_count(0)

    from_menu(panel(visit, "theme-tools"), "More", "earlier themes")
    press(page, "Bring back")
    said(visit, "Brought back")
    expect(card(visit, 0)).to_contain_text("Mine")
    pick(visit, "Structure", "Hierarchy")
    press(page, "Switch to aIBCC")
    press(page, "Back to my themes")
    expect(page.get_by_text("This run has no hierarchy")).to_be_visible()
