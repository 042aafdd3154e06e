"""The documents whose codes would teach most: those near a cut, and unlike the ones before."""

import numpy as np
import pandas as pd

from coclust.algorithms.classifier.ridge import CUT
from coclust.algorithms.model import OTHER
from coclust.analysis.coding.judged import judged, leaves
from coclust.analysis.coding.learner import scores_of
from coclust.analysis.coding.plotted import plot_of
from coclust.run import Run

_NEAR = 0.15  # to the cut
_LEAST_DOUBT = 0.05  # as a theme that has no example yet is sure of every no
_WEIGHED = 20  # the most doubtful documents, beyond those asked for


def questions(run: Run, count: int = 10) -> pd.DataFrame:
    """A row a question: the corpus row, its theme, and the two likeliest answers. −1 is Other."""
    plot, said, themes = plot_of(run), judged(run), leaves(run)
    scores = scores_of(run, plot.docs)[:, themes]
    doubt = np.exp(-np.square((scores - CUT) / _NEAR)).max(axis=1, initial=_LEAST_DOUBT)
    is_done = (said.placed | said.coded)[plot.docs]
    free = np.random.default_rng(0).permutation(np.flatnonzero(~is_done))
    free = free[np.argsort(-doubt[free], kind="stable")[: count + _WEIGHED]]
    compared = np.append(free, np.flatnonzero(is_done))
    others = plot.outline.points[compared]
    dots = plot.outline.points[free].dot(others)
    likeness = np.square(dots) / np.maximum(np.outer(dots.diagonal(), others.squares), 1e-9)
    known = likeness[:, len(free) :].max(axis=1, initial=0)
    asked: list[int] = []
    for _ in range(min(count, len(free))):
        worth = doubt[free] * (1 - known)
        worth[asked] = -1
        asked.append(int(worth.argmax()))
        known = np.maximum(known, likeness[:, asked[-1]])
    chosen, answers = free[asked], np.array([*themes, OTHER])
    ranked = np.column_stack([scores[chosen], np.full(len(chosen), CUT)])
    likeliest, docs = answers[np.argsort(-ranked, axis=1, kind="stable")], plot.docs[chosen]
    return pd.DataFrame(
        {
            "document": run.matrix.rows[docs],
            "theme": run.clustering.doc_labels[docs],
            "guess": likeliest[:, 0],
            "runner_up": likeliest[:, min(1, len(themes))],
        }
    )
