"""`coclust fetch`: download the language model ahead of its first use."""

import click

from coclust.cli.terminal import progress_bar, say
from coclust.errors import InputError


@click.command("fetch")
@click.option(
    "--multilingual",
    is_flag=True,
    help="Also the model for languages other than English, and for tone.",
)
def command(multilingual: bool) -> None:
    """Download the language model now, so that no fit has to wait for it."""
    from coclust.features.meaning.download import DEFAULTS, MULTILINGUAL_MODEL
    from coclust.features.meaning.encoder import NoModel, fetch, model_name

    for model in dict.fromkeys([model_name(), *[MULTILINGUAL_MODEL] * multilingual]):
        size = f" ({DEFAULTS[model].megabytes} MB)" if model in DEFAULTS else ""
        say(f"Fetching the language model {model}{size}. No text of yours is sent.")
        try:
            with progress_bar() as on_step:
                fetch(on_step, model)
        except NoModel as error:
            raise InputError(
                f"{error}. Until it is here, fits that need it go by words alone."
            ) from error
        say("It is ready.")
