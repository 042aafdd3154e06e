from pathlib import Path

import pytest

from coclust.store.workspace import Workspace
from coclust.themes import Annotation
from coclust.ui.visitors import find_visitor
from tests.store.runs import teaching_run


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("COCLUST_HOME", str(tmp_path / "home"))


def worked_in(cookie):
    workspace, run = find_visitor(cookie).workspace, teaching_run()
    workspace.set_corpus(run.corpus)
    workspace.save_run(run)
    workspace.annotate(run.id, "doc", 0, Annotation("Ours"))
    return workspace


def test_work_whose_cookie_is_lost_opens_in_a_new_workspace(coclust):
    worked_in("lost")
    assert "1 run · 1 named cluster" in coclust("recover", "--out", "found")
    (file,) = Path("found").glob("*.coclust")
    fresh = Workspace(Path("fresh"))
    fresh.merge(file.read_bytes())
    assert fresh.annotations(fresh.runs()[0].id) == {("doc", 0): Annotation("Ours")}


def test_a_damaged_workspace_is_named_and_the_others_are_saved(coclust):
    damaged, whole = worked_in("damaged").folder, worked_in("whole").folder
    (damaged / "workspace.sqlite").write_bytes(b"not a database" * 100)
    assert f"{damaged} was not saved" in coclust("recover", "--out", "found", status=1)
    assert [file.stem for file in Path("found").glob("*.coclust")] == [whole.name]


def test_an_earlier_copy_is_never_replaced(coclust):
    worked_in("lost")
    coclust("recover", "--out", "found")
    assert "Name a new folder" in coclust("recover", "--out", "found", status=2)


def test_without_a_workspace_it_says_where_it_looked(coclust):
    assert "no workspace in" in coclust("recover", "--out", "found", status=2)
    assert not Path("found").exists()
