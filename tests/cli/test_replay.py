"""Each corpus is made as the dashboard makes it; both replays must give the same run."""

import os
import shlex
import subprocess
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

from coclust import Study, pipeline
from coclust.corpus.build import make_corpus
from coclust.corpus.layout import guess_layout
from coclust.corpus.model import ReadOptions, RowFilter
from coclust.corpus.read import read_files, read_pasted
from coclust.corpus.samples import load_sample
from coclust.settings import Settings
from coclust.store.archive import open_run
from coclust.store.replay import program, replay_command, replay_needs, replay_python
from tests.store.runs import teaching_run, teaching_table
from tests.study.studies import inside

AWKWARD = '-it\'s "$(a)" `b`; c'


def uploaded(*names, **options):
    return read_files([(name, Path(name).read_bytes()) for name in names], ReadOptions(**options))


def laid_out(source, related=None, **changes):
    return make_corpus(source, replace(guess_layout(source), **changes), related)


def every_option():
    table = teaching_table().rename(columns={"topic": AWKWARD}).assign(label="a", extra="more")
    table.loc[::2, "label"] = "b"
    name = "-it's $a.xlsx"
    with pd.ExcelWriter(name) as book:
        table.to_excel(book, sheet_name="First", index=False)
        table[::-1].to_excel(book, sheet_name="Second one", index=False)
    load_sample("teaching").additional_source.table.to_csv(
        "more.csv", encoding="utf-16-le", index=False
    )
    return laid_out(
        uploaded(name, sheet="Second one"),
        uploaded("more.csv", encoding="utf-16-le"),
        text_columns=("text", "extra"),
        label_column="",
        id_column="",
        metadata_columns=(),
        passage_words=30,
        keep=RowFilter(AWKWARD, ("space", "money", "health", "cooking")),
        additional=RowFilter(AWKWARD, ("football",)),
    )


def typed_columns():
    table = teaching_table().assign(wt=[1, 2] * 120, age=[30, 77, 5] * 80)
    pd.concat([table, table[:3]]).to_csv("typed.csv", index=False)
    topic = {"order": ["space", "-x"], "merged": {"money": AWKWARD}, "numbers": {"space": -1}}
    types = {"topic": topic | {"missing": []}, "age": {"kind": "ordered", "missing": [77, -9]}}
    return Study("typed.csv", weight="wt", column_types=types, bring_in="repeats").corpus


def changed_sample(with_additional):
    sample = load_sample("teaching")
    layout = replace(sample.layout, keep=RowFilter("topic", ("space", "money", "health")))
    return make_corpus(sample.source, layout, sample.additional_source if with_additional else None)


def several_files():
    teaching_table()[:90].to_csv("a.csv", index=False)
    teaching_table()[90:].to_csv("b.csv", index=False)
    return laid_out(uploaded("a.csv", "b.csv"))


def count_table():
    Path("counts.csv").write_text("site,a,b,c\nw,5,0,1\nx,3,0,1\ny,0,4,1\nz,0,6,1\n")
    return laid_out(uploaded("counts.csv"))


TEXT = {"stem": False, "phrases": True, "min_df": 2, "max_df": 0.5, "stop_words": ("-x", AWKWARD)}
CASES = {
    "sample": (lambda: load_sample("teaching"), {"top_k": 4, "seed": 3}),
    "filtered sample": (lambda: changed_sample(True), {"top_k": 4, "method": "itcc"}),
    "sample without additional": (lambda: changed_sample(False), {"top_k": 4}),
    "every option": (every_option, TEXT | {"top_k": 2, "method": "ibcc-fixed", "hard": True}),
    "typed columns": (typed_columns, {"doc_clusters": 6, "similarity": "words"}),
    "pasted": (lambda: laid_out(read_pasted("\n".join(teaching_table()["text"]))), {}),
    "several files": (several_files, {"method": "bisection", "svd_dims": 10}),
    "count table": (count_table, {"doc_clusters": 2}),
}


def assert_replays(run, coclust):
    if replay_needs(run.corpus) == ["workspace.coclust"]:
        Study(run.corpus).save("workspace.coclust")
    pipeline.forget()
    coclust(*shlex.split(replay_command(run))[1:], "--no-curves")
    pipeline.forget()
    names = {}
    exec(replay_python(run), names)
    for replayed in (open_run("results/workspace.coclust"), names["run"]):
        assert replayed.id == run.id
        assert replayed.clustering.doc_labels.tolist() == run.clustering.doc_labels.tolist()
    clusters = names["documents"]["cluster"].fillna(-1)[run.matrix.rows]
    assert clusters.tolist() == run.clustering.doc_labels.tolist()


@pytest.mark.parametrize(("corpus", "values"), CASES.values(), ids=CASES)
def test_both_replays_give_the_same_labels(coclust, corpus, values):
    assert_replays(pipeline.fit(corpus(), Settings.of(**values)), coclust)


@pytest.mark.parametrize(
    "view",
    [lambda: teaching_run("ibcc").at_alpha(0.8), lambda: teaching_run("aibcc").cut(4, 9)],
    ids=["alpha", "cut"],
)
def test_a_view_that_needed_no_refit_replays_too(coclust, view):
    assert_replays(view(), coclust)


@pytest.mark.parametrize("changes_a_column", [False, True])
def test_both_replays_give_the_users_own_themes(coclust, changes_a_column):
    study = Study("notes.csv", doc_clusters=6).rename(0, AWKWARD, "A note").merge(1, 2)
    study.fit(stop_words=["rocket"], doc_clusters=7).move([3, 4], to=0).learn()
    study.split(0).undo().split(3).plan_report(title="No call repeats this").join_words(
        "moon", "orbit"
    )
    if changes_a_column:
        study.use_columns(keep={"topic": ["space", "money", "health"]})
    study.save("workspace.coclust")
    coclust(*shlex.split(replay_command(study.run))[1:], "--no-curves")
    names = {}
    exec(replay_python(study.run, inside(study).record.undo), names)
    assert ("Study.load" in replay_python(study.run, inside(study).record.undo)) == changes_a_column
    for replayed in (Study.load("results/workspace.coclust"), names["study"]):
        assert replayed.documents().equals(study.documents())
        assert replayed.themes().equals(study.themes())


def test_a_plain_run_has_a_short_command():
    command = replay_command(pipeline.fit(load_sample("survey"), Settings.of(doc_clusters=6)))
    assert (
        command
        == "coclust run sample:survey --method sibcc --seed 0 --doc-clusters 6 --out results"
    )


def test_the_command_runs_as_pasted_and_a_fresh_process_gives_the_same(coclust, monkeypatch):
    teaching_run(seed=1)
    run = pipeline.fit(teaching_run().corpus, Settings.of(doc_clusters=8))
    monkeypatch.setenv("PATH", os.defpath)  # as after `python start.py`
    subprocess.run(replay_command(run, program()) + " --no-curves", shell=True, check=True)
    assert pd.read_csv("results/documents.csv")["cluster"].fillna(-1).tolist() == list(
        run.clustering.doc_labels
    )
