"""Other solutions that a finished fit already holds: a point on its path, a cut of its tree."""

from dataclasses import replace

import numpy as np

from coclust.algorithms.cluster_numbers import check_counts, shortfall, soft_shortfall
from coclust.algorithms.model import OTHER, Clustering
from coclust.errors import InputError
from coclust.features.model import Features
from coclust.limits import MAX_WORD_CLUSTERS

DOC_SEEDS = 32
WORD_SEEDS = 96


def at_alpha(clustering: Clustering, alpha: float) -> Clustering:
    """The frame of the annealing path that is nearest to `alpha`."""
    path = clustering.path
    if path is None:
        raise InputError("This run has no annealing path, so α cannot be moved without a refit.")
    frame = path.frame_at(alpha)
    doc_labels, word_labels = path.docs.labels(frame), path.words.labels(frame)
    asked = (path.doc_clusters, path.word_clusters)
    return replace(
        clustering,
        doc_labels=doc_labels,
        word_labels=word_labels,
        doc_memberships=path.docs.memberships(frame),
        word_memberships=path.words.memberships(frame),
        notes=soft_shortfall(doc_labels, word_labels, asked, float(path.alphas[frame])),
    )


def cut(clustering: Clustering, doc_clusters: int, word_clusters: int | None = None) -> Clustering:
    """The merge tree at these counts.

    Without `word_clusters`, the words stand as they did when `doc_clusters` was first reached.
    """
    tree = clustering.tree
    if tree is None:
        raise InputError("This run has no merge tree, so it cannot be cut without a refit.")
    n_doc_seeds, n_word_seeds = int(tree.doc_seeds.max()) + 1, int(tree.word_seeds.max()) + 1
    _check_cut("Document", "doc", doc_clusters, max(n_doc_seeds, tree.doc_limit))
    doc_merges = np.flatnonzero(tree.merges_docs)[: max(n_doc_seeds - doc_clusters, 0)]
    word_merges = np.flatnonzero(~tree.merges_docs)
    if word_clusters is None:
        word_merges = word_merges[word_merges < doc_merges.max(initial=0)]
    else:
        _check_cut("Word", "word", word_clusters, max(n_word_seeds, tree.word_limit))
        word_merges = word_merges[: max(n_word_seeds - word_clusters, 0)]
    doc_labels = merged_labels(tree.doc_seeds, tree.pairs[doc_merges])
    word_labels = merged_labels(tree.word_seeds, tree.pairs[word_merges])
    notes = (
        *shortfall(doc_labels, doc_clusters, "document"),
        *shortfall(word_labels, word_clusters or 0, "word"),
    )
    return replace(clustering, doc_labels=doc_labels, word_labels=word_labels, notes=notes)


def merged_labels(seeds: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """Labels after the merges in `pairs`, numbered in the order of the seeds that live on."""
    owner = np.arange(seeds.max() + 1)
    for kept, joined in pairs:
        owner[owner == joined] = kept
    return np.append(np.unique(owner, return_inverse=True)[1], OTHER).astype(np.int32)[seeds]


def seed_counts(
    features: Features,
    doc_clusters: int,
    word_clusters: int | None,
    doc_seeds: int | None,
    word_seeds: int | None,
) -> tuple[int, int]:
    """How many seed clusters aIBCC starts from. With that few items, each is its own seed."""
    check_counts(features, doc_clusters, word_clusters)
    doc_seeds = doc_seeds or _well_above(doc_clusters, DOC_SEEDS)
    likely_words = max(min(3 * doc_clusters, MAX_WORD_CLUSTERS), word_clusters or 0)
    word_seeds = word_seeds or _well_above(likely_words, WORD_SEEDS)
    _check_cut("Document", "doc", doc_clusters, doc_seeds)
    _check_cut("Word", "word", word_clusters or 1, word_seeds)
    return min(doc_seeds, features.joint.shape[0]), min(word_seeds, features.n_words)


def _well_above(clusters: int, usual: int) -> int:
    """Doubling, rather than following the cut, lets most cuts share their seeds."""
    while usual < 1.5 * clusters:
        usual *= 2
    return usual


def _check_cut(noun: str, side: str, clusters: int, seeds: int) -> None:
    if not 1 <= clusters <= seeds:
        raise InputError(
            f"{noun} clusters (--{side}-clusters) must be from 1 to the number of "
            f"{noun.lower()} seed clusters (--{side}-seeds), which is {seeds:,}, not {clusters:,}."
        )
