"""Themes as groups of small clusters, which is how their number is found.

Information alone cannot count themes, since every further cluster adds some. It also evens out
their sizes. So the search makes clusters that are too small, several times over, and these are
joined while they overlap. Taking several searches together evens out the luck of each.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csr_array, vstack

from coclust.algorithms.centres import FEWEST_DOCUMENTS
from coclust.algorithms.closeness import Likeness
from coclust.algorithms.sibcc.search import fresh_start, grown
from coclust.algorithms.sibcc.sequential import Items, compact
from coclust.algorithms.sibcc.weights import document_masses, with_masses
from coclust.algorithms.sibcc.workers import Workers
from coclust.features.expansion import centred
from coclust.features.model import Features
from coclust.features.weights import indicator

STAGE = "Finding the subjects"
MOST_FOUND = 30  # themes; more than a reader can take in
ALIKE_BY_MEANING, ALIKE_BY_WORDS = 0.32, 0.2  # the overlap above which two groups are one theme

# The small clusters of each search: so many times the square root of the number of units, counted
# up to 36, but at least so many for each theme that was asked for.
_PER_ROOT, _HIGHEST_ROOT, _PER_THEME = (0.67, 0.89, 1.11, 1.33), 36, (1.25, 1.5, 2, 3)
_MOST_CLUSTERS, _UNITS_PER_CLUSTER = 400, 4
_THOROUGH = 12_000_000  # entries x clusters; below this, a start with a surplus is quick
_SIZE_POWER = 0.125  # of a join's cost. At 0 one theme swallows the rest, and at 1 sizes are even
_CHATTER = 0.7  # of the median small cluster's tightness


@dataclass(frozen=True, eq=False)
class Subjects:
    """The small clusters of all the searches."""

    units: Features
    members: csr_array  # clusters x units

    @classmethod
    def find(cls, units: Features, count: int | None, other: bool, workers: Workers) -> "Subjects":
        """`count` is the number of themes that was asked for, if any."""
        joint = with_masses(units.joint, document_masses(units.word_joint))
        items = Items.of(joint, workers.check)
        searches = [partial(_small_clusters, items, each) for each in _sizes(len(items), count)]
        found = workers.run(STAGE, 0.7 if units.meaning is not None else 0.1, searches)
        members = vstack([indicator(labels) for labels in found], format="csr")
        if other and units.meaning is not None and len(items) >= FEWEST_DOCUMENTS:
            members = members[~_is_chatter(members, units.meaning)]
        return cls(units, members)

    @property
    def alike(self) -> float:
        return ALIKE_BY_WORDS if self.units.meaning is None else ALIKE_BY_MEANING

    def themes(self, count: int | None) -> csr_array:
        """Themes x units: in how many of a theme's small clusters each unit is."""
        likeness = Likeness(self.units, self.members)
        return indicator(joined(likeness, count, self.alike)) @ self.members

    def overlaps(self) -> dict[int, float]:
        """For each number of themes, the overlap of the two that have the most."""
        steps = joins(Likeness(self.units, self.members), self.alike)
        return {left: most for left, most, _ in steps if left > 1}


def joined(likeness: Likeness, count: int | None, alike: float = np.inf) -> np.ndarray:
    """Each cluster's group, at `count` groups, or else once no two have an overlap of `alike`."""
    return next(
        compact(homes)
        for left, most, homes in joins(likeness, np.inf if count else alike)
        if left <= (count or MOST_FOUND) and (count or most < alike)
    )


def joins(likeness: Likeness, alike: float) -> Iterator[tuple[int, float, np.ndarray]]:
    """Join the most alike pair again and again, but first those with an overlap of `alike`.

    Before each join, and at the end, gives the number of groups, the highest overlap of two, and
    each cluster's group.
    """
    sizes, homes = likeness.sizes, np.arange(len(likeness.sizes))
    costs, overlaps = np.empty((2, len(homes), len(homes)))

    def refresh(group: int) -> None:
        weights = (sizes[group] * sizes / (sizes[group] + sizes)) ** _SIZE_POWER
        is_open = (homes == np.arange(len(homes))) & (homes != group)
        cost = (1 - likeness.to(group)) * weights
        costs[group] = costs[:, group] = np.where(is_open, cost, np.inf)
        overlaps[group] = overlaps[:, group] = np.where(is_open, likeness.overlaps(group), -np.inf)

    for group in range(len(homes)):
        refresh(group)
    for left in range(len(homes), 1, -1):
        most = float(overlaps.max())
        yield left, most, homes
        offered = np.where(overlaps >= alike, costs, np.inf) if most >= alike else costs
        kept, gone = divmod(int(offered.argmin()), len(homes))
        likeness.join(kept, gone)
        homes[homes == gone] = kept
        costs[gone] = costs[:, gone] = np.inf
        overlaps[gone] = overlaps[:, gone] = -np.inf
        refresh(kept)
    yield 1, -np.inf, homes


def _sizes(units: int, count: int | None) -> list[int]:
    by_size = np.multiply(_PER_ROOT, min(np.sqrt(units), _HIGHEST_ROOT))
    wanted = np.maximum(by_size, np.multiply(_PER_THEME, count or 0))
    room = min(_MOST_CLUSTERS, units // _UNITS_PER_CLUSTER)
    return [min(max(min(round(each), room), count or 2), units) for each in wanted]


def _small_clusters(items: Items, count: int, rng: np.random.Generator) -> np.ndarray:
    start = fresh_start if len(items.rows[1]) * count < _THOROUGH else grown
    return compact(start(items, count, rng).labels)


def _is_chatter(members: csr_array, vectors: np.ndarray) -> np.ndarray:
    """Leftovers gather in clusters too, but they lie far from their centre."""
    sums = members @ centred(vectors, vectors.mean(axis=0))
    tightness = np.linalg.norm(sums, axis=1) / members.sum(axis=1)
    return tightness < _CHATTER * np.median(tightness)
