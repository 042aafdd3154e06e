"""If these fail, users' saved workspaces no longer open. Mend the code, never the fixture.

A new field of a stored dataclass needs a default; see "The file format" in docs/workspaces.md.
"""

import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from coclust.analysis.new_documents import assign_documents
from coclust.run import Run, run_id
from coclust.settings import Settings
from coclust.store.archive import open_run
from coclust.store.exports import workbook
from coclust.store.report import report_html
from coclust.store.workspace import Workspace
from coclust.themes import Annotation

FILE = Path(__file__).parents[1] / "fixtures" / "version_1.coclust"
EXPECTED = json.loads(FILE.with_suffix(".json").read_text())


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("opened"))
    workspace.merge(FILE.read_bytes())
    return workspace


@pytest.fixture(scope="module")
def runs(opened):
    return {each.settings.method: opened.load_run(each.id) for each in opened.runs()}


def spelled(labels):
    return None if labels is None else " ".join(map(str, labels))


@pytest.mark.parametrize("method", EXPECTED)
def test_each_run_is_as_it_was_saved_and_still_works(runs, method):
    run = runs[method]
    assert EXPECTED[method] == {
        "first_words": " ".join(run.matrix.words[:5]),
        "total_count": run.matrix.counts.sum(),
        "doc_labels": spelled(run.clustering.doc_labels),
        "word_labels": spelled(run.clustering.word_labels),
    }
    assert run.corpus.title.encode() in report_html(run, list(runs.values()))
    assert workbook(run).startswith(b"PK")
    placed = assign_documents(run, run.corpus)["cluster"][run.matrix.rows]
    assert (placed == run.clustering.doc_labels).mean() > 0.8


def test_it_opens_on_its_run_with_names_and_notes(opened):
    shown = opened.load_run(run_id(opened.corpus(), Settings.of(**opened.controls())))
    assert shown.annotations == open_run(FILE).annotations
    assert shown.annotations == {
        ("doc", 0): Annotation("Première", "A note\non two lines"),
        ("word", 1): Annotation("=SUM(A1)"),
    }


def test_its_path_and_its_tree_still_give_other_views(runs):
    assert set(runs["ibcc"].at_alpha(0.01).clustering.doc_labels) == {0}
    assert (
        spelled(runs["ibcc"].at_alpha(0.99).clustering.doc_labels) == EXPECTED["ibcc"]["doc_labels"]
    )
    assert len(set(runs["aibcc"].cut(5).clustering.doc_labels)) == 5


def test_it_has_an_instance_of_every_stored_dataclass(runs):
    def declared(hint):
        inner = get_type_hints(hint).values() if is_dataclass(hint) else get_args(hint)
        return {each for each in [hint] if is_dataclass(each)}.union(*map(declared, inner))

    def present(value):
        if is_dataclass(value):
            inner = (getattr(value, each.name) for each in fields(value))
            return {type(value)}.union(*map(present, inner))
        return set().union(*map(present, value)) if isinstance(value, tuple) else set()

    assert declared(Run) - {Annotation} == present(tuple(runs.values()))
