"""How long each click on the Explore page takes in a real browser, on about 20,000 documents."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from playwright.sync_api import Locator, expect, sync_playwright

from benchmarks.data import NEWSGROUPS, load_source
from tests.browser.driver import Server, Visit, launch
from tests.browser.exploring import card, from_menu, panel, pick, press, search
from tests.browser.studying import upload

_THEMES, _ROWS = 20, 20_000
_SHORT = (
    *(f"short/{name}" for name in ("banking", "clinc", "snippets", "stack", "tweets")),
    "reviews/restaurants",
)
# Timed in the page, from the last click or key until the page last changed and went quiet.
_STOPWATCH = """() => {
    const watch = window.stopwatch = {};
    for (const type of ["mouseup", "keydown"])
        addEventListener(type, () => watch.started = performance.now(), true);
    new MutationObserver(changes => {
        if (changes.some(({target}) => target.matches?.(".cc-panel, .cc-plot")
                || target.closest?.(".cc-map")))
            watch.drawn = performance.now();
    }).observe(document.body, {subtree: true, childList: true, attributeFilter: ["data-stale"]});
}"""
_ANSWERED = """() => stopwatch.drawn > stopwatch.started
    && performance.now() - stopwatch.drawn > 500
    && document.querySelector('[data-test-script-state="notRunning"]')
    && [...document.querySelectorAll(".cc-plot")].every(plot => plot.drawn === plot.wanted.figure)
"""

Click = Callable[[Visit], None]


def _picking(option: str) -> Click:
    return lambda visit: pick(visit, option)


def _key(key: str) -> Click:
    return lambda visit: visit.page.keyboard.press(key)


def _document(visit: Visit) -> Locator:
    return panel(visit, "documents").locator(".cc-document").first


def _rename(visit: Visit) -> None:
    press(card(visit, 0), "Rename")
    visit.page.get_by_role("textbox", name="Name").fill("Renamed")
    visit.settle()
    press(visit.page, "Save")


def _hide_word(visit: Visit) -> None:
    chip = card(visit, 0).locator(".cc-word").first
    chip.hover()
    chip.locator(".cc-stop").click()


def _define(visit: Visit) -> None:
    press(panel(visit, "theme-tools"), "New theme")
    search(visit, "money, price", "money back")


def _filter(visit: Visit) -> None:
    pick(visit, "Themes")
    visit.settle()
    press(visit.page, "Filter")
    visit.choose("Filter by", "region")
    visit.settle()
    visit.choose("Values", "North")


_EDITS: dict[str, Click] = {
    "Rename a theme": _rename,
    "Hide a word": _hide_word,
    "Merge two themes": lambda visit: from_menu(panel(visit, "theme-tools"), "Merge", " into "),
    "Undo": _key("Control+z"),
    "Preview a split": lambda visit: from_menu(card(visit, 1), "Edit", "Split"),
    "Split": lambda visit: press(visit.page, "Split into themes"),
    "Dissolve": lambda visit: from_menu(card(visit, 2), "Edit", "Dissolve"),
    "Documents": _picking("Documents"),
    "Move a document": lambda visit: from_menu(_document(visit), "Move", "D"),
    "Next page": lambda visit: press(visit.page.get_by_test_id("stPagination"), "2"),
    "Add a mention": lambda visit: from_menu(_document(visit), "Mention", "D"),
    "Search the documents": lambda visit: search(visit, "new OR good", "Search:"),
    "Code": _picking("Code"),
    "Answer a random draw": _key("Enter"),
    "The teaching queue": lambda visit: visit.page.get_by_text("Teaches most").click(),
    "Answer its question": _key("Enter"),
    "Overview": _picking("Overview"),
    "Preview a new theme": _define,
    "Add it": lambda visit: press(visit.page, "Add the theme"),
    "Learn": lambda visit: press(panel(visit, "theme-tools"), "Learn"),
}
_VIEWS: dict[str, Click] = {
    "Word clusters": _picking("Words"),
    "One word cluster": lambda visit: (
        panel(visit, "word-clusters").get_by_role("heading").get_by_role("button").first.click()
    ),
    "Word map": _picking("Word map"),
    "Words by group": _picking("By group"),
    "Correspondence": _picking("Correspondence"),
    "Search for a word": lambda visit: search(visit, "place"),
    "Who and when": _picking("Findings"),
    "By region": _picking("region"),
    "Crosstab of mentions": _picking("Mentions"),
    "Blocks": _picking("Structure"),
    "Open a block": lambda visit: visit.click_point("explore-blocks", 0, 0),
    "Filter the overview": _filter,
}
_LEAVE_A_DIALOG = ("Learn", "Open a block")


def _as_file(table: pd.DataFrame) -> bytes:
    days = np.random.default_rng(0).integers(1000, size=len(table))
    dated = table.assign(date=(np.datetime64("2020-01-01") + days).astype(str))
    dated["region"] = np.where(days % 2, "North", "South")
    return dated.to_json(orient="records", lines=True).encode()


def _short_texts(data: Path) -> pd.DataFrame:
    tables = [pd.read_json(data / f"{name}.jsonl.gz", lines=True) for name in _SHORT]
    return pd.concat(tables)[["text"]].head(_ROWS)


def _measure(visit: Visit, content: bytes) -> dict[str, str]:
    upload(visit, "texts.jsonl", content)
    visit.set_number("Number of themes", _THEMES)
    expect(visit.page.get_by_role("heading", name=f"{_THEMES} themes")).to_be_visible()
    visit.settle()
    visit.page.evaluate(_STOPWATCH)
    seconds = {}
    for name, click in (_EDITS | _VIEWS).items():
        click(visit)
        visit.page.wait_for_function(_ANSWERED)
        taken = visit.page.evaluate("() => stopwatch.drawn - stopwatch.started")
        seconds[name] = f"{taken / 1000:.2f}"
        if name in _LEAVE_A_DIALOG:
            visit.page.keyboard.press("Escape")
    return seconds


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    """Each click is timed once, since a second would come from a cache."""
    tables = {"Long posts": load_source(data, NEWSGROUPS).table, "Short texts": _short_texts(data)}
    expect.set_options(timeout=600_000)  # the short texts are read for meaning first
    with TemporaryDirectory() as home, Server(home) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        measured = {
            f"{name}, s": _measure(Visit(browser, server), _as_file(table))
            for name, table in tables.items()
        }
    return {"explore": pd.DataFrame(measured).rename_axis("Click").reset_index()}
