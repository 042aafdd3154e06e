"""What the web server adds to Streamlit: a visitor's cookie, no outside contact, and Plotly."""

import secrets
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import FileResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from coclust.store.replay import program

COOKIE = "coclust_visitor"
STATIC_FOLDER = Path(__file__).parent / "static"
PLOTLY_URL = "plotly.js"  # relative, since a proxy may put the pages under a path of its own

_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow; each visit renews it
_POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'"


def shown_program() -> list[str]:
    """How a command on a page starts. Only a user of this very machine is shown a path on it."""
    hosts = {st.get_option("server.address"), *(st.get_option("server.allowedHosts") or [""])}
    return program() if hosts <= {"127.0.0.1", "localhost", "::1"} else ["coclust"]


class _Gate:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                _add_headers(HTTPConnection(scope), MutableHeaders(scope=message))
            await send(message)

        if scope["type"] == "websocket" and _from_another_site(HTTPConnection(scope)):
            await send({"type": "websocket.close"})
        else:
            await self.app(scope, receive, send_with_headers)


def _from_another_site(request: HTTPConnection) -> bool:
    """Streamlit's own check trusts every local port, and asks an outside host about the rest."""
    origin = request.headers.get("origin")
    return origin is not None and urlsplit(origin).netloc != request.headers.get("host")


def _add_headers(request: HTTPConnection, headers: MutableHeaders) -> None:
    if not headers.get("content-type", "").startswith("text/html"):
        return
    visitor = request.cookies.get(COOKIE) or secrets.token_hex(16)
    secure = "; Secure" if request.url.scheme == "https" else ""
    headers.append(
        "set-cookie",
        f"{COOKIE}={visitor}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}",
    )
    headers["cache-control"] = "no-store"  # a cached page would bring no cookie
    headers["content-security-policy"] = _POLICY


async def _plotly_script(request: Request) -> FileResponse:
    script = files("plotly") / "package_data" / "plotly.min.js"
    return FileResponse(str(script), headers={"cache-control": "max-age=86400"})


_BASE = str(st.get_option("server.baseUrlPath")).strip("/")
ROUTES = [Route(f"/{_BASE}/{PLOTLY_URL}" if _BASE else f"/{PLOTLY_URL}", _plotly_script)]
MIDDLEWARE = [Middleware(_Gate)]
