"""Which documents fit no theme.

A document's fit to a theme is its mean cosine with the theme's members. The cut is one for the
whole corpus, since strays can gather in a cluster of their own, where they would set its norm.
"""

import numpy as np

from coclust.algorithms.closeness import Space
from coclust.algorithms.model import OTHER

MOST_OTHER = 0.3  # of a corpus, however loose it is
FEWEST_DOCUMENTS = 40  # fewer say too little about the usual fit
_ROUNDS = 3

# The cut's share of the median member's fit, and the fit that is enough in any corpus.
_SHARE_BY_MEANING, ENOUGH_BY_MEANING = 0.38, 0.17
_ENOUGH_BY_WORDS = 0.06
_SHARE_BY_WORDS = ((10, 30), (0.3, 0.05))  # by the median document's distinct words


def least_fit(space: Space, fits: np.ndarray, labels: np.ndarray) -> float:
    """The cut, from every document's `fits`, documents x themes."""
    members = labels >= 0
    if len(labels) < FEWEST_DOCUMENTS or not members.any():
        return -np.inf
    best = fits.max(axis=1)
    share, enough = _SHARE_BY_MEANING, ENOUGH_BY_MEANING
    if space.meaning is None:
        words = np.median((space.words > 0).sum(axis=1))
        share, enough = float(np.interp(words, *_SHARE_BY_WORDS)), _ENOUGH_BY_WORDS
    cut = min(share * np.median(best[members]), enough)
    return float(min(cut, np.quantile(best, max(MOST_OTHER, 1 - members.mean()))))


def without_strays(space: Space, labels: np.ndarray) -> np.ndarray:
    """`labels`, with OTHER for those that fit no theme. A theme keeps at least its best member.

    A document that fits only some other theme goes to that one.
    """
    rows, placed = np.arange(len(labels)), labels
    for _ in range(_ROUNDS):
        fits = space.mean_cosines(placed)
        cut = least_fit(space, fits, placed)
        own = fits[rows, labels]
        placed = np.where(own >= cut, labels, fitting(fits, fits, cut))
        for theme in np.setdiff1d(labels, placed[own >= cut]):
            placed[np.where(labels == theme, own, -np.inf).argmax()] = theme
    return placed.astype(np.int32)


def fitting(scores: np.ndarray, fits: np.ndarray, cut: float) -> np.ndarray:
    """For each row, the theme with the best score among those that it fits, or OTHER."""
    allowed = np.where(fits >= cut, scores, -np.inf)
    return np.where(np.isfinite(allowed).any(axis=1), allowed.argmax(axis=1), OTHER)
