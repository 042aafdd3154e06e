"""`coclust assign`: place new documents in the clusters of a saved run."""

from functools import partial
from pathlib import Path

import click

from coclust.cli.inputs import Inputs, input_options
from coclust.cli.output import Output, exact_option, output_options
from coclust.cli.terminal import progress_bar, say
from coclust.progress import Step


@click.command("assign")
@click.argument("workspace", type=click.Path(path_type=Path))
@output_options
@exact_option
@click.option(
    "--run", "run_id", default="", metavar="ID", help="Default: your themes, or the run on show."
)
@input_options(additional=False)
def command(
    workspace: Path, inputs: Inputs, out: Path, overwrite: bool, run_id: str, exact_csv: bool
) -> None:
    """Assign the documents of INPUT to the clusters in WORKSPACE."""
    output = Output(out, "assign.json", ["documents.csv"], [workspace, *inputs.paths], overwrite)
    output.check()

    from coclust.analysis.new_documents import assign_documents, layout_like
    from coclust.cli.results import assignment_summary
    from coclust.store.archive import open_run
    from coclust.store.exports import beside_own_columns
    from coclust.store.spreadsheets import csv_bytes

    with progress_bar() as on_step:
        on_step(Step("Opening the workspace", 0.0))
        run = open_run(workspace, run_id)
        new = inputs.load(on_step, partial(layout_like, run))
        on_step(Step("Assigning", 0.5))
        assigned = assign_documents(run, new)
        record = {"run": run.id, "input": new.source.name, "fingerprint": new.fingerprint}
        with output.staging(record) as folder:
            table = beside_own_columns(run, new, assigned)
            (folder / "documents.csv").write_bytes(csv_bytes(table, exact_csv))
    say(*assignment_summary(run, new, assigned), f"The results are in {out / 'documents.csv'}.")
