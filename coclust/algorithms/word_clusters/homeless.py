"""Finds homes for the words that the search left loose, above all for those with a subject."""

import numpy as np

from coclust.algorithms.model import LOOSE
from coclust.algorithms.word_clusters.firmness import Usage

_FREQUENT_TEXTS, _FREQUENT_SHARE = 10, 0.005
_FEWEST_WORDS = 5  # in a cluster of its own
_SHARED_TEXTS, _SHARED_PART = 4, 0.15  # with the word that starts a cluster, and of its texts
_SURER = 2  # among thousands of words, a few pass the usual bar by chance
_MOST_TRIED, _MOST_ADDED = 100, 0.5  # words; clusters, for each that there is


def has_subject(usage: Usage, scores: np.ndarray) -> np.ndarray:
    """The frequent words that are more specific than the average. These are never loose."""
    frequent = usage.documents >= np.maximum(_FREQUENT_TEXTS, _FREQUENT_SHARE * usage.peers)
    return frequent & (scores > 0)


def with_words_placed(
    usage: Usage, labels: np.ndarray, unplaced: np.ndarray, scores: np.ndarray
) -> np.ndarray:
    """Each `unplaced` word goes where it is firmest, if it is firm there or has a subject."""
    if labels.max() < 0 or not unplaced.any():
        return labels.copy()
    ids = np.unique(labels[labels >= 0])
    firmness = usage.firmness(np.where(labels >= 0, np.searchsorted(ids, labels), LOOSE), len(ids))
    fits = (firmness.max(axis=1) >= usage.least_firmness) | has_subject(usage, scores)
    return np.where(unplaced & fits, ids[firmness.argmax(axis=1)], labels).astype(np.int32)


def without_scraps(labels: np.ndarray) -> np.ndarray:
    """A cluster of a few words is let go, unless most are small. The ids then have no gaps."""
    sizes = np.bincount(labels[labels >= 0])
    kept = np.append(sizes >= np.clip(np.median(sizes) / 2, 1, _FEWEST_WORDS), False)
    return np.where(kept[labels], np.cumsum(kept)[labels] - 1, LOOSE)


def with_small_clusters(usage: Usage, labels: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """A loose word with a subject starts a cluster, if enough words go with it better than with
    their own. The commonest such words come first."""
    homeless = np.flatnonzero(has_subject(usage, scores) & (labels == LOOSE))
    homeless = homeless[np.argsort(-usage.documents[homeless], kind="stable")][:_MOST_TRIED]
    needed = np.maximum(_SURER * usage.least_firmness, usage.own_firmness(labels)[0])
    needed[scores < 0] = np.inf
    labels, most = labels.copy(), (labels.max() + 1) * (1 + _MOST_ADDED)
    for word, ties, shared in zip(homeless, *usage.with_words(homeless), strict=True):
        often = shared >= max(_SHARED_TEXTS, _SHARED_PART * usage.documents[word])
        company = np.flatnonzero(often & (ties > needed))
        if labels[word] == LOOSE and len(company) >= _FEWEST_WORDS and labels.max() + 1 < most:
            labels[company], needed[company] = labels.max() + 1, np.inf
    return without_scraps(labels)
