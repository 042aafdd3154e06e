"""The random sample: the documents in one fixed random order, as far as they have been coded.

Nothing marks a document as drawn. So undo, filters and joined copies cannot spoil the sample, a
document that was coded for another reason counts when its turn comes, and the documents of a new
wave fall into the same order.
"""

import numpy as np
import pandas as pd

from coclust.analysis.base import base_of
from coclust.analysis.coding.judged import ids_of, judged, leaves
from coclust.corpus.model import NO_TEXT
from coclust.run import Run

_GAPS = 0.02  # the share that may be missing, so that a few added rows do not void a sample


def in_random_order(run: Run) -> np.ndarray:
    """The documents of the base."""
    order = np.argsort(pd.util.hash_array(ids_of(run)), kind="stable")
    return order[base_of(run).weights[order] > 0]


def random_sample(run: Run) -> np.ndarray:
    """The coded documents that speak for the base, in random order."""
    said = judged(run)
    if not said.coded.any():
        return np.zeros(0, int)
    order = in_random_order(run)
    coded, turns = said.coded[order], np.arange(1, len(order) + 1)
    end = turns[coded & (np.cumsum(~coded) <= _GAPS * turns)].max(initial=0)
    return order[coded & (turns <= end) | np.isin(order, own_sample(run))]


def own_sample(run: Run) -> np.ndarray:
    """What the user drew at random. It speaks only for a base that it could have come from."""
    if not (declared := judged(run).declared).any():
        return np.zeros(0, int)
    order = in_random_order(run)
    strangers = np.count_nonzero(~np.isin(ids_of(run)[order], run.themes.frame))
    return order[declared[order] & (strangers <= _GAPS * len(order))]


def next_at_random(run: Run, count: int) -> np.ndarray:
    """Corpus rows, as are those below."""
    order = in_random_order(run)
    return run.matrix.rows[order[~judged(run).coded[order]][:count]]


def to_look_at_again(run: Run) -> np.ndarray:
    """What was coded before some theme was added or split. The random sample comes first."""
    said, order = judged(run), in_random_order(run)
    order = order[np.argsort(~np.isin(order, random_sample(run)), kind="stable")]
    is_open = said.coded & ~(said.yes | said.no)[:, leaves(run)].all(axis=1)
    return run.matrix.rows[order[is_open[order]]]


def left_out(run: Run) -> np.ndarray:
    """The uncoded rows whose text was taken for no answer, or has no word that counts."""
    corpus, status = run.corpus, run.matrix.status
    if (texts := corpus.texts) is None:
        return np.zeros(0, int)
    rows = np.setdiff1d(np.arange(len(texts)), np.append(run.matrix.rows, run.themes.coded))
    kept = [row for row in rows.tolist() if status[row] not in (NO_TEXT, corpus.left_out[row])]
    return np.array(sorted(kept, key=lambda row: -len(texts[row])), int)
