import pytest

from coclust.workspace.workspace import Workspace
from tests.study.studies import uploaded


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path / "ours")


@pytest.fixture
def saved(workspace):
    """A fitted study in a folder."""
    return uploaded(workspace)
