from pathlib import Path

from coclust import Study
from coclust.ui.visitors import find_visitor
from tests.study.studies import inside, uploaded, written


def worked_in(cookie):
    return inside(uploaded(find_visitor(cookie).workspace).rename(0, "Ours")).workspace


def test_work_whose_cookie_is_lost_opens_again(coclust):
    worked_in("lost")
    assert "notes.csv · 1 run · Ours" in coclust("recover", "--out", "found")
    (file,) = Path("found").glob("*.coclust")
    assert written(Study.load(file)) == {0: ("Ours", "")}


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
