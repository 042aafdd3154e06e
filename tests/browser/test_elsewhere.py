"""The first screen in other surroundings: behind a proxy, and in Firefox."""

import json
import re
import shutil
import socket
import subprocess
import threading
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

import pytest
from websockets.sync.client import connect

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
        visit.go_to("Lessons")
        visit.page.reload()
        visit.chart("sorting")
        assert visit.page.url == f"{address}learn"


@contextmanager
def firefox(profile):
    """Lends a function that sends a WebDriver BiDi command, as Playwright cannot drive Debian's."""
    # Whatever Firefox asks of its makers goes to a port of ours that never answers.
    with socket.socket() as nowhere:
        nowhere.bind(("127.0.0.1", 0))
        port = nowhere.getsockname()[1]
        dead_end = {"type": 1, "http": "127.0.0.1", "ssl": "127.0.0.1", "failover_direct": False}
        dead_end |= {"http_port": port, "ssl_port": port, "allow_bypass": False}
        (profile / "user.js").write_text(
            "".join(
                f'user_pref("network.proxy.{name}", {json.dumps(value)});\n'
                for name, value in dead_end.items()
            )
        )
        command = [FIREFOX, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            try:
                address = next(line.split()[-1] for line in process.stderr if "ws://" in line)
                with connect(
                    f"{address}/session", proxy=None, max_size=None, open_timeout=120
                ) as link:

                    def send(method, **params):
                        link.send(json.dumps({"id": 0, "method": method, "params": params}))
                        answer = json.loads(link.recv(PATIENCE_MS / 1000))
                        assert answer["type"] == "success", answer
                        return answer["result"]

                    send("session.new", capabilities={})
                    yield send
            finally:
                process.kill()


FIVE_CHARTS = """new Promise(resolve => setInterval(() => {
    const charts = [...document.querySelectorAll('[data-chart][data-stale="false"]')];
    const inView = charts.filter(chart => {
        const box = chart.querySelector(".main-svg").getBoundingClientRect();
        return box.width > 100 && box.bottom <= innerHeight && box.right <= innerWidth;
    });
    if (inView.length == 5) resolve(inView.at(-1).textContent);
}, 200))"""


@pytest.mark.slow
@pytest.mark.skipif(not FIREFOX, reason="needs firefox on PATH")
def test_the_first_screen_in_firefox(server, tmp_path):
    with firefox(tmp_path) as send:
        tab = {"context": send("browsingContext.create", type="tab")["context"]}
        send("browsingContext.setViewport", viewport={"width": 1366, "height": 768}, **tab)
        send("browsingContext.navigate", url=server.url, wait="complete", **tab)
        drawn = send("script.evaluate", expression=FIVE_CHARTS, target=tab, awaitPromise=True)
    assert re.search("health|tax|school", drawn["result"]["value"])
