"""A share from a classifier, corrected by a random sample: the survey difference estimator.

The classifier's mean over all documents is biased. The sample's mean error says by how much, and
varies less than the sample's own share does. See docs/learn.md.
"""

from dataclasses import dataclass

import numpy as np

Z = 1.959964  # for 95%


@dataclass(frozen=True)
class Share:
    share: float
    low: float
    high: float


def corrected_share(
    predicted: np.ndarray, weights: np.ndarray, sample: np.ndarray, truth: np.ndarray
) -> Share:
    """`sample` indexes the documents, and `truth` is theirs.

    No document's prediction may have been made with knowledge of its own truth.
    """
    errors, values = truth - predicted[sample], predicted.astype(float)
    values += np.average(errors, weights=weights[sample])
    values[sample] = truth
    share = float(np.clip(np.average(values, weights=weights), 0, 1))
    variance = error_variance(errors, weights, sample) * (1 - len(sample) / len(weights))
    if not variance:
        return Share(share, share, share)
    # Wilson's interval, for the size of the plain sample that would be as precise.
    drawn_in = (share * len(sample) + 2) / (len(sample) + 4)
    return Share(share, *wilson(share, drawn_in * (1 - drawn_in) / variance))


def error_variance(errors: np.ndarray, weights: np.ndarray, sample: np.ndarray) -> float:
    """Of the sample's mean error.

    A small sample may hold no error by luck, so one more is assumed, on a heavy document.
    """
    weights, count = weights / weights[sample].mean(), len(sample)
    own = weights[sample] * (errors - np.average(errors, weights=weights[sample]))
    unseen = np.average(weights**2, weights=weights**2)
    return float((np.square(own).sum() + unseen) / (count * max(count - 1, 1)))


def wilson(share: float, count: float) -> tuple[float, float]:
    half = Z * (count * share * (1 - share) + Z**2 / 4) ** 0.5
    low, high = ((count * share + Z**2 / 2 + side * half) / (count + Z**2) for side in (-1, 1))
    return max(low, 0.0), min(high, 1.0)
