"""Placing every document by a few that the user placed. See docs/shaping.md."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import softmax

from coclust.algorithms.learning.neighbours import Neighbourhood, spread

# The first scores, on a scale where an example's own theme has 1.
RIDGE = 1.0
TRUST = 0.3  # in a document's present theme
VOUCHED = 2.5  # times as much, if the user has named it and given it no example
STANDING = 2.0  # how many examples an untaught theme counts as, when nearly all are untaught
SURPRISE = 0.6  # how far an example counts against the theme that its neighbours are in
REACHED, REACHED_BOUNDS = 0.42, (0.03, 0.25)  # of the score that an example gets from the others
INCOMPLETE = (0.07, 0.2)  # between these shares of unreached documents, they come to stay in Other
LENIENT = -0.1  # Other's score when they reach all
SHARPNESS = 8.0
# The rounds of voting, and the weights of what decides a document's next vote.
ROUNDS = 9
EXAMPLE_VOICE = 5.0  # how many documents an example counts as
SPREAD, SPREAD_STEPS = 0.8, 4
BY_NEIGHBOURS, BY_CENTROID, BY_SIZE, BY_HABIT = 1.3, 1.5, 0.2, 4.0
_TAUGHT = 0.25  # the least sureness of an example, as against a hint
_FAINT = 0.2  # the most of a hint
_NEVER = -1e4


@dataclass(frozen=True, eq=False)
class Guidance:
    """What is known of each document. Groups count from 0, and the last one is Other."""

    groups: np.ndarray  # where each document is now
    examples: np.ndarray  # documents x groups; a row sums to 1 if it is sure, and 0 if untaught
    barred: np.ndarray  # documents x groups: True where the user said no
    vouched: np.ndarray  # for each group: whether the user has approved of it as it is

    @property
    def sureness(self) -> np.ndarray:
        return self.examples.sum(axis=1, keepdims=True)

    def among(self, docs: np.ndarray) -> "Guidance":
        return Guidance(self.groups[docs], self.examples[docs], self.barred[docs], self.vouched)


def beliefs(neighbourhood: Neighbourhood, guidance: Guidance) -> np.ndarray:
    """Documents x groups, each row summing to 1."""
    guidance = _with_untaught_themes(guidance)
    present = _present(guidance)
    scores = _first_scores(neighbourhood, guidance, present)
    # A document is held in its group for as long as no example speaks against that.
    rivals = np.where(present > 0, _NEVER, scores).max(axis=1, keepdims=True)
    habit = present * np.clip((scores - rivals) / TRUST, 0, 1) ** 2
    unsure, voiced = 1 - guidance.sureness, EXAMPLE_VOICE * guidance.examples
    logits = SHARPNESS * scores
    for _ in range(ROUNDS):
        votes = unsure * softmax(np.where(guidance.barred, _NEVER, logits), axis=1) + voiced
        logits = (
            BY_NEIGHBOURS * np.log(spread(neighbourhood.links, votes, SPREAD, SPREAD_STEPS) + 1e-4)
            + BY_CENTROID * centroid_cosines(neighbourhood.own, votes)
            + BY_SIZE * np.log(votes.sum(axis=0) + 1e-4)
            + BY_HABIT * habit
        )
    return softmax(np.where(guidance.barred, _NEVER, logits), axis=1)


def centroid_cosines(own: np.ndarray, votes: np.ndarray) -> np.ndarray:
    """Each unit row's cosine to each group's weighted sum of the other rows."""
    sums = own.T @ votes
    products = own @ sums
    squares = np.square(sums).sum(axis=0) - 2 * votes * products + np.square(votes)
    return (products - votes) / np.sqrt(np.maximum(squares, 1e-2))


def precision(points: np.ndarray, guidance: Guidance) -> np.ndarray:
    """The matrix of the ridge regression's normal equations."""
    taught = np.flatnonzero(guidance.sureness)
    points = points[taught]
    ridge = RIDGE * np.eye(points.shape[1], dtype=np.float32)
    return points.T @ (guidance.sureness[taught] * points) + ridge


def _with_untaught_themes(guidance: Guidance) -> Guidance:
    """Examples of one theme alone do not say where it ends, and it would swallow its neighbours.

    So the members of the other themes stand in, faintly, for the examples that those lack.
    """
    count, taught = guidance.examples.shape[1], guidance.examples.max(axis=0) >= _TAUGHT
    sizes = np.bincount(guidance.groups, minlength=count)
    sizes[-1] = 0  # Other has nothing in common
    untaught = ~taught & (sizes > 0)
    if not taught.any() or not untaught.any():
        return guidance
    shares = np.minimum(STANDING / np.maximum(sizes, 1), _FAINT) * untaught
    shares *= (untaught.sum() / np.count_nonzero(sizes)) ** 2
    standing = np.eye(count, dtype=np.float32)[guidance.groups] * shares.astype(np.float32)
    return replace(
        guidance, examples=np.maximum(guidance.examples, standing * (guidance.sureness < _TAUGHT))
    )


def _waiting(guidance: Guidance) -> float:
    """The share of the untaught documents that are in Other."""
    untaught = guidance.groups[guidance.sureness[:, 0] < _TAUGHT]
    return float(np.mean(untaught == guidance.examples.shape[1] - 1)) if len(untaught) else 0.0


def _present(guidance: Guidance) -> np.ndarray:
    present = np.eye(guidance.examples.shape[1], dtype=np.float32)[guidance.groups]
    # While most documents are in Other, they are there because nothing has placed them yet.
    present[:, -1] *= (1 - _waiting(guidance)) ** 2
    return present * (guidance.sureness < _TAUGHT)


def _first_scores(
    neighbourhood: Neighbourhood, guidance: Guidance, present: np.ndarray
) -> np.ndarray:
    """The present groups, corrected by a ridge regression on what the examples add to them."""
    taught = np.flatnonzero(guidance.sureness)
    examples, sureness = guidance.examples[taught], guidance.sureness[taught]
    points, inverse = neighbourhood.points, np.linalg.inv(precision(neighbourhood.points, guidance))
    gained = points @ (inverse @ (points[taught].T @ examples))
    around = sureness * (neighbourhood.links[taught] @ present)
    # Only a placed document speaks against a theme that the user vouches for; a word does not.
    around[:, guidance.vouched] *= VOUCHED * (sureness == 1)
    # Clipped, as what speaks against a theme here must not speak for it at the opposite end.
    lost = SURPRISE * np.maximum(points @ (inverse @ (points[taught].T @ around)), 0)
    trust = np.where(guidance.vouched, VOUCHED * TRUST, TRUST).astype(np.float32)
    scores = trust * present + gained - lost
    if not len(taught):
        return scores

    # The corpus's centre lies inside its largest theme, whose parts so seem each other's
    # opposites. The examples' centre is fairer, but only if the list of themes is complete.
    centred = points - np.average(points[taught], axis=0, weights=sureness[:, 0])
    fair = centred @ np.linalg.solve(precision(centred, guidance), centred[taught].T @ examples)
    bar, waiting = _bar(points, guidance, inverse), _waiting(guidance)
    unreached = np.mean(np.maximum(scores, fair)[:, :-1].max(axis=1, initial=0) < bar)
    complete = float(np.interp(unreached, INCOMPLETE, (1, 0)))
    scores[:, -1] += (complete * LENIENT + (1 - complete) * waiting * bar) * (1 - present[:, -1])
    share = complete * waiting * float((sureness == 1).sum() / sureness.sum())
    return scores + share * (fair + examples.sum(axis=0) / sureness.sum() - gained)


def _bar(points: np.ndarray, guidance: Guidance, inverse: np.ndarray) -> float:
    """The score at which a theme reaches a document. Examples of vague texts reach less far."""
    examples = guidance.examples[:, :-1] * (guidance.examples[:, :-1] >= _TAUGHT)
    docs, themes = np.nonzero(examples * (np.count_nonzero(examples, axis=0) > 1))
    if not len(docs):
        return float(np.mean(REACHED_BOUNDS))
    points = points[docs]
    pulls = points @ inverse
    leverage = (pulls * points).sum(axis=1) * examples[docs, themes]
    fitted = (pulls * (points.T @ examples[docs]).T[themes]).sum(axis=1)
    left_out = (fitted - leverage) / (1 - leverage)
    return float(np.clip(REACHED * np.median(left_out), *REACHED_BOUNDS))
