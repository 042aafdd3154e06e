import hashlib
import shutil
from collections import OrderedDict
from pathlib import Path
from types import SimpleNamespace

import pytest

from coclust.paths import WORKSPACE_FILE_VARIABLE, workspaces_folder
from coclust.study import opening
from coclust.ui import visitors
from coclust.workspace.workspace import Workspace
from tests.study.studies import at, inside, uploaded, written


@pytest.fixture(autouse=True)
def restart(monkeypatch):
    def forget_visitors():
        monkeypatch.setattr(visitors, "_visitors", OrderedDict())

    forget_visitors()
    return forget_visitors


def open_study_of(cookie):
    workspace = visitors.find_visitor(cookie).workspace
    return at(workspace, workspace.index().open)


def test_visits_that_make_nothing_leave_room_for_newcomers(monkeypatch):
    monkeypatch.setenv("COCLUST_MAX_WORKSPACES", "1")
    for cookie in map(str, range(200)):
        opening.open_sample(visitors.find_visitor(cookie).workspace, "teaching")
    assert open_study_of("199").run
    assert not workspaces_folder().exists()
    assert inside(uploaded(visitors.find_visitor("newcomer").workspace)).workspace.is_on_disk
    assert "limit of 1" in inside(open_study_of("199").rename(0, "Too late")).workspace.problem


def test_the_file_that_the_app_was_started_on_joins_the_one_workspace(
    tmp_path, monkeypatch, restart
):
    uploaded(Workspace(), name="given.csv").rename(0, "Given").save(file := tmp_path / "a.coclust")
    uploaded(visitors.find_visitor("me").workspace, name="own.csv")
    restart()
    monkeypatch.setenv(WORKSPACE_FILE_VARIABLE, str(file))
    open_study_of("me").rename(0, "Renamed")
    restart()
    assert written(open_study_of("me")) == {0: ("Renamed", "")}
    restart()
    monkeypatch.delenv(WORKSPACE_FILE_VARIABLE)
    study = open_study_of("me")
    assert written(study) == {0: ("Renamed", "")}
    assert list(opening.titles(inside(study).workspace.index()).values()) == [
        "own.csv",
        "given.csv",
    ]
    inside(study).workspace.delete_all()
    assert list(workspaces_folder().iterdir()) == []


def test_work_that_format_1_kept_apart_for_such_a_file_comes_home(monkeypatch):
    fixtures = Path(__file__).parents[1] / "fixtures"
    file = fixtures / "version_1.coclust"
    name = hashlib.sha256(b"me" + hashlib.sha256(file.read_bytes()).digest()).hexdigest()[:32]
    apart = shutil.copytree(fixtures / "version_1_folder", workspaces_folder() / name)
    monkeypatch.setenv(WORKSPACE_FILE_VARIABLE, str(file))
    assert written(open_study_of("me"))[0] == ("On show", "")
    assert not apart.exists()


@pytest.fixture
def arrive(monkeypatch):
    """Memory has room for the teaching corpus once, and not twice."""

    def with_run(cookie, **values):
        visitor = visitors.find_visitor(cookie)
        run = visitor.latest_runs["itcc"] = uploaded(visitor.workspace, method="itcc", **values).run
        monkeypatch.setattr(visitors, "_MOST_ENTRIES", 1.5 * run.features.joint.nnz)
        visitors.find_visitor(f"after {cookie}")
        return visitor

    return with_run


def test_a_visitor_leaves_a_full_memory_and_finds_their_work_on_disk(arrive):
    first = arrive("first")
    arrive("second", weighting="counts")
    back = visitors.find_visitor("first")
    assert back is not first
    assert inside(open_study_of("first")).runs()[0].id == first.latest_runs["itcc"].id


def test_a_matrix_that_visitors_share_counts_once(arrive):
    first = arrive("first")
    arrive("second", seed=1)
    assert visitors.find_visitor("first") is first


def test_a_visitor_with_a_job_under_way_stays(arrive):
    first = arrive("first")
    first.jobs["fit"] = SimpleNamespace(active=True)
    arrive("second", weighting="counts")
    assert visitors.find_visitor("first") is first
