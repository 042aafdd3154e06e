"""`coclust sweep`: fit a grid of settings, and go on from where an interruption left it."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from coclust.cli.inputs import Inputs, input_options
from coclust.cli.options import given_settings, setting_options
from coclust.cli.output import Output, output_options
from coclust.cli.terminal import progress_bar, say
from coclust.errors import InputError
from coclust.progress import OnStep, Step
from coclust.settings import PARAMETERS
from coclust.sweeps.grid import RELEASE, SEEDS, Sweep, parse_values
from coclust.sweeps.presets import PRESETS

if TYPE_CHECKING:  # too slow to import for --help
    from distributed import Client

    from coclust.corpus.model import Corpus
    from coclust.sweeps.results import Results

_FILES = ("summary.csv", "summary.tex", "fits.csv")
_MOST_LINES = 10


@click.command("sweep")
@output_options
@click.option("--preset", type=click.Choice(PRESETS), help="Every method, or a paper's experiment.")
@click.option(
    "--vary",
    multiple=True,
    metavar="NAME=VALUES",
    help="Such as gamma=0.5,1,2 or alpha=0.6:0.9:0.05 (first:last:step). Repeat it for a grid.",
)
@click.option("--seeds", default=SEEDS.default, show_default=True, help=SEEDS.help)
@click.option(
    "--match-itcc",
    is_flag=True,
    help="Let aIBCC find its own number of word clusters, and give ITCC as many.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="Fits at once on this machine. They slow each other, which shows in the times. "
    "[default: 1]",
)
@click.option("--scheduler", metavar="ADDRESS", help="Fit on this Dask cluster instead.")
@setting_options()
@input_options()
def command(
    inputs: Inputs,
    out: Path,
    overwrite: bool,
    preset: str | None,
    vary: Sequence[str],
    seeds: int,
    match_itcc: bool,
    jobs: int | None,
    scheduler: str | None,
    **options: Any,
) -> None:
    """Fit INPUT with every combination of some settings, over several seeds.

    Finished fits are kept in DIR. After an interruption, the same command goes on from there.
    """
    fixed = {name: PARAMETERS[name].check(each) for name, each in given_settings(options).items()}
    axes = _axes(vary, fixed)
    SEEDS.check(seeds)
    if not preset and not axes:
        raise InputError("Say what to sweep, with --vary NAME=VALUES or --preset NAME.")
    if scheduler is not None and (jobs or not scheduler):
        raise InputError("Give either --jobs, or --scheduler with a Dask scheduler's address.")
    output = Output(out, "sweep.json", _FILES, inputs.paths, overwrite)
    output.check()

    from coclust.sweeps.workers import dask_client

    connection = dask_client(scheduler) if scheduler else nullcontext()
    with connection as client, progress_bar() as on_step:
        corpus = inputs.load(on_step)
        if preset:
            sweep = _changed(PRESETS[preset].sweep(corpus, fixed, seeds), fixed, axes, match_itcc)
        else:
            sweep = Sweep(fixed, axes, seeds, match_itcc)
        for name in fixed:
            if not sweep.uses(name):
                say(f"{PARAMETERS[name].option} has no effect on {', '.join(sweep.methods)}.")
        try:
            results = _fit_the_rest(corpus, sweep, out, jobs or 1, client, on_step)
        except KeyboardInterrupt:
            say("The finished fits are kept. The same command goes on from here.")
            raise
    _report(results, corpus, output)


def _fit_the_rest(
    corpus: "Corpus",
    sweep: Sweep,
    out: Path,
    jobs: int,
    client: "Client | None",
    on_step: "OnStep",
) -> "Results":
    from coclust.sweeps.fits import Problem
    from coclust.sweeps.saved import SweepStore
    from coclust.sweeps.workers import on_dask, on_joblib

    store, total = SweepStore(out), len(sweep.cells)
    cells = store.results(sweep, corpus.fingerprint).unfinished()
    if earlier := total - len(cells):
        say(f"{earlier:,} of {total:,} fits were finished earlier.")
    if cells:
        problem = Problem.of(corpus, sweep, on_step)
        if client and not client.nthreads():
            say("Waiting for workers to join the scheduler.")
        out.mkdir(parents=True, exist_ok=True)
        on_step(Step("Fitting", earlier / total))
        points = on_dask(problem, cells, client) if client else on_joblib(problem, cells, jobs)
        for done, point in enumerate(points, start=earlier + 1):
            store.add(point)
            on_step(Step(f"{done:,} of {total:,} fits", done / total))
    return store.results(sweep, corpus.fingerprint)


def _axes(vary: Sequence[str], fixed: Mapping[str, Any]) -> dict[str, tuple]:
    axes = {}
    for each in vary:
        typed, equals, values = each.partition("=")
        name = typed.strip().replace("-", "_")
        if not equals:
            raise InputError(f"--vary takes NAME=VALUES, such as gamma=0.5,1,2, not “{each}”.")
        if name in axes or name in fixed:
            raise InputError(f"{typed} is given twice. Put all its values in one --vary.")
        axes[name] = parse_values(name, values)
    return axes


def _changed(
    preset: Sweep, fixed: Mapping[str, Any], axes: Mapping[str, tuple], match_itcc: bool
) -> Sweep:
    """What was typed wins over the preset."""
    kept = {name: (fixed[name],) if name in fixed else each for name, each in preset.axes.items()}
    match_itcc |= preset.match_itcc and "word_clusters" not in {*fixed, *axes}
    return Sweep({**preset.fixed, **fixed}, kept | dict(axes), preset.seeds, match_itcc)


def _report(results: "Results", corpus: "Corpus", output: Output) -> None:
    from coclust.store.spreadsheets import csv_bytes
    from coclust.sweeps.latex import latex_bytes

    failures = results.failures()
    if results.summary.empty:
        raise InputError("\n".join(["Every fit failed.", *failures[:_MOST_LINES]]))
    sweep, table, caption = results.sweep, results.readable_table(), results.caption(corpus.title)
    record = asdict(sweep) | {"data_fingerprint": corpus.fingerprint, "release": RELEASE}
    with output.staging(record) as folder:
        (folder / "summary.csv").write_bytes(csv_bytes(results.summary))
        (folder / "summary.tex").write_bytes(latex_bytes(table, caption))
        (folder / "fits.csv").write_bytes(csv_bytes(results.fit_table()))
    say(caption, table.to_string(index=False, max_rows=60), *results.notes()[:_MOST_LINES])
    if failures:
        say(f"{results.progress()} fits.csv lists them all.", *failures[:_MOST_LINES])
    say(f"The results are in {output.folder}. Start with summary.csv.")
