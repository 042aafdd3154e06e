"""How many clusters a fit can be asked for, and what to say when it finds fewer."""

import numpy as np

from coclust.errors import InputError
from coclust.features.model import Features

IDENTICAL = "the others would only separate {items} that are identical, or as good as"


def check_counts(features: Features, doc_clusters: int, word_clusters: int | None) -> None:
    sides = (
        ("Document clusters (--doc-clusters)", doc_clusters, features.joint.shape[0], "documents"),
        ("Word clusters (--word-clusters)", word_clusters, features.n_words, "words"),
    )
    for setting, asked, available, items in sides:
        if asked is not None and asked > available:
            raise InputError(
                f"{setting} cannot be more than the number of {items}, "
                f"which is {available:,}; it was {asked:,}."
            )


def auto_word_clusters(features: Features, doc_clusters: int) -> int:
    """Two for each document cluster, but fewer if that leaves under ten words in each."""
    roomy = min(2 * doc_clusters, features.n_words // 10)
    return min(max(roomy, doc_clusters), features.n_words)


def resolve_word_clusters(features: Features, doc_clusters: int, word_clusters: int | None) -> int:
    """Check both counts, and return the number of word clusters to look for."""
    check_counts(features, doc_clusters, word_clusters)
    return word_clusters or auto_word_clusters(features, doc_clusters)


def shortfall(
    labels: np.ndarray, asked: int, item: str, reason: str = IDENTICAL
) -> tuple[str, ...]:
    """A note if `labels` uses fewer clusters than asked. `item` is "document" or "word"."""
    found = len(np.unique(labels[labels >= 0]))
    if found >= asked:
        return ()
    return (f"Found {found} of {asked} {item} clusters: {reason.format(items=item + 's')}.",)


def soft_shortfall(
    doc_labels: np.ndarray, word_labels: np.ndarray, asked: tuple[int, int], alpha: float
) -> tuple[str, ...]:
    """The notes of an IBCC solution at `alpha`."""
    if max(asked) > 1 and not doc_labels.any() and not word_labels.any():
        advice = "Raise α." if alpha < 0.99 else "The documents are identical, or as good as."
        return (f"There are no clusters yet at α = {alpha:g}: nothing has split. {advice}",)
    reason = f"the others have not split off at α = {alpha:g}"
    if alpha >= 0.99:
        reason += ", as the {items} within each cluster are too much alike"
    return (
        *shortfall(doc_labels, asked[0], "document", reason),
        *shortfall(word_labels, asked[1], "word", reason),
    )
