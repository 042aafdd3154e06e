"""`coclust recover`: reach the dashboard's workspaces without the browser that made them."""

from pathlib import Path

import click

from coclust.cli.terminal import printable, say
from coclust.errors import InputError
from coclust.messages import counted, listed
from coclust.paths import workspaces_folder


@click.command("recover")
@click.option(
    "--out", required=True, metavar="DIR", type=click.Path(path_type=Path), help="A new folder."
)
def command(out: Path) -> None:
    """Save the dashboard's workspaces as files that it can open.

    For when a browser has lost the cookie that led to its workspace.
    """
    folders = sorted(each.parent for each in workspaces_folder().glob("*/workspace.sqlite"))
    if not folders:
        raise InputError(f"There is no workspace in {workspaces_folder()}.")
    try:
        out.mkdir(mode=0o700, parents=True)  # as private as the workspaces
    except OSError as error:
        raise InputError(f"{out} cannot be made: {error.strerror}. Name a new folder.") from error
    found, problems = [], []
    for folder in folders:
        try:
            found.append(_save(folder, out / f"{folder.name}.coclust"))
        except (InputError, OSError) as error:  # one must not hold back the others
            problems.append(f"{folder} was not saved. {error}")
    if found:
        say(*(said for _, said in sorted(found, reverse=True)))
        say("Open yours on the dashboard's Export page, under Workspace.")
    if problems:
        raise click.ClickException(printable("\n".join(problems)))


def _save(folder: Path, file: Path) -> tuple[str, str]:
    """The time of the workspace's latest work, and lines by which its owner will know it."""
    from coclust.study.opening import records
    from coclust.workspace.workspace import Workspace

    workspace = Workspace(folder)
    file.write_bytes(workspace.to_bytes())
    studies = records(workspace.index()).values()
    questions = [each for study in studies for each in study.questions.values()]
    runs = [run for each in questions for run in each.runs]
    sets = [own for each in questions for own in (each.work.themes, *each.work.earlier) if own]
    latest = max([*(run.created for run in runs), *(each.changed for each in sets)], default="")
    facts = (
        ", ".join(study.data.title for study in studies),
        counted(len(runs), "run"),
        listed([name for each in sets for name in each.names], 5),
        latest[:10],
    )
    return latest, f"{file}\n    {' · '.join(filter(None, facts))}"
