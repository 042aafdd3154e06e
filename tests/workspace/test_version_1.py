"""If these fail, users' saved workspaces no longer open. Mend the code, never the fixtures."""

import json
import shutil
from pathlib import Path

import pytest

from coclust import Study, __version__
from coclust.analysis.new_documents import assign_documents
from coclust.store.archive import open_run
from coclust.store.report import report_html
from coclust.store.report_plan import ReportPlan
from coclust.store.workbook import workbook
from coclust.study import opening
from coclust.workspace.workspace import Workspace
from tests.corpus.helpers import as_zip
from tests.study.studies import (
    after_restart,
    as_bytes,
    at,
    inside,
    members,
    opened,
    written,
    written_on,
)

FIXTURES = Path(__file__).parents[1] / "fixtures"
FILE = FIXTURES / "version_1.coclust"
EXPECTED = json.loads(FILE.with_suffix(".json").read_text())
IN_FOLDER = json.loads((FIXTURES / "version_1_folder.json").read_text())
NAMED = {0: ("Première", "A note\non two lines")}, {1: ("=SUM(A1)", "")}


def named(run):
    return written_on(run), written_on(run, "word")


def studies(workspace):
    return [at(workspace, key) for key in workspace.index().studies]


def all_runs(workspace):
    return {
        each.id: inside(study).load_run(each.id)
        for study in studies(workspace)
        for each in inside(study).runs()
    }


def spelled(labels):
    return None if labels is None else " ".join(map(str, labels))


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """After they were stored in the present format, and read back from it."""
    study = opened(FILE.read_bytes(), Workspace(tmp_path_factory.mktemp("opened")))
    return {
        run.settings.method: run
        for run in all_runs(inside(after_restart(study)).workspace).values()
    }


@pytest.fixture
def folder(tmp_path):
    return Workspace(shutil.copytree(FIXTURES / "version_1_folder", tmp_path / "old"))


@pytest.mark.parametrize("method", EXPECTED)
def test_each_run_is_as_it_was_saved_and_still_works(runs, method):
    run = runs[method]
    assert EXPECTED[method] == {
        "first_words": " ".join(run.matrix.words[:5]),
        "total_count": run.matrix.counts.sum(),
        "doc_labels": spelled(run.clustering.doc_labels),
        "word_labels": spelled(run.clustering.word_labels),
    }
    assert report_html(run, list(runs.values()), ReportPlan(appendix=True)).startswith(b"<!")
    assert workbook(run).startswith(b"PK")
    placed = assign_documents(run, run.corpus)["cluster"][run.matrix.rows]
    assert (placed == run.clustering.doc_labels).mean() > 0.8


def test_it_opens_on_its_run_with_names_and_notes():
    run = Study.load(FILE).run
    assert named(run) == named(open_run(FILE)) == NAMED
    assert spelled(run.clustering.doc_labels) == EXPECTED["sibcc"]["doc_labels"]


def test_a_run_keeps_its_id():
    assert spelled(open_run(FILE, "94430e89880db1c1").clustering.doc_labels) == "0 0 1 1"


def test_its_path_and_its_tree_still_give_other_views(runs):
    assert set(runs["ibcc"].at_alpha(0.01).clustering.doc_labels) == {0}
    ending = runs["ibcc"].at_alpha(0.99).clustering.doc_labels
    assert spelled(ending) == EXPECTED["ibcc"]["doc_labels"]
    assert len(set(runs["aibcc"].cut(5).clustering.doc_labels)) == 5


def test_opening_it_twice_adds_nothing():
    first = opened(FILE.read_bytes())
    again = opened(FILE.read_bytes(), inside(first).workspace)
    assert (inside(again).id, len(inside(again).workspace.index().studies)) == (inside(first).id, 2)
    assert named(again.run) == NAMED


def test_one_run_with_an_unknown_setting_locks_no_other_and_is_kept():
    files = members(FILE.read_bytes())
    index = json.loads(files["workspace.json"])
    odd = next(
        each for each in index["contents"]["runs"].values() if each["settings"]["method"] == "ibcc"
    )
    odd["settings"]["from_the_future"] = 1
    study = opened(as_zip(files | {"workspace.json": json.dumps(index)}))
    assert named(study.run) == NAMED
    assert {each.settings.method for each in inside(study).runs()} == {
        "sibcc",
        "aibcc",
        "bisection",
    }
    assert len(inside(opened(as_bytes(study))).question.runs) == 4


def test_a_folder_opens_whole_before_and_after_its_first_change(folder):
    def held(workspace):
        return {
            key: {
                "title": run.corpus.title,
                "doc_labels": spelled(run.clustering.doc_labels),
                "written": {str(theme): list(each) for theme, each in written_on(run).items()},
            }
            for key, run in all_runs(workspace).items()
        }

    before = (folder.folder / "workspace.sqlite").read_bytes()
    assert held(folder) == IN_FOLDER
    assert (folder.folder / "workspace.sqlite").read_bytes() == before
    inside(at(folder, folder.index().open)).choose("anything", 1)
    assert held(Workspace(folder.folder)) == IN_FOLDER


def test_corpora_of_one_file_become_one_study_whose_names_go_on(folder):
    assert sorted(opening.titles(folder.index()).values()) == ["answers.csv", "other.csv"]
    study = at(folder, folder.index().open)
    assert study.earlier_themes()["names"].tolist() == ["Before the column changed"]
    study.fit(stop_words=["rocket"])
    assert written(after_restart(study)) == {0: ("On show", ""), 2: ("", "Only a note")}
    study.restore(study.earlier_themes()["key"][0])
    assert written(study) == {0: ("Before the column changed", "First note")}


def test_an_old_result_shows_as_it_was_left_but_never_passes_for_a_new_fit(folder):
    study = at(folder, folder.index().open)
    assert study.fitted().release == "0.1.0"
    inside(study).change(doc_clusters=2)  # the old release fitted this too
    assert study.fitted().release == __version__
    assert study.fitted().id not in IN_FOLDER
