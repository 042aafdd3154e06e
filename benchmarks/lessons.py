"""How long each lesson takes to be ready in a real browser, against a redraw that fits nothing."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from playwright.sync_api import sync_playwright

from coclust.lessons import cold_starts, gamma, noise
from tests.browser.driver import Server, Visit, launch
from tests.browser.lessons import CHARTS, open_tab

_MOST_TURNS = 3
_SEED_GAP = 10  # so that no two turns share a fit
_DRAWN = """([charts, before]) => charts.every(name => {
    const subject = document.querySelector(`[data-chart="${name}"]`)?.dataset.subject;
    return subject && subject !== before;
})"""


def _seconds(visit: Visit, lesson: str, act: Callable[[], object], before: str = "") -> float:
    started = time.perf_counter()
    act()
    visit.page.wait_for_function(_DRAWN, arg=[CHARTS[lesson], before])
    return time.perf_counter() - started


def _seed_seconds(visit: Visit, lesson: str, seed: int) -> float:
    before = visit.subject(CHARTS[lesson][0])
    return _seconds(visit, lesson, partial(visit.set_number, "Seed", seed), before)


def _row(visit: Visit, lesson: str, opening: float, turns: int) -> dict[str, str]:
    new, known = [], []
    for turn in range(1, turns + 1):
        new.append(_seed_seconds(visit, lesson, turn * _SEED_GAP))
        known.append(_seed_seconds(visit, lesson, 0))
    fitted, redrawn = statistics.median(new), statistics.median(known)
    return {
        "Lesson": lesson,
        "First opening (s)": f"{opening:.1f}",
        "New seed (s)": f"{fitted:.1f}",
        "Redraw (s)": f"{redrawn:.1f}",
        "New seed / redraw": f"{fitted / redrawn:.1f}",
    }


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    # Kernels are compiled once after an install; that is not what is measured here.
    cold_starts.races(0, False)
    gamma.trajectories(0)
    noise.noise_test(0, 2)
    rows = []
    with TemporaryDirectory() as home, sync_playwright() as playwright, Server(home) as server:
        visit = Visit(launch(playwright), server)
        for number, lesson in enumerate(CHARTS):
            act = partial(open_tab, visit, lesson) if number else partial(visit.open, "learn")
            opening = _seconds(visit, lesson, act)
            rows.append(_row(visit, lesson, opening, min(seeds, _MOST_TURNS)))
    return {"lessons": pd.DataFrame(rows)}
