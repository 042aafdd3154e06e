"""Messages and the progress bar."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from coclust.progress import OnStep, Step

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Users' text may hold escape codes, which a terminal would obey."""
    return _CONTROL_CHARACTERS.sub(" ", text)


def say(*lines: str) -> None:
    text, encoding = printable("\n".join(lines)), sys.stdout.encoding or "utf-8"
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding))


@contextmanager
def progress_bar() -> Iterator[OnStep]:
    """Lends a callback for each step. Only a terminal shows the bar."""
    from tqdm import tqdm

    layout = "{percentage:3.0f}%|{bar:30}| {elapsed} {desc}"
    with tqdm(total=1.0, bar_format=layout, leave=False, disable=None, miniters=0) as bar:

        def report(step: Step) -> None:
            if not bar.disable:
                bar.update(min(step.progress, 1.0) - bar.n)
                if bar.desc != printable(step.stage):
                    bar.set_description_str(printable(step.stage))

        yield report
