import pytest

from coclust.store.workspace import Workspace


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path / "ours")


@pytest.fixture
def elsewhere(tmp_path):
    return Workspace(tmp_path / "theirs")
