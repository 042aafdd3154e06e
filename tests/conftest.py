import os

import pytest
from hypothesis import settings

from coclust.corpus.samples import load_sample
from coclust.workspace.workspace import Workspace
from tests.study.studies import uploaded

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test may touch the user's own workspaces."""
    monkeypatch.setenv("COCLUST_HOME", str(tmp_path / "home"))


@pytest.fixture
def teaching():
    return load_sample("teaching")


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path / "ours")


@pytest.fixture
def saved(workspace):
    """A fitted study in a folder."""
    return uploaded(workspace)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker("browser")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    skipped = reporter and reporter.stats.get("skipped")
    if skipped and os.environ.get("COCLUST_NO_SKIPS"):
        print(f"\n{len(skipped)} tests were skipped, and COCLUST_NO_SKIPS allows none.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
