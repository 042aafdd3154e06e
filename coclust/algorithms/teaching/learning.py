"""Placing every document by a few that the user placed. docs/shaping.md explains the steps."""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from coclust.algorithms.teaching.neighbours import Neighbourhood, spread

TRUST = 0.3  # the score of a document's present theme, where an example's is 1
BACKGROUND = 0.15  # the score that a theme must beat to take a document from Other
INCOMPLETE = (0.2, 0.45)
RIDGE = 1.0
SHARPNESS = 15.0
EXAMPLE_VOICE = 3.0  # how many documents an example counts as, among its neighbours
SPREAD, SPREAD_STEPS = 0.8, 4
ROUNDS, POWER = 5, 1.3
HOLD = 2.0
STAY = 4.0
CONTRADICT = 2.0


@dataclass(frozen=True, eq=False)
class Lesson:
    """What is known of each document. Groups count from 0, and the last one is Other."""

    groups: np.ndarray  # where each document is now
    examples: np.ndarray  # documents x groups; a row sums to 1 if it is sure, and 0 if untaught
    barred: np.ndarray  # documents x groups: True where the user said no


def beliefs(neighbourhood: Neighbourhood, lesson: Lesson) -> np.ndarray:
    """Documents x groups, each row summing to 1."""
    links, examples = neighbourhood.links, lesson.examples
    sureness = examples.sum(axis=1, keepdims=True)
    scores, present = _scores(neighbourhood, lesson), _present(lesson)
    # A document is held in its group for as long as no example speaks against that.
    rivals = np.where(present > 0, -np.inf, scores).max(axis=1, keepdims=True)
    held = STAY * present * np.clip((scores - rivals) / TRUST, 0, 1) ** HOLD
    logits = SHARPNESS * scores
    for _ in range(ROUNDS + 1):
        votes = softmax(np.where(lesson.barred, -1e4, logits), axis=1)
        votes = (1 - sureness) * votes + EXAMPLE_VOICE * examples
        heard = spread(links, votes, SPREAD, SPREAD_STEPS)
        logits = POWER * np.log(heard + 1e-4) + held
    return softmax(np.where(lesson.barred, -1e4, logits), axis=1)


def _present(lesson: Lesson) -> np.ndarray:
    present = np.eye(lesson.examples.shape[1], dtype=np.float32)[lesson.groups]
    # While most documents are in Other, they are there because nothing has placed them yet.
    untaught = present[~lesson.examples.any(axis=1), -1]
    present[:, -1] *= (1 - untaught.sum() / max(len(untaught), 1)) ** 2
    return present


def _scores(neighbourhood: Neighbourhood, lesson: Lesson) -> np.ndarray:
    """The present groups, corrected by a ridge regression on what the examples add to them."""
    sureness = lesson.examples.sum(axis=1, keepdims=True)
    taught = np.flatnonzero(sureness)
    present = TRUST * _present(lesson) * (1 - sureness)
    news = lesson.examples[taught] - CONTRADICT * sureness[taught] * (
        neighbourhood.links[taught] @ present
    )
    points = neighbourhood.points[taught]
    scores = present + neighbourhood.points @ np.linalg.solve(
        precision(points, sureness[taught]), points.T @ news
    )
    unreached = np.mean(scores[:, :-1].max(axis=1) < BACKGROUND)
    scores[:, -1] += np.interp(unreached, INCOMPLETE, (0, BACKGROUND))
    return scores


def precision(points: np.ndarray, sureness: np.ndarray) -> np.ndarray:
    return points.T @ (sureness * points) + RIDGE * np.eye(points.shape[1], dtype=np.float32)
