"""Every browser test also fails on a script error, an outside request or a server traceback."""

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import CHROMIUM, Server, Visit, launch


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("browser tests need chromium on PATH")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def cold_server(browser, tmp_path):
    with Server(tmp_path / "cold") as running:
        yield running


@pytest.fixture
def new_visit(browser, request):
    """Call it for a new visitor, on the shared server unless another is given."""
    visits = []

    def start(server=None, dark=False):
        server = server or request.getfixturevalue("server")
        visits.append((Visit(browser, server, dark), server.log.stat().st_size))
        return visits[-1][0]

    yield start
    for visit, _ in visits:
        visit.context.close()
    for visit, logged_before in visits:
        assert visit.problems == []
        assert "Traceback" not in visit.server.log.read_bytes()[logged_before:].decode()


@pytest.fixture
def visit(new_visit):
    return new_visit()
