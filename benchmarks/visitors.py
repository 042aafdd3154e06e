"""A class of twenty opens the dashboard at once, on loopback, against one visitor alone."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import psutil
from playwright.sync_api import Browser, sync_playwright

from benchmarks.dashboard import wait_for_views
from tests.browser.driver import Server, Visit, launch

_CLASS_SIZE = 20
_PATIENCE_MS = 300_000


def _visit_together(browser: Browser, paths: list[str]) -> tuple[int, float, float]:
    """Errors, seconds until the last visitor has all three views, and the server's megabytes."""
    with TemporaryDirectory() as home, Server(home) as server:
        visits = [Visit(browser, server) for _ in paths]
        started = time.perf_counter()
        for visit, path in zip(visits, paths, strict=True):
            visit.context.set_default_timeout(_PATIENCE_MS)
            visit.page.goto(f"{server.url}/{path}", wait_until="commit")
        for visit in visits:
            wait_for_views(visit)
        seconds = time.perf_counter() - started
        megabytes = psutil.Process(server.process.pid).memory_info().rss / 2**20
        errors = server.log.read_text().count("Traceback")
        for visit in visits:
            errors += len(visit.problems) + visit.page.get_by_role("alert").count()
            visit.context.close()
    return errors, seconds, megabytes


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    classes = {
        "1, default run": [""],
        f"{_CLASS_SIZE}, default run": [""] * _CLASS_SIZE,
        f"{_CLASS_SIZE}, a seed each": [f"?corpus=sotu&seed={n}" for n in range(_CLASS_SIZE)],
    }
    with sync_playwright() as playwright:
        browser = launch(playwright)
        measured = {name: _visit_together(browser, paths) for name, paths in classes.items()}
    _, alone_seconds, alone_megabytes = next(iter(measured.values()))
    table = [
        {
            "Visitors": name,
            "Errors": errors,
            "Until the last has all views": f"{seconds:.0f} s ({seconds / alone_seconds:.1f}×)",
            "Server memory": f"{megabytes:,.0f} MB ({megabytes / alone_megabytes:.1f}×)",
        }
        for name, (errors, seconds, megabytes) in measured.items()
    ]
    return {"visitors": pd.DataFrame(table)}
