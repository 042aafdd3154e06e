"""What an edit would do, before it does."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from coclust.analysis.moves import moves
from coclust.errors import InputError
from coclust.run import Run
from coclust.study.edits.registry import EDITS, ids_ever_used
from coclust.workspace.parts import json_bytes, parse_json


@dataclass(frozen=True, eq=False)
class Preview:
    run: Run  # as it would be
    said: str
    moves: pd.DataFrame  # source, target, documents
    documents: np.ndarray  # the corpus rows that would move
    made: tuple[int, ...]  # the ids of the new themes

    def __repr__(self) -> str:
        return f"<Preview: {self.said}>"


def preview(run: Run, verb: str, /, **arguments: Any) -> Preview:
    if verb not in EDITS:
        raise InputError(f"There is no edit called {verb}. Choose from {', '.join(EDITS)}.")
    after, said = EDITS[verb](run, **parse_json(json_bytes(arguments)))
    moved = run.matrix.rows[run.clustering.doc_labels != after.clustering.doc_labels]
    made = sorted(ids_ever_used(after, "doc") - ids_ever_used(run, "doc"))
    return Preview(after, said, moves(run, after), moved, tuple(made))
