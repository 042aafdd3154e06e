"""The `coclust` command."""

from importlib import import_module
from typing import Any

import click

from coclust.cli.terminal import printable
from coclust.errors import InputError

COMMANDS = ("app", "run", "assign", "sweep", "recover", "fetch")


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    """Imports only the command that is asked for, and shows its InputError."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return import_module(f"coclust.cli.{name}").command if name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _BadInput(printable(str(error))) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="coclust-explorer")
def main() -> None:
    """See what is in a pile of text: find its themes and its clusters of words."""
