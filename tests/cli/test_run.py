import io
import json
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pandas as pd
import pytest

from coclust.cli import results
from coclust.cli.run import command
from coclust.cli.terminal import progress_bar
from coclust.corpus.model import ReadOptions
from coclust.methods import METHODS
from coclust.progress import Step
from coclust.settings import PARAMETERS
from coclust.store.archive import open_run

QUICK = ("--method", "bisection", "--no-curves")
FILES = {"documents.csv", "words.csv", "steps.csv", "run.json", "report.html", "workspace.coclust"}
STEP_COLUMNS = {
    "ibcc": {"alpha", "i_out", "i_words_doc_clusters", "i_docs_word_clusters", "i_clusters"},
    "aibcc": {"doc_clusters", "word_clusters", "cost"},
}


def snapshot():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize("method", METHODS)
def test_every_method_writes_the_promised_files(coclust, method):
    printed = coclust(
        "run", "notes.csv", "--out", "out", "--method", method, "--doc-clusters", "6", "--appendix"
    )
    assert {path.name for path in Path("out").iterdir()} == FILES
    own, documents = pd.read_csv("notes.csv"), pd.read_csv("out/documents.csv")
    pd.testing.assert_frame_equal(documents[own.columns], own)
    labels = open_run("out/workspace.coclust").clustering.doc_labels
    assert documents["cluster"].fillna(-1).tolist() == labels.tolist()
    assert pd.read_csv("out/words.csv")["cluster"].isna().all() == (method == "bisection")
    assert STEP_COLUMNS.get(method, set()) <= set(pd.read_csv("out/steps.csv").columns)
    record = json.loads(Path("out/run.json").read_text())
    assert record["settings"]["method"] == method
    assert {"seed", "fingerprint", "versions", "seconds"} <= record.keys()
    assert f"NMI {record['scores']['nmi']:.2f}" in printed
    report = Path("out/report.html").read_text(encoding="utf-8")
    assert '<div id="annealing">' in report
    assert '<div id="trajectory">' in report


def test_it_accounts_for_its_input_and_names_the_clusters(coclust):
    table = pd.read_csv("notes.csv")
    table.loc[0, ["id", "text"]] = ["blank\x1b[2J", ""]
    table.to_csv("notes.csv", index=False)
    idle = ("--gamma", "2", "--additional", "sample:survey", "--stop-words", "rain snow")
    printed = coclust("run", "notes.csv", "--out", "out", *QUICK, *idle)
    assert f"{len(table)} rows read, {len(table) - 1} clustered, 1 left out" in printed
    assert "no text: blank [2J" in printed
    assert "--gamma has no effect on bisection" in printed
    assert "no effect without --top-k" in printed
    assert "“rain snow” is a phrase" in printed
    assert all(name in printed for name in pd.read_csv("out/documents.csv").cluster_name.dropna())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.csv"], "missing.csv"),
        ([""], "INPUT is empty"),
        (["sample:nothing"], "no sample called nothing"),
        (["sample:survey", "--sheet", "a"], "--sheet is for files"),
        (["notes.csv", "--text-column", "body"], "no column called “body”"),
        (["notes.csv", "--additional", "missing.csv"], "missing.csv"),
        (["notes.csv", "--keep-value", "space"], "go together"),
        (["notes.csv", "--doc-clusters", "0"], "--doc-clusters"),
        (["notes.csv", "--doc-clusters", "many"], "--doc-clusters"),
        (["notes.csv", "--alpha", "nan"], "--alpha"),
        (["notes.csv", "--method", "kmeans"], "must be one of"),
        (["notes.csv", "--svd-dims", "5"], "bisection only"),
        (["notes.csv", "--min-df", "900"], "900"),
    ],
)
def test_bad_input_gives_one_message_and_writes_nothing(coclust, arguments, cause):
    before = snapshot()
    printed = coclust("run", *arguments, "--out", "out", status=2)
    assert printed.count("Error:") == 1
    assert cause in printed
    assert snapshot() == before


def test_it_replaces_its_own_results_but_not_edited_ones(coclust):
    arguments = ("run", "notes.csv", "--out", "out", *QUICK)
    coclust(*arguments)
    coclust(*arguments, "--doc-clusters", "3")
    assert pd.read_csv("out/documents.csv")["cluster"].nunique() == 3
    Path("out/words.csv").write_text("my own remarks")
    before = snapshot()
    assert "--overwrite" in coclust(*arguments, status=2)
    assert snapshot() == before
    coclust(*arguments, "--overwrite")
    assert "word" in pd.read_csv("out/words.csv")


@pytest.mark.parametrize(
    ("source", "out", "cause"),
    [
        ("documents.csv", ".", "overwrite the input"),
        (".", "out", "lies in the input folder"),
        ("documents.csv", "documents.csv/out", "not a folder"),
    ],
)
def test_the_input_is_safe_even_with_overwrite(coclust, source, out, cause):
    Path("notes.csv").rename("documents.csv")
    before = snapshot()
    assert cause in coclust("run", source, "--out", out, "--overwrite", status=2)
    assert snapshot() == before


def test_a_failure_while_writing_leaves_the_earlier_results_whole(coclust, monkeypatch):
    def full_disk(*arguments):
        raise OSError("No space left on device")

    coclust("run", "notes.csv", "--out", "out", *QUICK)
    before = snapshot()
    monkeypatch.setattr(results, "report_html", full_disk)
    printed = coclust("run", "notes.csv", "--out", "out", *QUICK, "--doc-clusters", "3", status=2)
    assert "No space left" in printed
    assert snapshot() == before


def test_every_setting_and_read_option_has_an_option():
    reading = {prefix + each.name for each in fields(ReadOptions) for prefix in ("", "additional_")}
    assert PARAMETERS.keys() | reading <= {each.name for each in command.params}


def test_a_terminal_gets_a_progress_bar(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stderr", Terminal())
    with progress_bar() as on_step:
        on_step(Step("Reading", 0.9))
        on_step(Step("Annealing", 0.5))
    assert " 50%|" in sys.stderr.getvalue()
    assert "Annealing" in sys.stderr.getvalue()


def test_help_imports_nothing_heavy():
    script = (
        "import sys; from coclust.cli import main; main(['--help'], standalone_mode=False);"
        "print({'pandas', 'numba', 'nltk', 'sklearn', 'plotly', 'streamlit'} & sys.modules.keys())"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "assign" in printed
    assert printed.splitlines()[-1] == "set()"


def test_the_exact_table_has_no_apostrophes(coclust):
    pd.read_csv("notes.csv").assign(sum="=1+1").to_csv("sums.csv", index=False)
    quick = ["run", "sums.csv", "--similarity", "words", "--no-curves", "--out", "out"]
    for options, cell in (([], "'=1+1"), (["--exact-csv"], "=1+1")):
        coclust(*quick, *options)
        assert set(pd.read_csv("out/documents.csv")["sum"]) == {cell}
