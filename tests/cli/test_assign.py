from pathlib import Path

import pandas as pd
import pytest

WORKSPACE = "out/workspace.coclust"


@pytest.fixture
def documents(coclust):
    coclust("run", "notes.csv", "--out", "out", "--doc-clusters", "6", "--no-curves")
    return pd.read_csv("out/documents.csv")


def test_a_new_file_comes_back_with_the_runs_clusters(coclust, documents):
    clearest = documents.nlargest(5, "strength")
    new = pd.DataFrame({"cluster": "mine", "answer": [*clearest["text"], "quokka wombat"]})
    new.to_csv("new.csv", index=False)
    printed = coclust("assign", WORKSPACE, "new.csv", "--out", "new")
    assigned = pd.read_csv("new/documents.csv")
    assert "5 of 6 rows assigned" in printed
    pd.testing.assert_frame_equal(assigned[new.columns], new)
    assert assigned["cluster_2"][:5].tolist() == clearest["cluster"].tolist()
    assert assigned["cluster_name"][:5].tolist() == clearest["cluster_name"].tolist()
    assert assigned["unknown_share"][5] == 1


@pytest.mark.parametrize(
    ("name", "layout"),
    [("one.txt", "{}"), ("one.csv", 'text\n"{}"\n'), ("one.jsonl", '{{"text": "{}"}}')],
)
def test_one_document_is_enough(coclust, documents, name, layout):
    clearest = documents.loc[documents["strength"].idxmax()]
    Path(name).write_text(layout.format(clearest["text"]))
    coclust("assign", WORKSPACE, name, "--out", "new")
    assert pd.read_csv("new/documents.csv")["cluster"].tolist() == [clearest["cluster"]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["notes.csv", "notes.csv", "--out", "new"], "not a Coclust Explorer workspace"),
        (["missing.coclust", "notes.csv", "--out", "new"], "Cannot open missing.coclust"),
        ([WORKSPACE, "notes.csv", "--out", "new", "--run", "abc"], "no run abc"),
        ([WORKSPACE, "notes.csv", "--out", "out"], "Choose another --out"),
    ],
)
def test_bad_input_names_the_cause_and_spares_the_run(coclust, documents, arguments, cause):
    assert cause in coclust("assign", *arguments, status=2)
    assert not Path("new").exists()
    pd.testing.assert_frame_equal(pd.read_csv("out/documents.csv"), documents)
