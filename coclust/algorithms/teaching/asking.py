"""Which documents' answers would teach most."""

import numpy as np

from coclust.algorithms.teaching.learning import RIDGE, Lesson, precision
from coclust.algorithms.teaching.neighbours import Neighbourhood

_WEIGHED = 1000  # documents: a random sample, and as many of the most doubtful
LEAST_DOUBT = 0.1
OWN_POWER = 0.5
COV_POWER = 2


def most_telling(
    neighbourhood: Neighbourhood, lesson: Lesson, beliefs: np.ndarray, free: np.ndarray, count: int
) -> list[int]:
    """Doubtful documents among `free` that have many doubtful ones like them, and no example.

    Each is chosen as if the earlier ones were answered, so that they ask different things.
    """
    doubt = 1 - beliefs[:, :-1].max(axis=1, initial=0) + LEAST_DOUBT
    sample = np.random.default_rng(0).permutation(free)[:_WEIGHED]
    asked = np.union1d(sample, free[np.argsort(-doubt[free], kind="stable")[:_WEIGHED]])
    sureness = lesson.examples.sum(axis=1, keepdims=True)
    points, taught = neighbourhood.points, np.flatnonzero(sureness)
    # The regression's posterior covariance: how far one answer would move another's score.
    left = points[asked] @ (RIDGE * np.linalg.inv(precision(points[taught], sureness[taught])))
    chosen: list[int] = []
    for _ in range(min(count, len(asked))):
        spread = (left * points[asked]).sum(axis=1) + RIDGE
        reach = np.maximum(left @ points[sample].T, 0) ** COV_POWER @ doubt[sample]
        worth = doubt[asked] ** OWN_POWER * reach / spread
        worth[chosen] = -1
        chosen.append(best := int(worth.argmax()))
        left = left - np.outer(left @ points[asked[best]], left[best]) / spread[best]
    return asked[chosen].tolist()
