"""`coclust fetch`: download the language model ahead of its first use."""

import click

from coclust.cli.terminal import progress_bar, say
from coclust.errors import InputError


@click.command("fetch")
def command() -> None:
    """Download the language model now, so that no fit has to wait for it."""
    from coclust.features.meaning.encoder import NoModel, fetch, model_name

    say(f"Fetching the language model {model_name()}. No text of yours is sent.")
    try:
        with progress_bar() as on_step:
            fetch(on_step)
    except NoModel as error:
        raise InputError(f"{error}. Until it is here, fits go by words alone.") from error
    say("It is ready.")
