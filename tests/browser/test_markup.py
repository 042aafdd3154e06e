"""Markup in a file's name, columns, cells and words stays text on every page."""

import csv
import io

import pytest
from playwright.sync_api import expect

from coclust.paths import SAMPLE_FOLDER
from coclust.ui.explore.tabs import TABS
from tests.browser.exploring import panel, pick, search
from tests.browser.studying import rename

MARKUP = (
    '<i id="canary">x</i> ![](canary.png) [y](canary) **canary** $z$ %{y} <a href="canary">w</a>'
)
RENDERED = '#canary, img[src*="canary"], a[*|href*="canary"], strong:text-is("canary"), .katex'
CORPUS_TABS = ("Kinds and values", "Left out", "Words", "Stop words", "Additional documents")


def as_csv(rows):
    written = io.StringIO()
    csv.writer(written).writerows(rows)
    return written.getvalue().encode()


def texts():
    with (SAMPLE_FOLDER / "teaching.csv").open(encoding="utf-8") as file:
        rows = [
            [MARKUP + row["id"], MARKUP + row["topic"], MARKUP + str(n % 3), MARKUP + row["text"]]
            for n, row in enumerate(csv.DictReader(file))
        ]
    return as_csv([["id", "label", f"{MARKUP} group", f"{MARKUP} text"], *rows])


def counts():
    rows = [
        [
            f"{MARKUP} row {row}",
            *(5 * (row % 3 == column % 3) + row * column % 2 for column in range(12)),
        ]
        for row in range(24)
    ]
    return as_csv([["name", *(f"{MARKUP} {column}" for column in range(12))], *rows])


@pytest.mark.parametrize(
    ("content", "word"), [(texts, "planet"), (counts, f"{MARKUP} 1")], ids=["texts", "counts"]
)
def test_markup_stays_text_on_every_page(new_visit, content, word):
    visit = new_visit(dark=True).open("?corpus=teaching&doc_clusters=3")
    page, requested = visit.page, []
    page.on("request", lambda request: requested.append(request.url))

    def check():
        visit.settle()
        assert page.locator(RENDERED).count() == 0
        assert page.get_by_role("alert").count() == 0

    visit.settle()
    visit.upload("![](canary.png) **canary**.csv", content())
    expect(page).not_to_have_title("Dashboard · Coclust Explorer")
    check()
    visit.go_to("Dashboard")
    visit.settle()
    visit.set_number("Document clusters", 3)
    expect(page.get_by_role("combobox", name="Study")).to_have_value(
        "![](canary.png) **canary**.csv"
    )
    check()
    page.get_by_text("Play the annealing").click()
    check()
    visit.click_point("blocks", 0, 0)
    expect(panel(visit, "block-documents")).to_contain_text("![](canary.png)")
    check()
    page.keyboard.press("Escape")

    visit.go_to("Explore")
    check()
    rename(visit, 0, MARKUP[:80], MARKUP)
    for tab in TABS:
        pick(visit, tab.title)
        for view in tab.views:
            pick(visit, view)
            check()
    search(visit, word)
    check()
    for title, tabs in (
        ("Corpus", CORPUS_TABS),
        ("Export", ("Report", "Replay", "Workspace")),
        ("Compare", ()),
    ):
        visit.go_to(title)
        check()
        for tab in tabs:
            page.get_by_role("tab", name=tab, exact=True).click()
            check()
    assert [url for url in requested if "canary" in url] == []
