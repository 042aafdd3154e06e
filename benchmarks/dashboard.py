"""How long the dashboard's three views take in a real browser, against a page that is empty."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from playwright.sync_api import Browser, expect, sync_playwright

from benchmarks.tables import spread
from tests.browser.driver import CURRENT, Server, Visit, launch

_CURRENT = """([current, before]) => {
    const subjects = ["annealing", "trajectory", "blocks"].map(view => document.querySelector(
        `${current} [data-chart="${view}"][data-stale="false"]`)?.dataset.subject);
    return subjects.every(Boolean) && subjects[2] !== before;
}"""
_CHANGES: dict[str, Callable[[Visit, int], None]] = {
    "Seed": lambda visit, turn: visit.set_number("Seed", turn + 1),
    "Document clusters": lambda visit, turn: visit.set_number("Document clusters", 9 + turn),
    "Word clusters": lambda visit, turn: visit.set_number("Word clusters", 17 + turn),
    "Top-k": lambda visit, turn: visit.set_number("Top-k similarity", 10 + turn),
    "α": lambda visit, turn: visit.page.get_by_role("slider", name="α").press("ArrowLeft"),
    "γ": lambda visit, turn: visit.page.get_by_role("slider", name="γ").press("ArrowRight"),
}


def wait_for_views(visit: Visit, before: str = "") -> None:
    visit.page.wait_for_function(_CURRENT, arg=[CURRENT, before], polling=25)


def _open_seconds(browser: Browser, server: Server, wait: Callable[[Visit], None]) -> float:
    with server:
        visit = Visit(browser, server)
        started = time.perf_counter()
        wait(visit.open())
        seconds = time.perf_counter() - started
        visit.context.close()
    return seconds


def _empty_page_seconds(browser: Browser, home: Path) -> float:
    (home / "empty.py").write_text("import streamlit as st\nst.text('Ready')\n")
    command = [sys.executable, "-m", "streamlit", "run", home / "empty.py", "--server.port"]
    server = Server(home, command)
    return _open_seconds(
        browser, server, lambda visit: expect(visit.page.get_by_text("Ready")).to_be_visible()
    )


def _change_seconds(browser: Browser, home: Path, turns: int) -> dict[str, list[float]]:
    seconds: dict[str, list[float]] = {name: [] for name in _CHANGES}
    with Server(home) as server:
        for name, change in _CHANGES.items():
            visit = Visit(browser, server).open()
            for turn in range(turns):
                visit.settle()
                before, started = visit.subject("blocks"), time.perf_counter()
                change(visit, turn)
                wait_for_views(visit, before)
                seconds[name].append(time.perf_counter() - started)
            visit.context.close()
    return seconds


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        home, browser = Path(folder), launch(playwright)
        empty = statistics.mean(_empty_page_seconds(browser, home) for _ in range(seeds))
        first = _open_seconds(browser, Server(home, NUMBA_CACHE_DIR=folder), wait_for_views)
        subprocess.run([sys.executable, "-m", "coclust.ui.warm_up"], check=True)
        cold = [_open_seconds(browser, Server(home), wait_for_views) for _ in range(seeds)]
        rows = [("Open, with nothing compiled", [first])]
        rows.append(("Open after set-up, cold server", cold))
        for name, seconds in _change_seconds(browser, home, min(seeds, 4)).items():
            rows.append((f"Change {name}", seconds))
    table = [
        {
            "Until all three views are current": name,
            "Seconds": spread(seconds, 1),
            "× an empty Streamlit page": f"{statistics.mean(seconds) / empty:.1f}",
        }
        for name, seconds in rows
    ]
    return {"dashboard": pd.DataFrame(table)}
