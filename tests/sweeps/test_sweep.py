import pickle
import subprocess
import sys
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from coclust.algorithms.ibcc import seeding
from coclust.analysis.scores import run_scores
from coclust.corpus.build import make_corpus
from coclust.corpus.layout import guess_layout
from coclust.corpus.read import read_files
from coclust.errors import InputError, Stopped
from coclust.pipeline import fit
from coclust.sweeps import fits as sweep_fits
from coclust.sweeps.figure import sweep_figure
from coclust.sweeps.fits import Point, Problem, batches, fit_batch
from coclust.sweeps.grid import Sweep, format_values, parse_values
from coclust.sweeps.presets import PRESETS
from coclust.sweeps.results import Results
from coclust.sweeps.saved import SweepStore


@pytest.mark.parametrize(
    ("name", "typed", "values"),
    [
        ("doc_clusters", " 2, 4;8 4,", (2, 4, 8)),
        ("doc_clusters", "2:5", (2, 3, 4, 5)),
        ("alpha", "0.1:0.35:0.1,0.99", (0.1, 0.2, 0.3, 0.99)),
        ("method", "aIBCC, itcc", ("aibcc", "itcc")),
        ("hard", "on,off", (True, False)),
    ],
)
def test_values_as_typed(name, typed, values):
    assert parse_values(name, typed) == values


@pytest.mark.parametrize(
    "typed",
    ["two", "2.5", "0", "nan", "inf", "1e999", "5:2", "1:5:0", "1:2:3:4", "1:9:1e-99", "1:"],
)
def test_bad_values_name_their_setting(typed):
    with pytest.raises(InputError, match="Document clusters"):
        parse_values("doc_clusters", typed)


@given(
    st.lists(st.floats(0.001, 1000), min_size=1, max_size=8, unique=True)
    | st.builds(lambda step: [n * step / 100 for n in range(1, 9)], st.integers(1, 99))
)
def test_formatted_values_read_back(values):
    assert parse_values("gamma", format_values(tuple(values))) == tuple(values)


@pytest.mark.parametrize(
    ("axes", "message"),
    [
        ({"gamma": (1, 2)}, "not a setting of sIBCC"),
        ({"svd_dims": (5,)}, "not a setting of sIBCC"),
        ({"min_df": (1, 2)}, "cannot vary min-df"),
        ({"model": ("a", "b")}, "cannot vary model"),
        ({"top_k": ()}, "at least one value"),
        ({"top_k": tuple(range(50_000))}, "limit is 100,000"),
    ],
)
def test_impossible_sweeps_are_refused(axes, message):
    with pytest.raises(InputError, match=message):
        Sweep({}, axes)


def test_a_method_without_the_varied_setting_is_fitted_once_a_seed(teaching, results_of):
    sweep = Sweep({"seed": 5}, {"svd_dims": (5, 10), "method": ("bisection", "itcc")}, seeds=2)
    assert [(cell.place, cell.settings.seed) for cell in sweep.cells] == [
        (place, seed)
        for seed in (5, 6)
        for place in ((5, "bisection"), (None, "itcc"), (10, "bisection"))
    ]
    results = results_of(teaching, sweep)
    assert results.readable_table()["SVD dimensions"].tolist() == ["5", "–", "10"]
    level = sweep_figure(results, "nmi").data[1]
    assert (level.name, level.x, level.y) == ("ITCC", (5, 10), (results.summary["nmi"][1],) * 2)


@pytest.mark.parametrize(
    ("fixed", "axes", "fits"),
    [
        ({"method": "ibcc"}, {"alpha": (0.3, 0.7, 0.755, 0.99)}, 2),
        ({"method": "aibcc"}, {"doc_clusters": (3, 6), "word_clusters": (4, 9)}, 1),
        ({"method": "aibcc"}, {"doc_clusters": (3, 6, 40)}, 2),
        ({"top_k": 5}, {"method": ("sibcc", "ibcc-fixed", "itcc", "bisection")}, 4),
        ({}, {"similarity": ("words", "meaning"), "top_k": (0, 9)}, 4),
    ],
)
def test_points_equal_single_runs_with_few_fits(
    teaching, results_of, monkeypatch, fixed, axes, fits
):
    timed_fit, calls = sweep_fits._timed_fit, []
    monkeypatch.setattr(sweep_fits, "_timed_fit", lambda *a: calls.append(a) or timed_fit(*a))
    results = results_of(teaching, Sweep(fixed, axes, seeds=1))
    assert len(calls) == fits
    assert len(results.finished) == len(results.sweep.cells)
    for cell, point in results.finished:
        run = fit(teaching, cell.settings)
        np.testing.assert_array_equal(point.doc_labels, run.clustering.doc_labels.astype(np.uint8))
        assert point.measures["nmi"] == run_scores(run)["nmi"]
        if "alpha" in run.settings.parameters:
            assert point.measures["i_out"] == run.clustering.steps[-1].values["i_out"]


def test_a_point_on_the_path_is_timed_up_to_its_alpha(teaching, results_of):
    sweep = Sweep({"method": "ibcc"}, {"alpha": (0.3, 0.7, 0.99)}, seeds=1)
    assert (results_of(teaching, sweep).summary["seconds"].diff()[1:] > 0).all()


def test_no_fit_borrows_anothers_seed_clusters(teaching, results_of, monkeypatch):
    sweep = Sweep({"method": "aibcc"}, {"gamma": (0.5, 1.0, 2.0)}, seeds=1)
    results_of(teaching, sweep)
    bisect, calls = seeding.bisect, []
    monkeypatch.setattr(seeding, "bisect", lambda *a, **k: calls.append(a) or bisect(*a, **k))
    results_of(teaching, sweep)
    assert len(calls) == 3 * 2


ON_THE_CLOCK = """
import sys
from numba.core import event
from coclust.sweeps import fits as sweep_fits
from coclust.sweeps.grid import Sweep
from coclust.corpus.samples import load_sample
from coclust.methods import METHODS
from coclust.progress import ignore_step

axes = {"method": tuple(METHODS), "top_k": (0, 5), "svd_dims": (0, 20), "hard": (False, True)}
sweep = Sweep({}, axes | {"similarity": ("words", "meaning")}, seeds=1)
problem = sweep_fits.Problem.of(load_sample("teaching"), sweep)
for cell in sweep.cells:
    chosen = cell.settings.features
    by_meaning = chosen.similarity == "meaning" and chosen.top_k != 0
    sweep_fits._warm_up(cell.settings, by_meaning, ignore_step)
    modules = set(sys.modules)
    with event.install_recorder("numba:compiler_lock") as loads:
        sweep_fits._timed_fit(problem, cell.settings, ignore_step)
    assert not loads.buffer and modules == set(sys.modules), cell
"""


@pytest.mark.slow
def test_no_kernel_or_module_is_loaded_on_the_clock():
    done = subprocess.run([sys.executable, "-c", ON_THE_CLOCK], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_summary_holds_means_spreads_and_stability(teaching, results_of):
    results = results_of(teaching, Sweep({"method": "ibcc-fixed"}, {"alpha": (0.1, 0.99)}))
    fits, (flat, sharp) = results.fit_table(), (row for _, row in results.summary.iterrows())
    scores = fits[fits["alpha"] == 0.99]["purity"]
    assert (sharp["purity"], sharp["purity_sd"]) == pytest.approx((scores.mean(), scores.std()))
    labels = [point.doc_labels for cell, point in results.finished if cell.place == (0.99,)]
    pairs = [adjusted_rand_score(*pair) for pair in combinations(labels, 2)]
    assert sharp["stability"] == pytest.approx(np.mean(pairs))
    assert np.isnan(flat["stability"])
    assert results.readable_table()["Purity"][1] == f"{scores.mean():.3f} ± {scores.std():.3f}"
    line = sweep_figure(results, "purity").data[0]
    assert (line.y[1], line.error_y.array[1]) == (sharp["purity"], sharp["purity_sd"])


def test_a_failing_cell_is_reported_and_the_rest_go_on(teaching, results_of):
    sweep = Sweep({"method": "aibcc", "doc_seeds": 8}, {"doc_clusters": (9, 4, 10, 5)}, seeds=2)
    results = results_of(teaching, sweep)
    assert results.summary["doc_clusters"].tolist() == [4, 5]
    assert [line.split(":")[0] for line in results.failures()] == [
        "document clusters = 9",
        "document clusters = 10",
    ]
    assert {cell.place for cell in results.unfinished()} == {(9,), (10,)}
    assert results.progress() == "4 of 8 fits finished, and 4 failed."


def test_stop_ends_a_batch_and_is_no_failure(teaching):
    def stop(step):
        raise Stopped

    sweep = Sweep({}, {"doc_clusters": (3,)})
    with pytest.raises(Stopped):
        list(fit_batch(Problem.of(teaching, sweep), batches(sweep.cells)[0], stop))


def test_workers_get_no_text(teaching):
    sent = pickle.dumps(Problem.of(teaching, Sweep({}, {"top_k": (0, 5)})))
    assert not any(word in sent for word in (b"planet", b"money", b"t001", b"teaching"))


def small_table():
    counts = pd.DataFrame(np.random.default_rng(0).poisson(2, (20, 12))).add_prefix("species ")
    data = counts.rename(index="site {}".format).to_csv(index_label="site").encode()
    source = read_files([("sites.csv", data)])
    return make_corpus(source, guess_layout(source))


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_presets_fit_labelled_text_and_a_tiny_table(teaching, results_of, preset):
    for corpus in (teaching, small_table()):
        results = results_of(corpus, preset.sweep(corpus, {"doc_clusters": 3}, seeds=2))
        assert results.failures() == []
        assert len(results.summary) > 1
        shown = results.headline(preset.measures)
        if corpus.labels:
            assert shown == list(preset.measures)
        elif preset.measures[0] in ("purity", "nmi"):
            assert shown == ["information_kept", "stability"]
        for measure in shown:
            assert any(len(trace.y) for trace in sweep_figure(results, measure).data)


def test_itcc_gets_as_many_word_clusters_as_aibcc_found(teaching, results_of):
    sweep = PRESETS["table-2"].sweep(teaching, {"doc_clusters": 4}, seeds=1)
    found = results_of(teaching, sweep).summary.set_index("method")["found_word_clusters"]
    assert found["itcc"] == found["aibcc"] != found["ibcc"] == 32


def test_figures_of_a_sweep_without_points_are_empty(teaching):
    for name in ("methods", "table-5"):
        results = Results(PRESETS[name].sweep(teaching, {}), teaching.fingerprint, {})
        assert not any(len(trace.y) for trace in sweep_figure(results, "stability").data)


def test_stored_points_come_back_only_for_their_data_and_settings(teaching, results_of, tmp_path):
    sweep = Sweep({"method": "bisection"}, {"doc_clusters": (3, 4)}, seeds=2)
    fitted, store = results_of(teaching, sweep), SweepStore(tmp_path)
    for point in fitted.points.values():
        store.add(point)
    stored = SweepStore(tmp_path).results(sweep, teaching.fingerprint)
    pd.testing.assert_frame_equal(stored.fit_table(), fitted.fit_table())
    for key, point in stored.points.items():
        np.testing.assert_array_equal(point.doc_labels, fitted.points[key].doc_labels)
    assert not store.results(sweep, "other data").points
    for change in ({"min_df": 2}, {"weighting": "tfidf"}, {"seed": 2}, {"method": "itcc"}):
        other = replace(sweep, fixed=sweep.fixed | change)
        assert not store.results(other, teaching.fingerprint).points


def test_a_full_store_says_so_and_discards_nothing(tmp_path):
    store, rng = SweepStore(tmp_path, most_bytes=100_000), np.random.default_rng(0)
    store.add(Point("a", doc_labels=rng.integers(200, size=60_000, dtype=np.uint8)))
    with pytest.raises(InputError, match="is full"):
        store.add(Point("b", doc_labels=rng.integers(200, size=60_000, dtype=np.uint8)))
    assert store.point_keys() == {"a"}
