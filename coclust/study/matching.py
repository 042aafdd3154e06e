"""Finding the user's themes again among the clusters of another fit."""

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from coclust.algorithms.model import Side
from coclust.messages import listed
from coclust.run import Run
from coclust.study.carrying import matched_rows
from coclust.study.edits.naming import rename
from coclust.study.history import logged

_LEAST_OVERLAP = 0.3  # twice the shared members over both sizes; below it a name would mislead


def with_matched_names(old: Run, new: Run) -> tuple[Run, str]:
    """`new` with the names and notes of `old`, one to one, and a line on those without a match."""
    heirs = {side: _heirs(old, new, side) for side in ("doc", "word")}
    unmatched = []
    for (side, cluster), written in old.annotations.items():
        if (side, cluster) in old.themes.retired:
            continue
        if cluster not in heirs[side]:
            unmatched.append(written.name or written.note)
            continue
        arguments = {"theme": heirs[side][cluster], "side": side, **vars(written)}
        named, said = rename(new, **arguments)
        new = logged(new, named, "rename", arguments, said)
    if unmatched := list(filter(None, unmatched)):
        return new, f"No new cluster is like {listed(unmatched)}; the earlier themes keep them."
    return new, "Every name found its match."


def _heirs(old: Run, new: Run, side: Side) -> dict[int, int]:
    before, after = old.clustering.labels(side), new.clustering.labels(side)
    if before is None or after is None:
        return {}
    if side == "doc":
        rows = matched_rows(old.corpus, new.corpus)[old.matrix.rows]
        places, weights = pd.Index(new.matrix.rows).get_indexer(rows), np.ones(len(after))
    else:
        places = np.array([new.matrix.column_of_term.get(term, -1) for term in old.matrix.terms])
        weights = new.matrix.counts.sum(axis=0)  # rare words are not what a cluster was named for
    found = places >= 0
    shared = np.zeros((before.max() + 2, after.max() + 2))
    np.add.at(shared, (before[found], after[places[found]]), weights[places[found]])
    sizes = shared.sum(axis=1, keepdims=True) + shared.sum(axis=0)
    overlap = (2 * shared / np.maximum(sizes, 1e-9))[:-1, :-1]  # less Other, or the loose words
    pairs = zip(*linear_sum_assignment(overlap, maximize=True), strict=True)
    return {int(a): int(b) for a, b in pairs if overlap[a, b] >= _LEAST_OVERLAP}
