import shutil

import pytest
from click.testing import CliRunner

from coclust.cli import main
from coclust.paths import SAMPLE_FOLDER


@pytest.fixture
def coclust(tmp_path, monkeypatch):
    """Runs the command in an empty folder that holds notes.csv, and checks its exit status."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLE_FOLDER / "teaching.csv", "notes.csv")

    def invoke(*arguments, status=0):
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return invoke
