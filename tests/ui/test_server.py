import asyncio
import subprocess
import sys
import tomllib

import pytest

from coclust.paths import APP_FOLDER
from coclust.ui import server
from coclust.ui.server import MIDDLEWARE


def call(kind, headers, content_type=b"text/html"):
    """What the middleware sends for one request, in front of an app that accepts everything."""
    sent = []

    async def app(scope, receive, send):
        start = {"type": "http.response.start", "headers": [(b"content-type", content_type)]}
        await send(start if kind == "http" else {"type": "websocket.accept"})

    async def send(message):
        sent.append(message)

    headers = [(name.encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": kind, "path": "/", "headers": headers, "query_string": b""}
    asyncio.run(MIDDLEWARE[0].cls(app)(scope, None, send))
    return sent[0]


def cookie(headers, **arguments):
    return dict(call("http", headers, **arguments)["headers"]).get(b"set-cookie")


def test_each_newcomer_gets_a_cookie_of_their_own_and_keeps_it():
    assert cookie({}) != cookie({})
    assert cookie({"cookie": "coclust_visitor=abc"}).startswith(b"coclust_visitor=abc;")
    assert cookie({}, content_type=b"text/javascript") is None


@pytest.mark.parametrize(
    ("origin", "answer"),
    [
        ("http://127.0.0.1:8501", "websocket.accept"),
        ("http://127.0.0.1:9000", "websocket.close"),
        ("https://example.invalid", "websocket.close"),
    ],
)
def test_only_the_dashboards_own_page_may_connect(origin, answer):
    assert call("websocket", {"host": "127.0.0.1:8501", "origin": origin})["type"] == answer


def test_the_default_configuration_is_private():
    settings = tomllib.loads((APP_FOLDER / ".streamlit" / "config.toml").read_text("utf-8"))
    assert settings["server"]["address"] == "127.0.0.1"
    assert settings["server"]["allowedHosts"] == ["127.0.0.1", "localhost"]
    assert not settings["browser"]["gatherUsageStats"]


CLASS_SERVER = """
from streamlit import net_util
from streamlit.web import bootstrap

def ask_outside():
    raise SystemExit("It looked up the machine's address.")

net_util.get_external_ip = net_util.get_internal_ip = ask_outside
bootstrap.load_config_options({"server_address": "0.0.0.0"})
bootstrap._print_url(False)
"""


def test_a_class_server_does_not_look_up_its_outside_address():
    command = [sys.executable, "-c", CLASS_SERVER]
    ended = subprocess.run(command, cwd=APP_FOLDER, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr


@pytest.mark.parametrize(
    ("address", "hosts", "shows_path"),
    [
        ("127.0.0.1", ["localhost"], True),
        ("127.0.0.1", ["class.example.org"], False),
        ("0.0.0.0", ["localhost"], False),
    ],
)
def test_only_a_local_user_sees_a_path_in_a_command(monkeypatch, address, hosts, shows_path):
    options = {"server.address": address, "server.allowedHosts": hosts}
    monkeypatch.setattr(server.st, "get_option", options.get)
    monkeypatch.setattr(server, "program", lambda: ["/home/teacher/python"])
    assert server.shown_program() == ["/home/teacher/python" if shows_path else "coclust"]
