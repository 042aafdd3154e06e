"""Every edit by its name, and what one would do before it is made."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from inspect import signature
from typing import Any

import numpy as np
import pandas as pd

from coclust.algorithms.model import Side
from coclust.errors import InputError
from coclust.run import Run
from coclust.themes.edits import (
    codebook,
    coding,
    count,
    define,
    dissolve,
    documents,
    learn,
    merge,
    names,
    split,
    tone,
    word_clusters,
    words,
)
from coclust.themes.edits.labels import with_themes


def skip_numbers(run: Run, **first_free: int) -> tuple[Run, str]:
    """Pass over the numbers that an undone edit had given out. A replay needs it."""
    return with_themes(run, first_free=first_free), "Skipped some numbers."


# Each takes a run and plain JSON arguments, and gives the new run and a line for the history.
_FUNCTIONS: tuple[Callable[..., tuple[Run, str]], ...] = (
    names.rename,
    merge.merge,
    count.merge_down,
    split.split,
    dissolve.dissolve,
    documents.move,
    documents.mention,
    documents.check,
    coding.code,
    coding.import_codes,
    documents.star,
    documents.unstar,
    tone.set_tone,
    tone.split_by_tone,
    define.add_theme,
    define.define,
    codebook.import_codebook,
    learn.learn,
    word_clusters.merge_word_clusters,
    word_clusters.split_word_cluster,
    word_clusters.dissolve_word_cluster,
    word_clusters.set_background,
    words.move_words,
    words.add_word_cluster,
    words.hide_words,
    words.show_words,
    skip_numbers,
)
EDITS = {function.__name__: function for function in _FUNCTIONS}


@dataclass(frozen=True, eq=False)
class Outcome:
    """What an edit does, or would do."""

    before: Run
    run: Run
    said: str

    @property
    def documents(self) -> np.ndarray:
        """The positions of the documents that move."""
        return self.run.matrix.rows[
            self.before.clustering.doc_labels != self.run.clustering.doc_labels
        ]

    @property
    def moves(self) -> pd.DataFrame:
        """A row for each `source` and `target` theme, the most `documents` first. −1 is Other."""
        labels = {
            "source": self.before.clustering.doc_labels,
            "target": self.run.clustering.doc_labels,
        }
        moved = pd.DataFrame(labels).query("source != target")
        counts = moved.groupby(["source", "target"]).size().rename("documents").reset_index()
        return counts.sort_values("documents", ascending=False, kind="stable", ignore_index=True)

    @property
    def made(self) -> tuple[int, ...]:
        """The numbers of the new themes."""
        return self._new("doc")

    @property
    def made_words(self) -> tuple[int, ...]:
        return self._new("word")

    def _new(self, side: Side) -> tuple[int, ...]:
        known = self.before.themes.records
        return tuple(each for each in self.run.themes.numbers(side) if (side, each) not in known)

    def __repr__(self) -> str:
        return f"<{self.said}>"


def outcome(run: Run, verb: str, arguments: Mapping[str, Any]) -> Outcome:
    """`run` must be `kept`."""
    if verb not in EDITS:
        raise InputError(f"There is no edit called {verb}. Choose from {', '.join(EDITS)}.")
    try:
        signature(EDITS[verb]).bind(run, **arguments)
    except TypeError as error:
        raise InputError(f"{verb}: {error}.") from error
    return Outcome(run, *EDITS[verb](run, **arguments))
