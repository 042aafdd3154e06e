"""If these fail, users' saved workspaces no longer open. Mend the code, never the fixtures."""

import json
import shutil
from pathlib import Path

import pytest

from coclust.study import opening
from coclust.workspace.workspace import Workspace
from tests.corpus.helpers import as_zip
from tests.study.studies import at, inside, members, opened, written

FIXTURES = Path(__file__).parents[1] / "fixtures"
FILE = FIXTURES / "version_2.coclust"
EXPECTED = json.loads(FILE.with_suffix(".json").read_text("utf-8"))


def shown(study):
    """What the user made or saw, but for what a later release may work out better: automatic
    names, card words and the mentions that it finds."""
    documents, words = study.documents(), study.words()
    return comparable(
        {
            "documents": {
                name: "|".join(documents[name].astype(object).fillna("").map(str))
                for name in ("cluster", "placed_by", "starred", "parent")
                if name in documents
            },
            "themes": study.themes()[
                ["cluster", "name", "note", "documents", "mentions", "checked", "checked_fit"]
            ]
            .astype(str)
            .to_numpy()
            .tolist(),
            "words": " ".join(
                f"{a}:{b}"
                for a, b in sorted(zip(words["word"], words["cluster"].fillna(-1), strict=True))
            ),
            "codebook": study.codebook()[["name", "parent", "words", "description"]]
            .to_numpy()
            .tolist(),
            "stop_words": list(study.controls["stop_words"]),
        }
    )


def comparable(state):
    def typed(name):
        return name if name[:1].isupper() else ""

    return state | {
        "documents": {
            name: each for name, each in state["documents"].items() if name != "mentions"
        },
        "themes": [[row[0], typed(row[1]), *row[2:4], *row[5:]] for row in state["themes"]],
        "codebook": [row for row in state["codebook"] if typed(row[3])],
    }


@pytest.fixture(params=["file", "folder", "folder after its first change"])
def studies(request, tmp_path):
    if request.param == "file":
        opening.open_file(Workspace(tmp_path / "old"), FILE.read_bytes())
    else:
        shutil.copytree(FIXTURES / "version_2_folder", tmp_path / "old")
    if "change" in request.param:
        workspace = Workspace(tmp_path / "old")
        inside(at(workspace, workspace.index().open)).choose("anything", 1)
    workspace = Workspace(tmp_path / "old")
    return {title: at(workspace, key) for key, title in opening.titles(workspace.index()).items()}


def test_it_opens_as_it_was_left_with_its_report_runs_and_earlier_themes(studies):
    study = studies["answers.csv"]
    assert shown(study) == comparable(EXPECTED["as left"])
    assert study.history()["said"].tolist() == EXPECTED["history"]
    plan = inside(study).report_plan
    assert (plan.title, plan.summary, plan.breakdowns[0].column) == (
        "For the board",
        "Our summary",
        "topic",
    )
    assert len([inside(study).load_run(each.id) for each in inside(study).runs()]) == 2
    assert sum(not each.speaks for each in study.run.themes.verdicts) == 2
    assert (
        sum(
            each[2:] == (True, False, False) and each.theme == 2
            for each in study.run.themes.verdicts
        )
        == 1
    )
    assert written(study.restore(study.earlier_themes()["key"][0])) == {0: ("An earlier name", "")}


def test_every_step_can_be_undone_and_redone(studies):
    study = studies["answers.csv"]
    assert shown(study.redo()) == comparable(EXPECTED["redone"])
    study.undo()
    for state in EXPECTED["before each step"][::-1]:
        assert shown(study.undo()) == comparable(state)


def test_what_was_said_of_filtered_rows_returns_with_them(studies):
    documents = studies["answers.csv"].use_columns(keep=None).documents()
    assert documents.loc[[5, 11], ["placed_by", "starred"]].to_numpy().tolist() == [
        ["user", 0],
        ["", 1],
    ]


def test_themes_that_another_text_column_had_scrambled_are_back_with_their_own(studies):
    study = studies["questions.csv"]
    assert shown(study) == comparable(EXPECTED["second question"])
    assert shown(study.use_columns(text="text")) == comparable(EXPECTED["first question"])


def test_a_study_by_meaning_keeps_its_vectors_and_can_be_edited(studies):
    study = studies["meaning.csv"]
    assert shown(study) == comparable(EXPECTED["meaning"])
    assert study.move([0], to=1).run.features.meaning.shape == (14, 384)


def test_a_copy_that_was_shared_in_that_format_still_joins(studies):
    study = (
        studies["answers.csv"].rename(0, "Since then").join(FIXTURES / "version_2_returned.coclust")
    )
    [moved] = (
        study.documents().query("text == @EXPECTED['moved by a colleague']").to_dict("records")
    )
    assert (moved["cluster"], moved["placed_by"]) == (0, "user")
    assert [written(study)[each][0] for each in (0, 2)] == ["Since then", "Theirs"]
    assert study.conflicts().empty and inside(study).report_plan.summary == "Our summary"


def test_opening_it_twice_adds_nothing_and_a_damaged_run_fails_alone():
    files = members(FILE.read_bytes())
    runs = [
        name
        for name, each in files.items()
        if each.startswith(b'{"corpus"') and b'"seconds"' in each
    ]
    first = opened(FILE.read_bytes())
    assert len(opened(FILE.read_bytes(), inside(first).workspace).history()) == len(
        EXPECTED["history"]
    )
    del files[runs[0]]
    assert shown(opened(as_zip(files))) == comparable(EXPECTED["as left"])
