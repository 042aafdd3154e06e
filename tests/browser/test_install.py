"""From a wheel and from a git URL, into a clean environment, away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import tomllib

import pytest
from playwright.sync_api import expect

from tests.browser.driver import ROOT, Server


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of its own, so that uncommitted changes are tested too."""
    folder = tmp_path_factory.mktemp("repository")
    ignored = shutil.ignore_patterns(".git", ".venv", "__pycache__", ".*_cache")
    shutil.copytree(ROOT, folder, ignore=ignored, dirs_exist_ok=True)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run(
        "git",
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.invalid",
        "commit",
        "-m.",
        cwd=folder,
    )
    return folder


@pytest.mark.install
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs_and_serves(source, repository, tmp_path, new_visit):
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, cwd=repository)
        package = next(tmp_path.glob("*.whl"))
    else:
        package = f"git+{repository.as_uri()}"
    programs = tmp_path / "environment" / ("Scripts" if os.name == "nt" else "bin")
    run(sys.executable, "-m", "venv", programs.parent, cwd=tmp_path)
    run(programs / "python", "-m", "pip", "install", "--no-compile", package, cwd=tmp_path)

    run(
        programs / "coclust",
        "run",
        "sample:teaching",
        "--doc-clusters=6",
        "--out=out",
        cwd=tmp_path,
    )
    assert json.loads((tmp_path / "out" / "run.json").read_text("utf-8"))["scores"]["nmi"] > 0.6

    configuration = next(programs.parent.rglob("coclust/_app/.streamlit/config.toml"))
    assert tomllib.loads(configuration.read_text("utf-8"))["server"]["address"] == "127.0.0.1"
    command = [programs / "coclust", "app", "out/workspace.coclust", "--no-browser", "--port"]
    with Server(tmp_path / "home", command, cwd=tmp_path) as server:
        visit = new_visit(server).open()
        expect(visit.chart("blocks")).to_contain_text("D5")
        expect(visit.page.get_by_text("NMI")).to_be_visible()
        visit.choose("Study", "State of the Union")
        expect(visit.chart("blocks")).to_contain_text("D7")
        visit.go_to("Lessons")
        visit.settle()
        log = server.log.read_text()
        assert server.url in log
        assert "Network URL" not in log
        visit.page.close()
