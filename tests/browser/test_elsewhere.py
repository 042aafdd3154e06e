"""The first screen in other surroundings: behind a proxy, and in Firefox."""

import re
import shutil
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import PATIENCE_MS

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def proxy(port):
    """Lends an address whose /class/ is the server's root. Any other path leads nowhere."""

    def inside(request):
        return b"GET /" if request[1] else b"GET /app/static/nowhere/"

    def pass_on(source, target):
        with suppress(OSError):
            while data := source.recv(2**16):
                target.sendall(re.sub(rb"\AGET /(class/)?", inside, data))
            target.shutdown(socket.SHUT_WR)

    class Relay(BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", port)) as server:
                threading.Thread(target=pass_on, args=(self.request, server), daemon=True).start()
                pass_on(server, self.request)

    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{relay.server_address[1]}/class/"
        finally:
            relay.shutdown()


def test_charts_are_drawn_behind_a_proxy_that_strips_a_path(visit):
    with proxy(visit.server.port) as address:
        visit.page.goto(f"{address}?corpus=teaching&doc_clusters=6")
        assert len(visit.traces("blocks")[0]["z"]) >= 6
        visit.go_to("Learn")
        visit.page.reload()
        visit.chart("sorting")
        assert visit.page.url == f"{address}learn"


def first_screen_in_firefox(url):
    # Whatever Firefox asks of its makers goes to a port of ours that never answers.
    with socket.socket() as nowhere, sync_playwright() as playwright:
        nowhere.bind(("127.0.0.1", 0))
        dead_end = {"server": f"http://127.0.0.1:{nowhere.getsockname()[1]}", "bypass": "127.0.0.1"}
        firefox = playwright.firefox.launch(
            channel="moz-firefox", executable_path=FIREFOX, proxy=dead_end
        )
        # Debian's Firefox cannot emulate these.
        media = dict.fromkeys(
            ("color_scheme", "reduced_motion", "forced_colors", "contrast"), "null"
        )
        page, errors = firefox.new_page(viewport={"width": 1366, "height": 768}, **media), []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        for view in ("annealing", "trajectory", "before", "after", "blocks"):
            chart = page.locator(f'[data-chart="{view}"][data-stale="false"]')
            expect(chart).to_be_in_viewport(ratio=0.9)
        page.screenshot(path="/tmp/team/dash_ff.png")
        return chart.text_content(), errors


@pytest.mark.slow
@pytest.mark.skipif(not FIREFOX, reason="needs firefox on PATH")
def test_the_first_screen_in_firefox(server):
    with ThreadPoolExecutor() as apart:  # Playwright runs once a thread, and this one has Chromium
        labels, errors = apart.submit(first_screen_in_firefox, server.url).result()
    assert re.search("health|tax|school", labels)
    assert errors == []
