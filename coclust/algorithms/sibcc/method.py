"""sIBCC, this project's own method. docs/sibcc.md explains each step."""

from functools import partial

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.assign import reassigned
from coclust.algorithms.closeness import Space
from coclust.algorithms.cluster_numbers import resolve_word_clusters, shortfall
from coclust.algorithms.kernels.compiling import COMPILING
from coclust.algorithms.kernels.moves import merge_costs
from coclust.algorithms.model import OTHER, Clustering
from coclust.algorithms.sibcc.by_parts import Units, is_mixed
from coclust.algorithms.sibcc.search import combine, fresh_start, split_and_merge
from coclust.algorithms.sibcc.sequential import Items, Partition, renumbered
from coclust.algorithms.sibcc.sizes import (
    COMPARED_DOCUMENTS,
    fine_clusters,
    true_to_size,
)
from coclust.algorithms.sibcc.weights import LENGTH_POWER, document_masses, sharpened, with_masses
from coclust.algorithms.sibcc.workers import Workers
from coclust.algorithms.strays import without_strays
from coclust.algorithms.word_clusters.method import WORDS
from coclust.algorithms.word_clusters.method import word_clusters as group_words
from coclust.features.model import Features
from coclust.progress import OnStep, Step

SEARCHED_DOCUMENTS = 40_000  # the rest of a larger corpus joins the clusters found in these
_SMALL_SEARCH = 10_000_000  # entries x clusters; below this, a further round takes under a second
_WORTH_A_ROUND = 1.001  # the last round's gain in information
_SHORT_MASS = 20**LENGTH_POWER  # longer documents are seldom strays
_DOCUMENTS, _STRAYS = "Clustering documents", "Finding what fits no theme"


def sibcc(
    features: Features,
    *,
    seed: int,
    on_step: OnStep,
    doc_clusters: int,
    word_clusters: int | None,
    other: bool,
    equal_sizes: bool,
    loose: bool = True,
) -> Clustering:
    """Without `other` every document is placed, and without `loose` every word."""
    word_clusters = resolve_word_clusters(features, doc_clusters, word_clusters)
    if not merge_costs.signatures:  # type: ignore[attr-defined]
        with Workers(0, on_step) as compiling:  # apart, so that it uses up none of the seed's draws
            compiling.run(COMPILING, 0.0, [_compile])
    with Workers(seed, on_step) as workers:
        space = Space.of(features)
        search = partial(
            _themes, clusters=doc_clusters, equal_sizes=equal_sizes, seed=seed, workers=workers
        )
        docs = None
        if is_mixed(features):
            [units] = workers.run(_DOCUMENTS, 0.02, [lambda rng: Units(features)])
            docs = units.main_themes(space, search(units.features, other=True, of_parts=True))
        if docs is None or docs.max() + 1 < doc_clusters:  # some theme is nobody's main one
            docs = search(features, other=other)
        if other:
            [docs] = workers.run(_STRAYS, 0.84, [partial(_without_strays, space, docs)])
        sizes = np.bincount(docs[docs >= 0])
        docs = np.where(docs >= 0, renumbered(docs, -sizes), OTHER).astype(np.int32)
        words = group_words(features, docs, word_clusters, workers, loose)
    on_step(Step(WORDS, 1.0))
    notes = shortfall(docs, doc_clusters, "document") + shortfall(words, word_clusters, "word")
    return Clustering(docs, words, notes=notes)


def _themes(
    features: Features,
    clusters: int,
    other: bool,
    equal_sizes: bool,
    seed: int,
    workers: Workers,
    of_parts: bool = False,
) -> np.ndarray:
    """A label for every document. The search sees only a sample; the rest join."""
    # Shuffled once, the rows can be swept in order, and the first rows are a random sample.
    order = np.random.default_rng(seed).permutation(features.joint.shape[0])
    space, masses = Space.of(features), document_masses(features.word_joint)
    searched = order[:SEARCHED_DOCUMENTS]
    joint = with_masses(features.joint, masses)
    if other and (features.meaning is not None or np.median(masses) < _SHORT_MASS):
        searched = _on_topic(joint, space, searched, clusters, workers)
    order = np.concatenate([searched, order[~np.isin(order, searched)]])
    labels, joint = cluster_documents(
        joint[order], len(searched), features.n_words, clusters, workers
    )
    uneven = None
    if not equal_sizes:
        compared = searched[:COMPARED_DOCUMENTS]
        first = slice(len(compared))
        uneven = true_to_size(joint[first], space[compared], labels[first], workers, of_parts)

    def finish(rng: np.random.Generator) -> np.ndarray:
        found = labels if uneven is None else uneven
        padded = np.pad(found, (0, len(order) - len(found)), constant_values=-1)
        items = Items.of(joint, workers.check)
        if uneven is not None or (features.meaning is not None and not equal_sizes):
            final = Partition(items, reassigned(joint, padded, workers.check))
        else:
            final = Partition(items, padded).settle(rng, 4 if len(found) < len(order) else 0)
        return final.merged(clusters, alike_too=True).labels

    return workers.run(_DOCUMENTS, 0.82, [finish])[0][np.argsort(order)]


def _without_strays(space: Space, labels: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    return without_strays(space, labels)


def _on_topic(
    joint: csr_array, space: Space, rows: np.ndarray, clusters: int, workers: Workers
) -> np.ndarray:
    """`rows` without the plain strays, which would otherwise use up a theme.

    They are judged by small clusters, in which a rare theme has room.
    """
    items = Items.of(joint[rows], workers.check)

    def kept(rng: np.random.Generator) -> np.ndarray:
        return rows[without_strays(space[rows], fine_clusters(items, clusters, 2.0, rng)) >= 0]

    return workers.run(_STRAYS, 0.05, [kept])[0]


def cluster_documents(
    joint: csr_array, searched: int, n_words: int, clusters: int, workers: Workers
) -> tuple[np.ndarray, csr_array]:
    """Labels for the first `searched` rows, and `joint` as it was weighed for them.

    They maximise I(W;D̃): first as it stands, then with more say for the words that mark clusters.
    """
    plain = Items.of(joint[:searched], workers.check)
    drafts = workers.run(_DOCUMENTS, 0.15, [partial(fresh_start, plain, clusters)] * 2)
    joint = sharpened(joint, n_words, [draft.labels for draft in drafts])
    sample = joint[:searched]
    items = Items.of(sample, workers.check)
    starts = [partial(fresh_start, items, clusters)] * 2
    redrafts = [partial(Partition(items, draft.labels).settle, sweeps=2) for draft in drafts]
    found = workers.run(_DOCUMENTS, 0.35, [*starts, *redrafts])
    [leader] = workers.run(_DOCUMENTS, 0.4, [partial(combine, sample, found)])

    rounds = 3 if sample.nnz * clusters < _SMALL_SEARCH else 1
    for number, until in enumerate(np.linspace(0.4, 0.7, rounds + 1)[1:].tolist()):
        before = leader.information()
        tasks = [partial(split_and_merge, leader)] * 2 + (starts if number else [])
        found = [leader, *workers.run(_DOCUMENTS, until - 0.04, tasks)]
        [leader] = workers.run(_DOCUMENTS, until, [partial(combine, sample, found)])
        if leader.information() <= before * _WORTH_A_ROUND:
            break
    return leader.labels, joint


def _compile(rng: np.random.Generator) -> None:
    fresh_start(Items.of(csr_array(np.eye(2))), 1, rng)
