"""Remake the manual's pictures: `python -m docs.make_pictures`, with chromium on the PATH."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from coclust.paths import SAMPLE_FOLDER
from tests.browser.driver import Server, Visit, launch
from tests.browser.exploring import pick, press
from tests.browser.studying import card, open_tab, rename, upload

PICTURES = Path(__file__).parent / "pictures"
# The tutorial names a theme by the first of these words on its card.
NAMES = {
    "breakfast": "Breakfast",
    "staff": "Staff",
    "price": "Price",
    "noise": "Noise",
    "walk": "Location",
    "bathroom": "Cleanliness",
}


def take(visit: Visit, name: str) -> None:
    visit.settle()
    visit.page.mouse.move(0, 0)
    visit.page.wait_for_timeout(1500)  # tables and the report's preview draw last
    visit.page.screenshot(path=PICTURES / f"{name}.png")


def first_analysis(visit: Visit) -> None:
    upload(visit, "survey_export.csv", (SAMPLE_FOLDER / "survey_export.csv").read_bytes())
    visit.go_to("Corpus")
    take(visit, "corpus")
    visit.go_to("Explore")
    visit.settle()
    for theme in range(len(NAMES)):
        words = card(visit, theme).locator(".cc-word").all_inner_texts()
        if known := [NAMES[word] for word in words if word in NAMES]:
            rename(visit, theme, known[0])
    take(visit, "themes")
    pick(visit, "Findings", "Hotel")
    take(visit, "crosstab")
    visit.page.get_by_role("button", name="Add to the report").click()
    visit.settle()
    visit.go_to("Export")
    open_tab(visit, "Report")
    take(visit, "report")


def coding(visit: Visit) -> None:
    visit.open("explore?corpus=buses").settle()
    pick(visit, "Code")
    take(visit, "code")
    press(visit.page, "Take codes from your own columns")
    visit.choose("Columns", "codes")
    dialog = visit.page.get_by_role("dialog")
    dialog.get_by_text("Take codes from your own columns").click()  # closes the list
    for box in ("The coded rows were drawn at random", "Only these themes"):
        dialog.get_by_text(box).click()
        visit.settle()
    press(dialog, "Take the codes")
    visit.settle()
    pick(visit, "Overview")
    for button in ("Learn", "Apply", "Show tone"):
        visit.settle()
        press(visit.page, button)
    take(visit, "estimates")


def word_clusters(visit: Visit) -> None:
    visit.open()
    for chart in ("annealing", "trajectory", "blocks"):
        visit.chart(chart)
    take(visit, "dashboard")
    visit.go_to("Explore")
    pick(visit, "Words")
    take(visit, "word-clusters")
    pick(visit, "Word map")
    take(visit, "word-map")
    pick(visit, "By group")
    visit.choose("Compare by", "party")
    visit.settle()
    visit.choose("What to compare", "word clusters")
    take(visit, "word-groups")
    pick(visit, "Correspondence")
    visit.choose("Lay over", "president")
    take(visit, "word-correspondence")


def main() -> None:
    with tempfile.TemporaryDirectory() as home, Server(home) as server, sync_playwright() as driver:
        browser = launch(driver)
        for tour in (first_analysis, coding, word_clusters):
            tour(Visit(browser, server))


if __name__ == "__main__":
    main()
