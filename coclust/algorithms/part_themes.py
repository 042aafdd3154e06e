"""The themes of sentences and clauses."""

import numpy as np

from coclust.algorithms.closeness import Space
from coclust.algorithms.model import OTHER
from coclust.algorithms.strays import fitting

_ROUNDS = 3
_STRICTNESS = 1.5  # a passing remark must fit better than a whole answer need


def nearness(texts: Space, sums: Space) -> np.ndarray:
    """Texts x themes: the cosine with each theme's centre."""
    return texts.dot(sums) / np.sqrt(np.maximum(sums.dot(sums).diagonal(), 1e-9))


def part_themes(parts: Space, sums: Space, sizes: np.ndarray, least_fit: float) -> np.ndarray:
    """Each part's nearest theme among those that it fits, or OTHER."""
    if parts.meaning is None:
        sums = Space(sums.words)
    near, fits = nearness(parts, sums), parts.dot(sums) / np.maximum(sizes, 1)
    return fitting(np.where(near > 0, near, -np.inf), fits, _STRICTNESS * least_fit)


def themes_alone(
    docs: Space, labels: np.ndarray, parts: Space, part_docs: np.ndarray, least_fit: float
) -> tuple[Space, np.ndarray]:
    """Each theme's sum and size, without what its members say about other themes."""
    sizes = np.bincount(labels[labels >= 0])
    sums = docs.sums(labels, len(sizes))
    whole = labels.copy()
    whole[part_docs] = OTHER
    for _ in range(_ROUNDS):
        found = part_themes(parts, sums, sizes, least_fit)
        found[labels[part_docs] == OTHER] = OTHER
        # A theme that no part and no whole answer speaks for keeps its members as they are.
        kept = np.where(np.isin(labels, np.union1d(found, whole)), whole, labels)
        sums = docs.sums(kept, len(sizes)) + parts.sums(found, len(sizes))
        both = np.concatenate([kept, found])
        sizes = np.bincount(both[both >= 0], minlength=len(sizes))
    return sums, sizes
