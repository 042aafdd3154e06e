"""A real server and a real browser, for the tests and the benchmarks."""

import copy
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parents[2]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE_MS = 120_000  # the first fit after an install compiles its kernels
# Streamlit marks an element as stale until the script that is running has drawn it again.
CURRENT = '.stElementContainer[data-stale="false"]'
expect.set_options(timeout=PATIENCE_MS)


class Server:
    """`command` gets the port appended. Its data and its log go in `home`."""

    def __init__(self, home, command=None, cwd=ROOT, **environment):
        self.home = Path(home)
        self.home.mkdir(parents=True, exist_ok=True)
        self.log = self.home / "server.log"
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        streamlit = [sys.executable, "-m", "streamlit", "run", "app.py", "--server.port"]
        self._command = [*map(str, command or streamlit), str(self.port)]
        self._environment = os.environ | {"COCLUST_HOME": str(home)} | environment
        self._cwd = cwd

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command, cwd=self._cwd, env=self._environment, stdout=log, stderr=log
            )
        for _ in range(1200):
            assert self.process.poll() is None, self.log.read_text()
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            time.sleep(0.1)
        self.kill()
        raise TimeoutError(self.log.read_text())

    def kill(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *exception):
        self.kill()


def launch(playwright):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    return playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


class Visit:
    """One visitor, with a cookie of their own. `page` is Playwright's."""

    def __init__(self, browser, server, dark=False):
        self.server = server
        self.context = browser.new_context(
            viewport={"width": 1366, "height": 768}, color_scheme="dark" if dark else "light"
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.problems = []
        self.context.route(lambda url: urlsplit(url).hostname != "127.0.0.1", self._refuse)
        self._new_page()

    def new_tab(self):
        """The same visitor, in another tab."""
        tab = copy.copy(self)
        tab._new_page()
        return tab

    def _new_page(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", self._watch_console)

    def _refuse(self, route):
        self.problems.append(f"outside request: {route.request.url}")
        route.abort()

    def _watch_console(self, message):
        if "Content Security Policy" in message.text:
            self.problems.append(message.text)

    def open(self, path=""):
        self.page.goto(f"{self.server.url}/{path}")
        return self

    def go_to(self, title):
        self.page.get_by_test_id("stTopNavLink").filter(has_text=title).last.click()
        expect(self.page).to_have_title(f"{title} · Coclust Explorer")

    def chart(self, key):
        """The chart's element, once it is drawn and current."""
        chart = self.page.locator(f'{CURRENT} [data-chart="{key}"][data-stale="false"]')
        expect(chart).to_be_visible()
        return chart

    def traces(self, key):
        """The chart's traces as drawn, with arrays decoded."""
        return self.chart(key).evaluate(
            """plot => plot._fullData.map(trace => Object.fromEntries(
                ["name", "type", "x", "y", "z", "text", "customdata"].map(name => [name, JSON.parse(
                    JSON.stringify(trace[name] ?? null,
                        (_, value) => ArrayBuffer.isView(value) ? Array.from(value) : value))])))"""
        )

    def click_point(self, key, x, y):
        """Click a chart at data coordinates."""
        chart = self.chart(key)
        chart.scroll_into_view_if_needed()
        left, top = chart.evaluate(
            """(plot, [x, y]) => {
                const {xaxis, yaxis} = plot._fullLayout, box = plot.getBoundingClientRect();
                return [box.left + xaxis._offset + xaxis.d2p(x),
                        box.top + yaxis._offset + yaxis.d2p(y)];
            }""",
            [x, y],
        )
        self.page.mouse.move(left - 1, top)
        self.page.wait_for_timeout(100)
        self.page.mouse.click(left, top)

    def subject(self, key):
        return self.chart(key).get_attribute("data-subject")

    def settle(self):
        """Wait until no script and no job is running."""
        expect(
            self.page.get_by_test_id("stMainBlockContainer")
            .locator(".stElementContainer:visible")
            .first
        ).to_be_visible()
        self.page.wait_for_function(
            """() => {
                const idle = document.querySelector('[data-test-script-state="notRunning"]')
                    && !document.querySelector('.cc-progress, [data-testid="stSkeleton"]');
                window.idleSince = idle ? window.idleSince ?? Date.now() : null;
                const settled = idle && Date.now() - window.idleSince > 400;
                if (settled) window.idleSince = null;
                return settled;
            }"""
        )

    def set_number(self, label, value):
        box = self.page.get_by_role("spinbutton", name=label, exact=True)
        box.fill(str(value))
        box.press("Enter")

    def choose(self, label, option, within=None):
        # A click scrolls an expander that is still unfolding, and scrolling closes the list.
        self.page.wait_for_function(
            """() => [...document.querySelectorAll("details[open]")]
                .every(box => box.scrollHeight <= box.clientHeight + 1)"""
        )
        (within or self.page).get_by_role("combobox", name=label).click()
        self.page.get_by_role("option", name=option).first.click()

    def upload(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.locator("input[type=file]").first.set_input_files(file)
