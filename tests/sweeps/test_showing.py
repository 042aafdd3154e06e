"""What a sweep's tables, captions and figures claim."""

import shutil
import subprocess
from dataclasses import replace

import pandas as pd
import pytest
from pypdf import PdfReader

from coclust import pipeline
from coclust.algorithms.ibcc import continuation
from coclust.sweeps.figure import sweep_figure
from coclust.sweeps.fits import NO_MODEL
from coclust.sweeps.grid import Sweep
from coclust.sweeps.latex import latex_bytes
from coclust.sweeps.presets import EXPERIMENTS
from coclust.sweeps.results import Results

AWKWARD = "\\input{x} 5% of $_#\n\n^^5c~.csv"


def test_a_stopped_sweeps_caption_counts_the_seeds_that_it_has(teaching, results_of):
    whole = results_of(teaching, Sweep({"method": "bisection"}, {"doc_clusters": (3, 4)}, seeds=3))
    for fits, ending in ((2, "· 1 of 3 seeds"), (3, "1 to 2 of 3 seeds"), (6, "over 3 seeds")):
        points = {point.key: point for _, point in whole.finished[:fits]}
        assert replace(whole, points=points).caption("").endswith(ending)


def test_a_caption_names_every_seed(teaching):
    def caption(seeds):
        sweep = Sweep({"method": "bisection", "seed": 2}, {"doc_clusters": (3, 4)}, seeds)
        return Results(sweep, teaching.fingerprint, {}).caption("")

    assert caption(3).endswith("isection, seeds 2 to 4")
    assert caption(1).endswith("isection, seed 2")


def test_a_legend_takes_no_room_from_the_plot(teaching):
    def plot_height(lines):
        sweep = Sweep({}, {"top_k": (1, 2), "doc_clusters": tuple(range(2, 2 + lines))})
        layout = sweep_figure(Results(sweep, teaching.fingerprint, {}), "nmi", 240).layout
        assert layout.legend.maxheight <= layout.margin.t
        return layout.height - layout.margin.t

    assert plot_height(2) == plot_height(10) == plot_height(60) > 230


def test_figure_4_counts_updates_until_they_converge(teaching, results_of):
    sweep = EXPERIMENTS["figure-4"].sweep(teaching, {"doc_clusters": 6}, seeds=1)
    summary = results_of(teaching, sweep).summary.set_index("alpha")
    assert 50 < summary["iterations"].max() < continuation.PUBLISHED_MOST_SWEEPS
    # They peak where the clusters form.
    assert summary["iterations"].idxmax() <= summary.index[summary["i_out"] > 0.1][0]


@pytest.mark.parametrize("preset", EXPERIMENTS.values(), ids=EXPERIMENTS)
def test_a_papers_experiment_goes_by_words_whatever_the_dashboard_says(teaching, preset):
    sweep = preset.sweep(teaching, {"similarity": "meaning", "top_k": 7}, seeds=1)
    for cell in sweep.cells:
        assert cell.settings.features.similarity == "words"
        assert cell.settings.features.top_k == 0 or preset.name == "top-k"


def test_a_fit_without_the_model_says_so_and_is_tried_again(teaching, results_of, monkeypatch):
    monkeypatch.setattr(pipeline, "encoded", lambda *arguments: None)
    sweep = Sweep({"method": "bisection"}, {"similarity": ("words", "meaning")}, seeds=1)
    results = results_of(teaching, sweep)
    assert results.notes() == [f"similarity = meaning: {NO_MODEL}"]
    assert [cell.place for cell in results.unfinished()] == [("meaning",)]


def test_text_stays_text_in_latex():
    table = pd.DataFrame({"α": ["[1] a&b"], "Score": ["0.5 ± 0.1"]})
    lines = latex_bytes(table, AWKWARD).decode().splitlines()
    assert lines[3].strip() == (
        r"\caption{\textbackslash{}input\{x\} 5\% of \$\_\#  "
        r"\textasciicircum{}\textasciicircum{}5c\textasciitilde{}.csv}"
    )
    assert lines[7].strip() == r"$\alpha$ & Score \\"
    assert lines[9].strip() == r"{[}1{]} a\&b & 0.5 $\pm$ 0.1 \\"


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex on PATH")
def test_the_latex_compiles_and_fits_the_page(teaching, results_of, tmp_path):
    axes = {"method": ("ibcc", "aibcc"), "alpha": (0.9,), "gamma": (1.0,), "inverse_beta": (0.0,)}
    results = results_of(teaching, Sweep({"top_k": 0}, axes, seeds=2))
    table, caption = results.readable_table(), results.caption(f'Café “<{AWKWARD}>” |`"[*')
    tables = latex_bytes(table, caption) + latex_bytes(pd.DataFrame({"Iᵒᵘᵗ": [1]}), "Narrow")
    start = rb"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}"
    (tmp_path / "paper.tex").write_bytes(b"\n".join([start, tables, rb"\end{document}"]))
    command = ["pdflatex", "-halt-on-error", "-no-shell-escape", "paper.tex"]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, stdin=subprocess.DEVNULL)
    assert ended.returncode == 0 and b"Overfull" not in ended.stdout, ended.stdout[-2000:]
    printed = "".join(PdfReader(tmp_path / "paper.pdf").pages[0].extract_text().split())
    assert "input{x}5%of$" in printed
    assert table["NMI"][0].replace(" ", "") in printed
