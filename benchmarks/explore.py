"""How long each click on the Explore page takes in a real browser, on about 20,000 documents."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from playwright.sync_api import expect, sync_playwright

from benchmarks.data import NEWSGROUPS, load_source
from benchmarks.tables import verdict
from tests.browser.driver import Server, Visit, launch
from tests.browser.exploring import panel, pick, search

_CLUSTERS, _SECONDS, _BYTES = 20, 1.0, 10**6
_PEER = "Peer: the empty word search"
# Timed in the page, from the last click or key until the page last changed and went quiet.
_STOPWATCH = """() => {
    const watch = window.stopwatch = {};
    for (const type of ["mouseup", "keydown"])
        addEventListener(type, () => watch.started = performance.now(), true);
    new MutationObserver(changes => {
        if (changes.some(({target}) => target.matches?.(".cc-panel, .cc-plot")))
            watch.drawn = performance.now();
    }).observe(document.body, {subtree: true, childList: true, attributeFilter: ["data-stale"]});
}"""
_ANSWERED = """() => stopwatch.drawn > stopwatch.started
    && performance.now() - stopwatch.drawn > 500
    && document.querySelector('[data-test-script-state="notRunning"]')
    && [...document.querySelectorAll(".cc-plot")].every(plot => plot.drawn === plot.wanted.figure)
"""
_LARGEST_CHART = """() => Math.max(0, ...[...document.querySelectorAll(".cc-plot")].map(
    plot => new Blob([plot.drawn]).size))"""

Click = Callable[[Visit], None]


def _picking(option: str) -> Click:
    return lambda visit: pick(visit, option)


def _middle_point(key: str) -> Click:
    def click(visit: Visit) -> None:
        trace = visit.traces(key)[0]
        middle = len(trace["x"]) // 2
        visit.click_point(key, trace["x"][middle], trace["y"][middle])

    return click


def _turn_page(visit: Visit) -> None:
    visit.page.get_by_test_id("stPagination").get_by_role("button", name="2").first.click()


def _rename(visit: Visit) -> None:
    panel(visit, "themes").get_by_role("button", name="Rename").first.click()
    visit.page.get_by_role("textbox", name="Name").fill("Renamed")
    visit.settle()
    visit.page.get_by_role("button", name="Save").click()


def _open_hierarchy(visit: Visit) -> None:
    pick(visit, "Hierarchy")
    visit.page.get_by_role("button", name="Switch to aIBCC").click()
    visit.chart("hierarchy")
    visit.settle()
    pick(visit, "Blocks")
    visit.chart("explore-blocks")
    visit.settle()
    pick(visit, "Hierarchy")


_CLICKS: dict[str, Click] = {
    "Open Explore (Themes)": lambda visit: visit.go_to("Explore"),
    "Rename a theme": _rename,
    _PEER: _picking("Word search"),
    "Search for a word": lambda visit: search(visit, "government"),
    "Narrow its uses to a period": _middle_point("word-shares"),
    "Word clusters": _picking("Word clusters"),
    "Rank their words": lambda visit: visit.page.get_by_role("slider").press("End"),
    "Map": _picking("Map"),
    "Documents": _picking("Documents"),
    "Next page": _turn_page,
    "Most borderline": _picking("Most borderline"),
    "Search the documents": lambda visit: search(visit, "I think", "Search these"),
    "Who and when (over time)": _picking("Who and when"),
    "Against chance": _picking("Against chance"),
    "Confusion matrix": _picking("label"),
    "Read a cell": lambda visit: visit.click_point("confusion", 0, 0),
    "Blocks": _picking("Blocks"),
    "Open a block": lambda visit: visit.click_point("explore-blocks", 0, 0),
    "Follow one of its words": lambda visit: (
        panel(visit, "block-words").get_by_role("button").first.click()
    ),
    "Hierarchy": _open_hierarchy,
    "Recut": _middle_point("recut"),
}


def _upload(data: Path) -> bytes:
    table = load_source(data, NEWSGROUPS).table
    days = np.random.default_rng(0).integers(1000, size=len(table))
    dated = table.assign(date=(np.datetime64("2020-01-01") + days).astype(str))
    return dated.to_json(orient="records", lines=True).encode()


def _measure(visit: Visit, upload: bytes) -> pd.DataFrame:
    visit.open("?corpus=teaching").settle()
    visit.upload("posts.jsonl", upload)
    expect(visit.page.get_by_text(f"{len(upload.splitlines()):,} rows")).to_be_visible()
    visit.set_number("Document clusters", _CLUSTERS)
    expect(visit.page.locator(".st-key-cc-status-heatmaps")).to_contain_text(f"{_CLUSTERS} ×")
    visit.settle()
    visit.page.evaluate(_STOPWATCH)
    rows = []
    for name, click in _CLICKS.items():
        click(visit)
        visit.page.wait_for_function(_ANSWERED)
        seconds = visit.page.evaluate("() => stopwatch.drawn - stopwatch.started") / 1000
        rows.append((name, seconds, visit.page.evaluate(_LARGEST_CHART)))
    return pd.DataFrame(rows, columns=["click", "seconds", "bytes"]).set_index("click")


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    """Each click is timed once, since a second would come from a cache."""
    with TemporaryDirectory() as home, Server(home) as server, sync_playwright() as playwright:
        measured = _measure(Visit(launch(playwright), server), _upload(data))
    table = [
        {
            "Click": row.Index,
            "Seconds": f"{row.seconds:.2f}",
            "× the peer": f"{row.seconds / measured['seconds'][_PEER]:.1f}",
            "Largest chart, kB": f"{row.bytes / 1000:.0f}" if row.bytes else "–",
            "Targets": verdict(row.seconds <= _SECONDS and row.bytes <= _BYTES),
        }
        for row in measured.itertuples()
    ]
    return {"explore": pd.DataFrame(table)}
