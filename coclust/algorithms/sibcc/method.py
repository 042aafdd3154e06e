"""sIBCC, this project's own method. docs/sibcc.md explains each step."""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.assign import reassigned
from coclust.algorithms.centres import Centres, centres_of, place
from coclust.algorithms.closeness import Space
from coclust.algorithms.cluster_numbers import check_counts, shortfall
from coclust.algorithms.kernels.compiling import COMPILING
from coclust.algorithms.kernels.moves import merge_costs
from coclust.algorithms.model import OTHER, Clustering
from coclust.algorithms.sibcc.search import combine, fresh_start, split_and_merge
from coclust.algorithms.sibcc.sequential import Items, Partition, compact, renumbered
from coclust.algorithms.sibcc.subjects import Subjects
from coclust.algorithms.sibcc.units import MOST_UNITS, shuffled_documents, units_of
from coclust.algorithms.sibcc.weights import document_masses, sharpened, with_masses
from coclust.algorithms.sibcc.workers import Workers
from coclust.algorithms.strays import without_strays
from coclust.algorithms.word_clusters.method import WORDS
from coclust.algorithms.word_clusters.method import word_clusters as group_words
from coclust.cache import cached
from coclust.features.model import Features
from coclust.features.repeats import first_copies
from coclust.features.weights import indicator
from coclust.progress import OnStep, Step, ignore_step

SEARCHED_DOCUMENTS = 40_000  # the rest of a larger corpus joins the clusters found in these
_SMALL_SEARCH = 10_000_000  # entries x clusters; below this, a further round takes under a second
_WORTH_A_ROUND = 1.001  # the last round's gain in information
_DOCUMENTS, _PLACING = "Clustering documents", "Placing the documents"

Found = tuple[np.ndarray, Centres | None]


def sibcc(
    features: Features,
    *,
    seed: int,
    on_step: OnStep,
    doc_clusters: int | None,
    word_clusters: int | None,
    other: bool,
    equal_sizes: bool,
    loose: bool = True,
) -> Clustering:
    """Without `other` every document is placed, and without `loose` every word."""
    check_counts(features, doc_clusters or 1, word_clusters)
    _compile_once(on_step)
    with Workers(seed, on_step) as workers:
        found = None
        if features.meaning is not None and not equal_sizes:
            found = _by_subjects(features, doc_clusters, other, seed, workers)
        if found is None:
            count = doc_clusters or _count(features, seed, workers)
            found = _by_information(features, count, other, seed, workers)
        docs, centres = found
        sizes = np.bincount(docs[docs >= 0])
        docs = np.where(docs >= 0, renumbered(docs, -sizes), OTHER).astype(np.int32)
        words = group_words(features, docs, word_clusters, workers, loose)
    on_step(Step(WORDS, 1.0))
    notes = shortfall(docs, doc_clusters or 0, "document")
    notes += shortfall(words, word_clusters or 0, "word")
    return Clustering(docs, words, notes=notes, centres=centres)


@cached(lambda features, seed=0, on_step=None: (features, seed))
def count_themes(features: Features, seed: int = 0, on_step: OnStep = ignore_step) -> int:
    """The number of themes that `sibcc` finds with its defaults."""
    _compile_once(on_step)
    with Workers(seed, on_step) as workers:
        return _count(features, seed, workers)


def overlaps_by_count(
    features: Features, seed: int, on_step: OnStep
) -> tuple[dict[int, float], float]:
    """What that number rests on: `Subjects.overlaps`, and the overlap at which joining ends."""
    with Workers(seed, on_step) as workers:
        subjects = _subjects(features, None, True, seed, workers)
    return subjects.overlaps(), subjects.alike


def _count(features: Features, seed: int, workers: Workers) -> int:
    if features.meaning is None:
        return _subjects(features, None, False, seed, workers).themes(None).shape[0]
    found = _by_subjects(features, None, True, seed, workers)
    return int(found[0].max()) + 1 if found else 1


def _subjects(
    features: Features, count: int | None, other: bool, seed: int, workers: Workers
) -> Subjects:
    [units] = workers.run(_DOCUMENTS, 0.02, [lambda rng: units_of(features, seed)])
    return Subjects.find(units, count, other, workers)


def _by_subjects(
    features: Features, count: int | None, other: bool, seed: int, workers: Workers
) -> Found | None:
    """None if there are fewer themes than were asked for, as among texts that are all alike."""
    subjects = _subjects(features, count, other, seed, workers)

    def placed(rng: np.random.Generator) -> Found | None:
        assert subjects.units.meaning is not None
        centres = centres_of(subjects.units.meaning, subjects.themes(count))
        if count:
            wholes = features.of_rows(shuffled_documents(features, seed)[:MOST_UNITS])
            centres = _for_whole_texts(wholes, subjects.units, centres, other, rng)
        docs, centres = _placed(features, centres, other)
        return (docs, centres) if docs.max() + 1 >= (count or 1) else None

    return workers.run(_PLACING, 0.82, [placed])[0]


def _for_whole_texts(
    wholes: Features, units: Features, centres: Centres, other: bool, rng: np.random.Generator
) -> Centres:
    """A typed count divides the documents, so these are moved once more, by their words too.

    Themes of parts include asides, such as thanks or curses, for which there is none to spare.
    Moving by information turns those to what the answers are about. But where answers really mix
    subjects it blurs the themes, which then say less about the parts.
    """
    assert wholes.meaning is not None
    scores = centres.scores(wholes.meaning)
    fits = np.flatnonzero(scores.max(axis=1) >= (centres.cut if other else -np.inf))
    labels, joint = compact(scores.argmax(axis=1)[fits]), _weighed(wholes)[fits]
    if labels.max() + 1 < len(centres.themes):
        return centres
    if wholes.is_mixed:
        labels = split_and_merge(Partition(Items.of(joint), labels).settle(rng, 2), rng).labels
    else:
        labels = reassigned(joint, labels)
    members = csr_array((np.ones(len(fits)), (labels, fits)), (labels.max() + 1, len(scores)))
    moved = centres_of(wholes.meaning, members)
    if not wholes.is_mixed:
        return moved
    return max(centres, moved, key=lambda each: _told(wholes, each) + _told(units, each))


def _told(features: Features, centres: Centres) -> float:
    """The information that the texts keep, if each goes to its nearest centre."""
    assert features.meaning is not None
    labels = compact(centres.scores(features.meaning).argmax(axis=1))
    return Partition(Items.of(_weighed(features)), labels).information()


def _weighed(features: Features) -> csr_array:
    return with_masses(features.joint, document_masses(features.word_joint))


def _placed(features: Features, centres: Centres, other: bool) -> tuple[np.ndarray, Centres]:
    """A centre that is no document's main theme is dropped, and the rest are tried again."""
    assert features.meaning is not None
    while True:
        docs = place(centres, features.meaning, features.parts, other).main
        used = np.unique(docs[docs >= 0])
        if len(used) in (0, len(centres.themes)):
            return docs, centres
        centres = replace(centres, themes=centres.themes[used])


def _by_information(
    features: Features, count: int, other: bool, seed: int, workers: Workers
) -> Found:
    """The clusters that say most about the words. The search sees a sample; the rest join."""
    order = shuffled_documents(features, seed)
    if len(order) < count:
        order = np.random.default_rng(seed).permutation(features.joint.shape[0])
    searched = min(len(order), SEARCHED_DOCUMENTS)
    joint = _weighed(features)[order]
    labels, joint = cluster_documents(joint, searched, features.n_words, count, workers)

    def finish(rng: np.random.Generator) -> Found:
        padded = np.pad(labels, (0, len(order) - searched), constant_values=-1)
        final = Partition(Items.of(joint, workers.check), padded)
        final.settle(rng, 4 if searched < len(order) else 0)
        docs = np.full(features.joint.shape[0], OTHER, np.int32)
        docs[order] = final.merged(count, alike_too=True).labels
        # The copies that were thinned out go with their first.
        docs = np.where(docs >= 0, docs, docs[first_copies(features.word_joint, features.meaning)])
        if features.meaning is None:
            return without_strays(Space.of(features), docs) if other else docs, None
        centres = centres_of(features.meaning[order], indicator(docs[order]))
        found, centres = _placed(features, centres, other)
        return (found, centres) if found.max() == docs.max() else (docs, None)

    return workers.run(_PLACING, 0.82, [finish])[0]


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


def _compile_once(on_step: OnStep) -> None:
    """With workers of its own, so that compiling uses up none of the seed's draws."""
    if not merge_costs.signatures:  # type: ignore[attr-defined]
        with Workers(0, on_step) as compiling:
            compiling.run(COMPILING, 0.0, [partial(fresh_start, Items.of(csr_array(np.eye(2))), 1)])
