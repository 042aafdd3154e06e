"""Which documents the machine says speak of each theme. The user's verdicts lie over this.

Until the user codes or learns, nothing is stored, and mentions follow from the themes' centres.
From then on they are held still here, so that a sample can judge them and Learn can start from
them. A coded document is listed as it was before it was coded.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

import numpy as np

from coclust.algorithms.model import OTHER

Lists = Mapping[int, np.ndarray]  # for each theme, the ids of some documents


def no_ids() -> np.ndarray:
    return np.zeros(0, np.int64)


@dataclass(frozen=True, eq=False)
class Suggested:
    documents: np.ndarray = field(default_factory=no_ids)  # all that it has an answer for
    drafted: Lists = field(default_factory=dict)  # before any Learn
    learnt: Lists = field(default_factory=dict)  # by the last Learn, for the themes that it changed

    @property
    def shown(self) -> Lists:
        return {**self.drafted, **self.learnt}

    def written(self, ids: np.ndarray, drafted: Lists, learnt: Lists) -> "Suggested":
        """With new lists for some themes. Documents that are not among `ids` stay as they are."""

        def over(held: Lists, new: Lists) -> Lists:
            return {
                theme: np.union1d(np.setdiff1d(held.get(theme, no_ids()), ids), chosen)
                for theme, chosen in new.items()
            }

        return Suggested(
            np.union1d(self.documents, ids),
            {**self.drafted, **over(self.drafted, drafted)},
            {**self.learnt, **over(self.shown, learnt)},
        )

    def without(self, themes: Collection[int]) -> "Suggested":
        drafted, learnt = (
            {theme: ids for theme, ids in each.items() if theme not in themes}
            for each in (self.drafted, self.learnt)
        )
        return Suggested(self.documents, drafted, learnt)

    def inherited(self, heirs: Mapping[int, int]) -> "Suggested":
        """After some themes went into their `heirs`, or were given up for OTHER."""
        drafted, learnt, shown = dict(self.drafted), dict(self.learnt), dict(self.shown)
        for theme, heir in heirs.items():
            if heir != OTHER and theme in drafted:
                drafted[heir] = np.union1d(drafted.get(heir, no_ids()), drafted[theme])
                shown[heir] = np.union1d(shown.get(heir, no_ids()), shown[theme])
                if theme in learnt or heir in learnt:
                    learnt[heir] = shown[heir]
        return Suggested(self.documents, drafted, learnt).without(heirs)

    def mapped(self, change: Callable[[np.ndarray], np.ndarray]) -> "Suggested":
        """With every list of ids changed."""
        drafted, learnt = (
            {theme: change(ids) for theme, ids in each.items()}
            for each in (self.drafted, self.learnt)
        )
        return Suggested(change(self.documents), drafted, learnt)
