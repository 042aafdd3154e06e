"""Which documents' answers would teach most."""

import numpy as np

from coclust.algorithms.learning.beliefs import RIDGE, Guidance, precision
from coclust.algorithms.learning.neighbours import Neighbourhood

LEAST_DOUBT = 0.1  # as a theme can be sure of itself, and wrong
_WEIGHED = 500  # documents: a random sample, and as many of the most doubtful


def most_telling(
    neighbourhood: Neighbourhood,
    guidance: Guidance,
    beliefs: np.ndarray,
    free: np.ndarray,
    count: int,
) -> list[int]:
    """Doubtful documents among `free` that have many doubtful ones like them, and no example.

    Each is chosen as if the earlier ones were answered, so that they ask different things.
    """
    doubt = 1 - beliefs[:, :-1].max(axis=1, initial=0) + LEAST_DOUBT
    sample = np.random.default_rng(0).permutation(free)[:_WEIGHED]
    asked = np.union1d(sample, free[np.argsort(-doubt[free], kind="stable")[:_WEIGHED]])
    points = neighbourhood.points[asked]
    # The regression's posterior covariance: how far one answer would move another's score.
    covariance = (
        points @ (RIDGE * np.linalg.inv(precision(neighbourhood.points, guidance))) @ points.T
    )
    sampled = np.searchsorted(asked, sample)
    chosen: list[int] = []
    for _ in range(min(count, len(asked))):
        variance = covariance.diagonal() + RIDGE
        reach = doubt[sample] @ np.square(np.maximum(covariance[sampled], 0))
        worth = np.sqrt(doubt[asked]) * reach / variance
        worth[chosen] = -1
        chosen.append(best := int(worth.argmax()))
        covariance -= np.outer(covariance[best], covariance[best] / variance[best])
    return asked[chosen].tolist()
