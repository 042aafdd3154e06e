import multiprocessing
import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

from coclust.cli import main
from coclust.corpus.build import make_corpus
from coclust.corpus.layout import guess_layout
from coclust.corpus.model import RowFilter
from coclust.corpus.read import read_path
from coclust.paths import SAMPLE_FOLDER
from coclust.sweeps.presets import AS_PUBLISHED, PRESETS
from coclust.sweeps.replay import sweep_command
from coclust.sweeps.saved import SweepStore

GRID = "teaching.csv --vary doc-clusters=3,6 --vary method=sibcc,ibcc,aibcc,bisection --seeds 2"


@pytest.fixture(autouse=True)
def in_a_folder_with_the_corpus(tmp_path, monkeypatch):
    shutil.copy(SAMPLE_FOLDER / "teaching.csv", tmp_path)
    monkeypatch.chdir(tmp_path)


def sweep(arguments, status=0):
    result = CliRunner().invoke(main, ["sweep", *shlex.split(arguments)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


@contextmanager
def losing(process_id, folder):
    """Kills a worker as soon as the first fit is in `folder`."""
    ended = threading.Event()

    def kill():
        while not ended.wait(0.01):
            if SweepStore(Path(folder)).point_keys():
                os.kill(process_id(), signal.SIGTERM)
                ended.set()

    thread = threading.Thread(target=kill)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


def untimed(folder, name="fits.csv"):
    return pd.read_csv(Path(folder, name)).filter(regex="^(?!seconds)")


def assert_same_results(first, second):
    for name in ("fits.csv", "summary.csv"):
        pd.testing.assert_frame_equal(
            untimed(first, name), untimed(second, name), rtol=0, atol=1e-12
        )


@pytest.mark.slow
def test_it_writes_the_tables_and_several_jobs_give_the_same():
    assert "NMI" in sweep(f"{GRID} --out one")
    assert (len(untimed("one")), len(untimed("one", "summary.csv"))) == (16, 8)
    assert Path("one/summary.tex").read_text().count(r"\\") == 9
    sweep(f"{GRID} --out two --jobs 2")
    assert_same_results("one", "two")


@pytest.mark.slow
def test_it_goes_on_after_a_kill():
    arguments = "teaching.csv --method itcc --vary doc-clusters=4,5,6,7 --seeds 10"
    command = [sys.executable, "-m", "coclust", "sweep", *arguments.split(), "--out", "killed"]
    store = SweepStore(Path("killed"))
    with subprocess.Popen(command) as process:
        while len(store.point_keys()) < 2:
            assert process.poll() is None
            time.sleep(0.01)
        process.kill()
    kept = len(store.point_keys())
    assert 2 <= kept < 40
    assert f"{kept} of 40 fits were finished earlier" in sweep(f"{arguments} --out killed")
    sweep(f"{arguments} --out whole")
    assert_same_results("killed", "whole")


def test_a_folder_never_lends_results_of_other_data_or_settings():
    grid = "teaching.csv --method bisection --seeds 1 --vary doc-clusters=3,4"
    sweep(f"{grid} --out used")
    before = pd.read_csv("used/fits.csv")
    assert "2 of 3 fits were finished earlier" in sweep(f"{grid},5 --out used")
    pd.testing.assert_frame_equal(pd.read_csv("used/fits.csv")[:2], before)
    assert "earlier" not in sweep(f"{grid} --min-df 5 --out used")
    pd.read_csv("teaching.csv")[:150].to_csv("teaching.csv", index=False)
    assert "earlier" not in sweep(f"{grid} --out used")
    sweep(f"{grid} --out fresh")
    assert_same_results("used", "fresh")


def test_a_failing_cell_is_reported():
    pd.read_csv("teaching.csv")[:60].to_csv("teaching.csv", index=False)
    output = sweep("teaching.csv --method itcc --vary doc-clusters=100,3 --seeds 1 --out some")
    assert "document clusters = 100: Document clusters (--doc-clusters) cannot be more" in output
    assert untimed("some")["error"].notna().tolist() == [True, False]
    assert "Every fit failed" in sweep(
        "teaching.csv --method itcc --vary doc-clusters=99 --out x", 2
    )


def test_typed_options_win_over_a_preset():
    sweep("teaching.csv --preset figure-7 --vary gamma=1,2 --word-clusters 5 --seeds 1 --out out")
    table = untimed("out")
    assert (table["gamma"].tolist(), table["found_word_clusters"].tolist()) == ([1, 2], [5, 5])
    sweep("teaching.csv --preset table-3 --word-clusters 5 --seeds 1 --out matched")
    assert untimed("matched")["found_word_clusters"].tolist() == [5, 5]


@pytest.mark.parametrize("preset", ["methods", "table-2", "table-5"])
def test_the_command_shown_repeats_the_sweep(preset, results_of):
    source = read_path(Path("teaching.csv"))
    layout = replace(guess_layout(source), keep=RowFilter("topic", ("money", "space")))
    corpus = make_corpus(source, layout)
    fixed = AS_PUBLISHED | {"doc_clusters": 2, "seed": 7, "stop_words": ["planet"], "svd_dims": 5}
    results = results_of(corpus, PRESETS[preset].sweep(corpus, fixed, seeds=1))
    sweep(sweep_command(corpus, results.sweep).removeprefix("coclust sweep "))
    assert SweepStore(Path("sweep")).point_keys() == set(results.points)
    assert untimed("sweep")["nmi"].tolist() == pytest.approx(results.fit_table()["nmi"].tolist())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "Say what to sweep"),
        ("--vary gamma", "takes NAME=VALUES"),
        ("--vary gamma=1,2", "not a setting of sIBCC"),
        ("--vary colour=1,2", "cannot vary colour"),
        ("--vary top-k=1 --top-k 2", "given twice"),
        ("--vary top-k=1 --seeds 0", "from 1 to 50"),
        ("--vary top-k=1 --svd-dims 5", "SVD goes with bisection only"),
        ("--vary top-k=1 --jobs 2 --scheduler 127.0.0.1", "either --jobs"),
    ],
)
def test_bad_options_get_a_message_and_write_nothing(arguments, message):
    assert message in sweep(f"teaching.csv {arguments} --out out", 2)
    assert not Path("out").exists()


@pytest.mark.slow
def test_dask_gives_the_same_results_even_if_a_worker_is_lost():
    distributed = pytest.importorskip("distributed")
    sweep(f"{GRID} --out here")
    loopback = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs=loopback,
    ) as cluster:
        victim = cluster.workers[0].pid
        with losing(lambda: victim, "there"):
            sweep(f"{GRID} --out there --scheduler {cluster.scheduler_address}")
        assert cluster.workers[0].pid != victim
        assert cluster.scheduler.n_tasks >= 14  # one aIBCC fit serves both cuts
    assert_same_results("here", "there")


@pytest.mark.slow
def test_a_lost_process_gets_a_message_and_the_same_command_goes_on():
    arguments = "teaching.csv --method ibcc --top-k 0 --vary doc-clusters=4:9 --seeds 5 --out out"
    earlier = set(multiprocessing.active_children())

    def worker():
        return (set(multiprocessing.active_children()) - earlier).pop().pid

    # Another number of jobs than in any other test, so that the processes are this sweep's own.
    with losing(worker, "out"):
        assert "A worker process died" in sweep(f"{arguments} --jobs 3", 2)
    assert "finished earlier" in sweep(arguments)
    assert len(untimed("out")) == 30


def test_a_scheduler_that_does_not_answer_gets_a_message():
    dask = pytest.importorskip("dask")
    pytest.importorskip("distributed")
    with socket.socket() as ours, dask.config.set({"distributed.comm.timeouts.connect": "0.3s"}):
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        assert "No Dask scheduler answers" in sweep(f"{GRID} --out out --scheduler {address}", 2)


def test_without_the_extra_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install '.[dask]'" in sweep(f"{GRID} --out out --scheduler 127.0.0.1", 2)
