"""The manual's examples run, and its links lead somewhere."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from coclust.cli import main
from coclust.settings import PARAMETERS

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(r"^```(python|console)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "sample_data", tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, code in examples(page):
        if language == "python":
            Path("example.py").write_text(code, "utf-8")
            names = runpy.run_path("example.py", names, "__main__")
            continue
        for line in code.replace("\\\n", " ").splitlines():
            if line.startswith("coclust ") and not line.startswith("coclust app"):
                result = CliRunner().invoke(main, shlex.split(line, comments=True)[1:])
                assert result.exit_code == 0, f"{line}\n{result.output}\n{result.exception!r}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([\w./-]+\.\w+)[#)]", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_setting_is_documented():
    page = (ROOT / "docs" / "parameters.md").read_text("utf-8")
    assert [name for name in PARAMETERS if f"`{name}`" not in page] == []
