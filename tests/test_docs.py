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
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
# A block of text straight after a block of Python is what that prints.
_EXAMPLE = r"^```(python|console)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?"


def examples(page):
    return re.findall(_EXAMPLE, page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_examples_run_and_print_what_is_shown(page, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "sample_data", tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, code, shown in examples(page):
        if language == "python":
            Path("example.py").write_text(code, "utf-8")
            names = runpy.run_path("example.py", names, "__main__")
            printed = capsys.readouterr().out
            assert not shown or printed.split() == shown.split()
            continue
        for line in code.replace("\\\n", " ").splitlines():
            if line.startswith("coclust ") and not line.startswith("coclust app"):
                result = CliRunner().invoke(main, shlex.split(line, comments=True)[1:])
                assert result.exit_code == 0, f"{line}\n{result.output}\n{result.exception!r}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    def leads_somewhere(name, anchor):
        target = page.parent / name if name else page
        if not target.exists() or not anchor:
            return target.exists()
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
        return anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]

    links = re.findall(r"\]\((?!https?:)([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8"))
    assert [link for link in links if not leads_somewhere(*link)] == []


def test_every_setting_is_documented():
    page = (ROOT / "docs" / "parameters.md").read_text("utf-8")
    assert [name for name in PARAMETERS if f"`{name}`" not in page] == []


def test_a_page_explains_every_table_and_picture():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    files = [f"{file.parent.name}/{file.name}" for file in (ROOT / "docs").glob("*/*.[cp][sn][vg]")]
    assert files and [name for name in files if f"{name})" not in manual] == []
