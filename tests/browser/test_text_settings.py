"""Joining and parting words, and the language guess, on the Corpus page."""

from playwright.sync_api import expect

from tests.corpus.helpers import as_csv
from tests.corpus.test_mixed_languages import ANSWERS

TEXTS = [
    "The university has health care for a car and an automobile",
    "Health care is not for all of the universe",
    "Universities and cars are about health care",
    *ANSWERS["French"],
    "n/a",
] * 3


def test_words_are_joined_and_parted_and_stay_so(visit):
    page = visit.page

    def open_tab(name):
        visit.settle()
        page.get_by_role("tab", name=name, exact=True).click()
        visit.settle()

    def pick(label, *words):
        for word in words:
            page.get_by_role("combobox", name=label).click()
            page.keyboard.type(word)
            page.get_by_role("option", name=word, exact=True).click()
            page.mouse.click(1340, 750)  # a blank spot, which closes the list
            visit.settle()

    def press(name):
        page.get_by_role("button", name=name).first.click()
        visit.settle()

    visit.open("corpus").settle()
    visit.upload("answers.csv", as_csv([("id", "answer"), *enumerate(TEXTS)]).encode())
    expect(page.get_by_test_id("stMain")).to_contain_text("French (15), English (9)")
    open_tab("Words")
    after = page.locator(".cc-after span")
    expect(after).to_have_text(["universe", "health care", "car", "automobile"])
    expect(page.get_by_role("combobox", name="Language")).to_have_value(
        "From the text (French, English)"
    )

    open_tab("Join and part")
    pick("Words to join", "car", "automobile")
    press("Join them")
    pick("Word to part", "health care")
    press("Count its words apart")
    pick("Word to part", "universe")
    pick("Forms that are another word", "university", "universities")
    press("Part them")
    page.reload()
    open_tab("Words")
    expect(after).to_have_text(["universities", "health", "care", "automobile", "automobile"])

    open_tab("Join and part")
    press("Undo")
    open_tab("Words")
    expect(after).to_have_text(["universities", "health", "care", "car", "automobile"])
    open_tab("Stop words")
    expect(page.get_by_role("textbox", name="Built-in stop words")).to_have_count(2)
