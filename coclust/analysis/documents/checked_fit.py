"""Random draws from a theme, and what the user's verdicts on them say about the rest."""

from dataclasses import dataclass

import numpy as np

from coclust.algorithms.shares import wilson
from coclust.corpus.model import TAKING_PART
from coclust.run import Run

# Not Explore's random order: what is left at the top of a list that was weeded is no random draw.
_SEED = 2


@dataclass(frozen=True)
class CheckedFit:
    """`low` and `high` bound the share of the theme that fits: Wilson's 95% interval."""

    fit: int
    checked: int
    low: float
    high: float

    @property
    def said(self) -> str:
        return f"{self.fit} of {self.checked} checked fit ({self.low:.0%} to {self.high:.0%})"


def random_draws(run: Run, theme: int, count: int = 20) -> np.ndarray:
    """The next corpus rows to check. What the user has placed needs no check."""
    rows = run.matrix.rows[run.clustering.doc_labels == theme]
    rows = rows[np.argsort(np.random.default_rng(_SEED).random(len(run.corpus.ids))[rows])]
    return rows[~np.isin(rows, list(run.themes.placed))][:count]


def checked_fit(run: Run, theme: int) -> CheckedFit | None:
    """Of the random draws since the theme last changed much; None if there are none."""
    verdicts = [
        each.speaks
        for row, own in run.themes.by_row.items()
        for each in own
        if each.random and each.theme == theme and run.matrix.status[row] in TAKING_PART
    ]
    if not verdicts:
        return None
    fit, checked = sum(verdicts), len(verdicts)
    return CheckedFit(fit, checked, *wilson(fit / checked, checked))
