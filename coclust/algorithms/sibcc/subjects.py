"""Themes as groups of small clusters, which is how their number is found.

Information alone cannot count themes, since every further cluster adds some. It also evens out
their sizes. So the search makes clusters that are too small, several times over, and these are
joined while they are alike. Taking several searches together evens out the luck of each.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csr_array, vstack

from coclust.algorithms.centres import FEWEST_DOCUMENTS, Centres, centres_of
from coclust.algorithms.closeness import Space, dot_products
from coclust.algorithms.sibcc.search import fresh_start, grown
from coclust.algorithms.sibcc.sequential import Items, compact
from coclust.algorithms.sibcc.weights import document_masses, with_masses
from coclust.algorithms.sibcc.workers import Workers
from coclust.features.expansion import centred
from coclust.features.model import Features
from coclust.features.weights import indicator

STAGE = "Finding the subjects"
MOST_FOUND = 30  # themes; more than a reader can take in
ALIKE_BY_MEANING, ALIKE_BY_WORDS = 0.38, 0.2  # the cosine above which two groups are one theme

# The small clusters of each search: so many for each theme that was asked for, or else so many
# times the square root of the number of units, counted up to 36.
_PER_THEME, _PER_ROOT, _HIGHEST_ROOT = (1.5, 2, 3, 4), (0.67, 0.89, 1.11, 1.33), 36
_MOST_CLUSTERS, _UNITS_PER_CLUSTER = 400, 4
_THOROUGH = 12_000_000  # entries x clusters; below this, a start with a surplus is quick
_SIZE_POWER = 0.3  # of a join's cost. At 0 one theme swallows the rest, and at 1 sizes are even
# A typed count forces unlike groups together. Seen from the corpus's mean, the pieces of a theme
# that fills half the corpus would look unrelated, so only this share of the mean is taken off.
_CENTRING_WHEN_TYPED = 0.6
_TOP_WORDS, _VAGUE = 5, 0.5  # see `_is_chatter`


@dataclass(frozen=True, eq=False)
class Subjects:
    """The small clusters of all the searches."""

    units: Features
    members: csr_array  # clusters x units
    is_chatter: np.ndarray

    @classmethod
    def find(cls, units: Features, count: int | None, other: bool, workers: Workers) -> "Subjects":
        """`count` is the number of themes that was asked for, if any."""
        joint = with_masses(units.joint, document_masses(units.word_joint))
        items = Items.of(joint, workers.check)
        searches = [partial(_small_clusters, items, each) for each in _sizes(len(items), count)]
        found = workers.run(STAGE, 0.7 if units.meaning is not None else 0.1, searches)
        members = vstack([indicator(labels) for labels in found], format="csr")
        subjects = cls(units, members, np.zeros(members.shape[0], bool))
        if other and units.meaning is not None and len(items) >= FEWEST_DOCUMENTS:
            subjects.is_chatter[:] = _is_chatter(members, units)
            if count is None:  # a whole theme can be vague, although none of its clusters quite is
                homes = subjects.homes(None)
                vague = _is_chatter(subjects.groups(None), units)
                subjects.is_chatter[~subjects.is_chatter] = vague[homes]
        return subjects

    @property
    def alike(self) -> float:
        return ALIKE_BY_WORDS if self.units.meaning is None else ALIKE_BY_MEANING

    def homes(self, count: int | None, chatter: bool = False) -> np.ndarray:
        """The group of each small cluster that is, or is not, chatter."""
        members = self.members[self.is_chatter == chatter]
        centring = 1.0 if count is None else _CENTRING_WHEN_TYPED
        dots = dot_products(Space.of(self.units), members, centring)
        return joined(dots, members.sum(axis=1), count, self.alike)

    def groups(self, count: int | None, chatter: bool = False) -> csr_array:
        """Groups x units: in how many of a group's small clusters each unit is."""
        members = self.members[self.is_chatter == chatter]
        return indicator(self.homes(count, chatter)) @ members if members.shape[0] else members

    def likeness(self) -> dict[int, float]:
        """For each number of themes, the cosine of the two most alike."""
        members = self.members[~self.is_chatter]
        steps = joins(dot_products(Space.of(self.units), members), members.sum(axis=1), self.alike)
        return {left: closest for left, closest, _ in steps if left > 1}

    def centres(self, count: int | None) -> Centres:
        assert self.units.meaning is not None
        vectors = self.units.meaning
        themes, chatter = self.groups(count), self.groups(None, chatter=True)
        return centres_of(vectors, themes, chatter)


def joined(dots: np.ndarray, sizes: np.ndarray, count: int | None, alike: float) -> np.ndarray:
    """Each cluster's group, at `count` groups, or else once no two have a cosine of `alike`."""
    for left, closest, homes in joins(dots, sizes, -np.inf if count else alike):
        if left <= (count or 1) or (not count and left <= MOST_FOUND and closest < alike):
            return compact(homes)
    raise AssertionError("the joins end with one group")


def joins(
    dots: np.ndarray, sizes: np.ndarray, alike: float
) -> Iterator[tuple[int, float, np.ndarray]]:
    """Join the cheapest pair again and again, taking first the pairs with a cosine of `alike`.

    Before each join, and at the end, gives the number of groups, the highest cosine between two,
    and each cluster's group.
    """
    dots, sizes, homes = dots.astype(float), sizes.astype(float), np.arange(len(sizes))
    costs, cosines = np.empty_like(dots), np.empty_like(dots)

    def refresh(group: int) -> None:
        lengths = np.sqrt(np.maximum(dots.diagonal(), 1e-12))
        near = dots[group] / (lengths[group] * lengths)
        cost = (1 - near) * (sizes[group] * sizes / (sizes[group] + sizes)) ** _SIZE_POWER
        is_open = (homes == np.arange(len(homes))) & (homes != group)
        costs[group] = costs[:, group] = np.where(is_open, cost, np.inf)
        cosines[group] = cosines[:, group] = np.where(is_open, near, -np.inf)

    for group in range(len(sizes)):
        refresh(group)
    for left in range(len(sizes), 1, -1):
        closest = float(cosines.max())
        yield left, closest, homes
        offered = np.where(cosines >= alike, costs, np.inf) if closest >= alike > -1 else costs
        kept, gone = divmod(int(offered.argmin()), len(sizes))
        dots[kept] += dots[gone]
        dots[:, kept] += dots[:, gone]
        sizes[kept] += sizes[gone]
        homes[homes == gone] = kept
        costs[gone] = costs[:, gone] = np.inf
        cosines[gone] = cosines[:, gone] = -np.inf
        refresh(kept)
    yield 1, -np.inf, homes


def _sizes(units: int, count: int | None) -> list[int]:
    root = min(np.sqrt(units), _HIGHEST_ROOT)
    wanted = np.multiply(_PER_THEME, max(count, 4)) if count else np.multiply(_PER_ROOT, root)
    room = min(_MOST_CLUSTERS, units // _UNITS_PER_CLUSTER)
    return [min(max(min(round(each), room), count or 2), units) for each in wanted]


def _small_clusters(items: Items, count: int, rng: np.random.Generator) -> np.ndarray:
    start = fresh_start if len(items.rows[1]) * count < _THOROUGH else grown
    return compact(start(items, count, rng).labels)


def _is_chatter(members: csr_array, units: Features) -> np.ndarray:
    """Leftovers gather in clusters too. No words explain those, and their meanings differ.

    A cluster is chatter if its top words mark under half as many of its members as the median
    cluster's do, and its members are further apart than that one's.
    """
    assert units.meaning is not None
    uses, sizes = units.word_joint.sign(), members.sum(axis=1)
    surplus = (members @ uses).toarray() / sizes[:, None] - uses.mean(axis=0)
    marked = np.sort(surplus, axis=1)[:, -_TOP_WORDS:].sum(axis=1)
    sums = members @ centred(units.meaning, units.meaning.mean(axis=0))
    closeness = np.linalg.norm(sums, axis=1) / sizes
    return (marked < _VAGUE * np.median(marked)) & (closeness < np.median(closeness))
