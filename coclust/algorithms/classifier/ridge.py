"""What the user's verdicts add to a first guess: a kernel ridge regression for each theme.

A document's score is the guess, times the trust that the verdicts leave in it, plus a correction
from the judged documents that are like it. With no verdict, the score is the guess.
"""

from dataclasses import dataclass

import numpy as np

from coclust.algorithms.classifier.points import Directions, Points

CUT = 0.35  # a higher score is a yes. A ridge shrinks its scores, so it lies under a half
NOISE = 0.8  # of one verdict, against about 1.3 for a point's dot product with itself
DOUBT = 0.3  # the variance of the trust in a guess, which starts at 1


@dataclass(frozen=True, eq=False)
class Ridge:
    directions: Directions
    offsets: np.ndarray
    trust: np.ndarray
    left_out: np.ndarray  # each judged document's scores, had it not been judged

    @classmethod
    def fit(
        cls, points: Points, guesses: np.ndarray, answers: np.ndarray, weights: np.ndarray
    ) -> "Ridge":
        """`guesses` and `answers` are documents x themes. An answer that was not given is NaN.

        Only a document of weight 1 was coded in full, and bears on offsets and trust.
        """
        full = (weights == 1).astype(float)
        kernel = points.dot(points) + np.outer(full, full) + np.diag(NOISE / weights)
        duals, shifts = np.zeros(answers.shape), np.zeros(answers.shape[1])
        left_out = np.zeros(answers.shape)
        groups: dict[bytes, list[int]] = {}  # themes with the same judged documents share the work
        for theme, column in enumerate(answers.T):
            groups.setdefault(np.isnan(column).tobytes(), []).append(theme)
        for themes in groups.values():
            docs = np.flatnonzero(~np.isnan(answers[:, themes[0]]))
            cells, inverse = (
                np.ix_(docs, np.array(themes)),
                np.linalg.inv(kernel[np.ix_(docs, docs)]),
            )
            # A theme's own guesses are one more feature of its kernel: Sherman and Morrison.
            tested = guesses[cells] * full[docs, None]
            plain, pulled = inverse @ (answers - guesses)[cells], inverse @ tested
            gain = DOUBT / (1 + DOUBT * (tested * pulled).sum(axis=0))
            shifts[themes] = gain * (tested * plain).sum(axis=0)
            duals[cells] = plain - shifts[themes] * pulled
            diagonal = inverse.diagonal()[:, None] - gain * pulled**2
            left_out[cells] = answers[cells] - duals[cells] / diagonal
        fitted = cls(points.sums(duals), full @ duals, 1 + shifts, left_out)
        np.copyto(left_out, fitted.scores(points, guesses), where=np.isnan(answers))
        return fitted

    def scores(self, points: Points, guesses: np.ndarray) -> np.ndarray:
        return self.trust * guesses + self.offsets + self.directions.along(points)
