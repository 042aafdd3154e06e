"""IRaMuTeQ's and Alceste's corpora: each text follows a line of starred variables."""

import re
from dataclasses import replace

from coclust.corpus.model import ReadOptions, Source
from coclust.corpus.read.header import records_source
from coclust.corpus.read.unpacking import File
from coclust.progress import OnStep

IRAMUTEQ = re.compile(r"(?m)^(?:\*{4}|\d{4,})[ \t]+(\*\w.*)$")

_THEME_LINE = re.compile(r"(?m)^-\*\w+[ \t]*$")


def read_iramuteq(file: File, options: ReadOptions, on_step: OnStep) -> Source:
    _, *parts = IRAMUTEQ.split(file.text(options.encoding))
    records = (
        _variables(stars) | {"text": _THEME_LINE.sub("", text).strip()}
        for stars, text in zip(parts[::2], parts[1::2], strict=True)
    )
    source = records_source(file.name, records, options, ("text",))
    return replace(source, used=ReadOptions(encoding=file.encoding(options.encoding)))


def _variables(stars: str) -> dict[str, str]:
    """`*age_20` is the value 20 of age. A star without a value only marks its text."""
    pairs = (star.partition("_") for star in re.findall(r"\*([^\s*]+)", stars))
    return {"*text" if name == "text" else name: value or "yes" for name, _, value in pairs}
