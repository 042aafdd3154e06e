"""Two ways to carry a solution from one α to the next: ours, and the paper's.

Each shows, as `docs` and `words`, only the clusters that are distinct so far.
"""

from collections.abc import Callable

import numpy as np

from coclust.algorithms.ibcc.soft import TOLERANCE, Axis, SoftPartition, partition, settle, unsplit
from coclust.algorithms.ibcc.split_merge import critical_alpha, merged, numbered_like, resplit

MOST_SWEEPS = 4  # at one α; the next α carries on from there
# Once a side has all its clusters, it is split and merged at every nth hundredth, with this many
# sweeps after each. Word trials are dear, so they are cut back when nonzeros x clusters is large.
DOC_TRIALS = {"every": 2, "sweeps": 4}
WORD_TRIALS = {"every": 4, "sweeps": 4}
LARGE_WORD_TRIALS = {"every": 8, "sweeps": 2}
LARGE = 3_000_000
PUBLISHED_MOST_SWEEPS = 2000  # only a safeguard: the paper runs until it converges
# The noise of a perturbation dies away first, and hides a faint split that is growing under it.
# Far below this, though, the faint splits of a few odd documents use up all the clusters.
PUBLISHED_TOLERANCE = 5e-4
PERTURBATION = 0.02


class Resplitting:
    """Start from one cluster a side, and split and merge whenever that lowers the objective."""

    def __init__(
        self, axes: tuple[Axis, Axis], asked: tuple[int, int], rng: np.random.Generator
    ) -> None:
        self.docs, self.words = map(unsplit, axes)
        self._asked, self._rng = asked, rng
        large = len(axes[1].matrix.values) * asked[1] > LARGE
        self._word_trials = LARGE_WORD_TRIALS if large else WORD_TRIALS
        # The estimate errs late, and below 0.5 no data at all can split.
        self.flat_until = max(0.5, critical_alpha(self.docs, rng) - 0.02)

    def advance(self, alpha: float, on_frame: bool, report: Callable[[], None]) -> int:
        """Move to `alpha`, and return the number of sweeps that it took to rest there."""

        def regrouped(
            side: SoftPartition, other: SoftPartition, most: int, every: int, sweeps: int
        ) -> SoftPartition:
            due = side.count < most or round(alpha * 100) % every == 0
            while due and most > 1:
                before = side.count
                side = resplit(side, other, alpha, most, self._rng, report, sweeps)
                # Late in the run there is no time left to double just once a frame.
                due = alpha > 0.9 and before < side.count < most
            return side

        if on_frame:
            self.docs = regrouped(self.docs, self.words, self._asked[0], **DOC_TRIALS)
            self.words = regrouped(self.words, self.docs, self._asked[1], **self._word_trials)
        self.docs, self.words, sweeps = settle(self.docs, self.words, alpha, MOST_SWEEPS, report)
        return sweeps


class Perturbing:
    """Start with every cluster uniform, and perturb them at each α until they drift apart."""

    flat_until = 0.5

    def __init__(
        self, axes: tuple[Axis, Axis], asked: tuple[int, int], rng: np.random.Generator
    ) -> None:
        self.docs, self.words = map(unsplit, axes)
        self._all = [
            partition(axis, np.full((len(axis.masses), count), 1 / count))
            for axis, count in zip(axes, asked, strict=True)
        ]
        self._rng = rng

    def advance(self, alpha: float, on_frame: bool, report: Callable[[], None]) -> int:
        docs, words = map(self._perturbed, self._all)
        splitting = self.docs.count < docs.count
        tolerance = PUBLISHED_TOLERANCE if splitting else TOLERANCE
        docs, words, sweeps = settle(docs, words, alpha, PUBLISHED_MOST_SWEEPS, report, tolerance)
        self._all = [docs, words]
        self.docs = numbered_like(merged(docs, words, alpha, docs.count, report), self.docs)
        self.words = numbered_like(merged(words, docs, alpha, words.count, report), self.words)
        return sweeps

    def _perturbed(self, side: SoftPartition) -> SoftPartition:
        noise = self._rng.random(side.memberships.shape, np.float32) - 0.5
        shares = side.memberships * (1 + 2 * PERTURBATION * noise)
        return partition(side.axis, shares / shares.sum(axis=1, keepdims=True))
