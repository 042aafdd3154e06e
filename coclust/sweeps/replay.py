"""The command that repeats a sweep."""

import shlex
from collections.abc import Sequence

from coclust.corpus.model import Corpus
from coclust.store.replay import input_arguments, setting_arguments
from coclust.sweeps.grid import Sweep, format_values


def sweep_command(corpus: Corpus, sweep: Sweep, start: Sequence[str] = ("coclust",)) -> str:
    """Quoted for a POSIX shell. It spells a preset out, so that its values can be edited."""
    words = [*input_arguments(corpus), *setting_arguments(sweep.shared_settings())]
    for name, values in sweep.axes.items():
        words += ["--vary", f"{name.replace('_', '-')}={format_values(values)}"]
    if sweep.match_itcc:
        words.append("--match-itcc")
    return shlex.join([*start, "sweep", *words, "--seeds", str(sweep.seeds), "--out", "sweep"])
