from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array

from coclust.algorithms.model import LOOSE
from coclust.algorithms.sibcc.workers import Workers
from coclust.algorithms.word_clusters import firmness
from coclust.algorithms.word_clusters import method as words
from coclust.algorithms.word_clusters.firmness import Usage
from coclust.algorithms.word_clusters.method import place_words, split_words, word_clusters
from coclust.algorithms.word_clusters.specificity import LINE, specificity
from coclust.features.repeats import distinct_texts
from coclust.progress import ignore_step
from tests.algorithms.literal import features_of, one_hot, same_partition

SUBJECTS, EACH, GENERAL, RARE = 6, 30, 20, 60
IN_SUBJECTS = SUBJECTS * EACH


def corpus(seed=0, documents=900):
    counts, docs = counted(seed, documents)
    return features_of(counts), docs


def counted(seed=0, documents=900):
    """Three themes of two subjects each, then words used everywhere, then rare words at random."""
    rng = np.random.default_rng(seed)
    subjects = np.arange(documents) % SUBJECTS
    own = subjects[:, None] == np.repeat(range(SUBJECTS), EACH)
    rates = [np.where(own, 0.4, 0.004), np.full((documents, GENERAL), 0.4)]
    counts = rng.poisson(np.hstack([*rates, np.full((documents, RARE), 0.008)]))
    counts[counts.sum(axis=1) == 0, IN_SUBJECTS] = 1
    return counts, subjects // 2


def clustered(features, docs, count, seed=0, loose=True):
    with Workers(seed, ignore_step) as workers:
        return word_clusters(features, docs, count, workers, loose)


@pytest.mark.parametrize("sampled", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_subjects_background_and_loose_words_are_told_apart(seed, sampled, monkeypatch):
    if sampled:
        monkeypatch.setattr(words, "SEARCHED_ENTRIES", 8_000)
        monkeypatch.setattr(words, "SEARCHED_WORDS", 160)
    labels = clustered(*corpus(seed), SUBJECTS + 1, seed)
    subjects, general, rare = np.split(labels, [IN_SUBJECTS, IN_SUBJECTS + GENERAL])
    assert same_partition(subjects, np.repeat(range(SUBJECTS), EACH))
    assert set(general) == set(range(SUBJECTS + 1)) - set(subjects)
    assert np.isin(rare, subjects).mean() < 0.1


def test_background_never_takes_one_of_a_few_clusters():
    features, docs = corpus()
    labels = clustered(features, docs, 4)
    assert set(labels[:IN_SUBJECTS]) >= set(range(4))
    assert set(labels[IN_SUBJECTS : IN_SUBJECTS + GENERAL]) == {LOOSE}


def test_without_loose_words_every_word_is_placed():
    assert set(clustered(*corpus(), 7, loose=False)) == set(range(7))


def literal_vectors(features):
    """Each word's column, less its regression on the documents' lengths."""
    table = features.word_joint.toarray()
    roots = np.sqrt((table > 0).sum(axis=1, keepdims=True))
    table = table / table.sum(axis=1, keepdims=True) * roots
    rest = table - roots @ np.linalg.lstsq(roots, table)[0]
    return rest / np.linalg.norm(rest, axis=0)


@pytest.mark.parametrize("seed", range(3))
def test_firmness_is_the_correlation_with_a_clusters_other_words(seed, monkeypatch):
    monkeypatch.setattr(firmness, "_CELLS_AT_ONCE", 10 ** (seed + 1))
    rng = np.random.default_rng(seed)
    features = features_of(rng.poisson(0.7, (50, 14)) + np.eye(50, 14, dtype=int))
    labels = rng.permutation([0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 3, LOOSE, LOOSE])
    usage, vectors = Usage.of(features, np.arange(50)), literal_vectors(features)
    expected = np.zeros((14, 4))
    for word, cluster in np.ndindex(expected.shape):
        rest = vectors @ (usage.weights * (labels == cluster) * (np.arange(14) != word))
        expected[word, cluster] = vectors[:, word] @ rest / (np.linalg.norm(rest) or 1)
    np.testing.assert_allclose(usage.firmness(labels, 4), expected, atol=1e-4)
    own = expected[np.arange(14), labels] * (labels >= 0)
    np.testing.assert_allclose(usage.own_firmness(labels)[0], own, atol=1e-4)
    np.testing.assert_allclose(usage.between_words(np.arange(14)), vectors.T @ vectors, atol=1e-4)


def test_with_themes_a_documents_use_is_drawn_towards_its_themes():
    rng = np.random.default_rng(0)
    features = features_of(rng.poisson(0.7, (50, 9)) + np.eye(9, dtype=int)[np.arange(50) % 9])
    docs, labels = rng.choice([-1, 1, 4], 50), np.array([0, 0, 0, 1, 1, 1, 1, 0, LOOSE])
    usage, vectors = (
        Usage.of(features, np.arange(50)).guided(features, docs),
        literal_vectors(features),
    )
    themes = one_hot(docs) * usage.lengths.toarray()
    expected = np.zeros((9, 2))
    for word, cluster in np.ndindex(expected.shape):
        rest = vectors @ (usage.weights * (labels == cluster) * (np.arange(9) != word))
        rest += usage.guides_say * themes @ np.linalg.lstsq(themes, rest)[0]
        expected[word, cluster] = vectors[:, word] @ rest / np.linalg.norm(rest)
    np.testing.assert_allclose(usage.firmness(labels, 2), expected, atol=1e-4)


def test_answers_too_short_to_share_words_are_clustered_by_their_themes():
    words = np.arange(240) % 12
    labels = clustered(features_of(np.eye(12, dtype=int)[words]), words // 4, 3)
    assert same_partition(labels, np.arange(12) // 4)
    assert LOOSE not in labels


def test_new_words_join_the_clusters_that_they_go_with_and_no_other_word_moves():
    features, docs = corpus()
    true = np.pad(np.repeat([2, 3, 5, 8, 9, 11], EACH), (0, GENERAL + RARE), constant_values=LOOSE)
    held = true.copy()
    held[1], held[2] = 11, LOOSE  # as the user put them
    unplaced = np.arange(len(true)) % EACH == 0
    placed = place_words(features, docs, np.where(unplaced, 2, held), unplaced)
    assert placed.tolist() == held.tolist()


def test_a_new_general_word_goes_to_background():
    features, docs = corpus()
    labels = clustered(features, docs, SUBJECTS + 1)
    unplaced = np.isin(np.arange(len(labels)), [0, IN_SUBJECTS])
    assert place_words(features, docs, labels, unplaced).tolist() == labels.tolist()


@pytest.mark.parametrize("parts", [2, 3])
def test_a_split_finds_the_subjects_in_a_cluster(parts):
    found = split_words(*corpus(), np.arange(parts * EACH), parts)
    assert same_partition(found, np.repeat(range(parts), EACH))


@pytest.mark.parametrize("size", [2, 3, 5])
def test_words_that_are_all_alike_still_split_into_as_many_parts_as_asked(size):
    features = features_of([[1] * size + [0], [0] * size + [1]] * 4)
    assert sorted(split_words(features, np.arange(8) % 2, np.arange(size), size)) == list(
        range(size)
    )


@pytest.mark.parametrize("weighting", ["log", "counts", "tfidf"])
def test_of_two_words_in_the_same_texts_the_one_that_returns_is_more_specific(weighting):
    counts, _ = counted()
    used = np.random.default_rng(1).random(len(counts)) < 0.1
    features = features_of(np.column_stack([counts, used, 3 * used]), weighting=weighting)
    scores = specificity(features, Usage.of(features))
    assert scores[-1] > scores[-2] + 1
    assert scores[IN_SUBJECTS : IN_SUBJECTS + GENERAL].max() < LINE < scores[:IN_SUBJECTS].min()


def test_among_short_texts_meaning_tells_the_general_words_and_groups_the_rest():
    rng = np.random.default_rng(0)
    subjects, counts = np.arange(600) % 5, np.zeros((600, 46), int)
    counts[np.arange(600), subjects * 8 + rng.integers(8, size=600)] = 1
    counts[np.arange(600), 40 + rng.integers(6, size=600)] = 1
    meaning = (np.eye(5, 16)[subjects] + rng.normal(0, 0.15, (600, 16))).astype(np.float32)
    features = replace(features_of(counts), meaning=meaning)
    labels = clustered(features, subjects // 2, 6)
    placed = np.flatnonzero(labels != LOOSE)
    assert len(placed) >= 44
    assert same_partition(labels[placed], placed // 8)


@pytest.mark.parametrize("count", [4, None])
def test_a_frequent_word_with_a_subject_is_never_loose(count):
    features, docs = corpus()
    labels = clustered(features, docs % 2, count)[:IN_SUBJECTS]
    assert LOOSE not in labels
    # Two themes would give four clusters. Left open, the number grows to fit the subjects.
    assert len(set(labels)) == 4 if count else len(set(labels) | {LOOSE}) > 5


@pytest.mark.parametrize("seed", range(3))
def test_copies_are_found_as_a_comparison_of_all_pairs_finds_them(seed):
    rng = np.random.default_rng(seed)
    texts = rng.random((120, 400)) < 0.08
    versions = texts[rng.integers(20, size=60)] & (rng.random((60, 400)) < 0.95)
    table = rng.permutation(np.vstack([texts, versions, np.eye(400)[[0, 0]], np.zeros(400)]))
    shared, sizes = table @ table.T, table.sum(axis=1)
    is_copy = np.tril(shared >= 0.7 * (sizes + sizes[:, None] - shared), -1).any(axis=1)
    expected = np.flatnonzero((sizes == 1) | (sizes > 1) & ~is_copy)
    assert distinct_texts(csr_array(table)).tolist() == expected.tolist()


@pytest.mark.parametrize("count", [SUBJECTS + 2, None])
def test_a_text_in_many_versions_is_no_cluster(count):
    counts, docs = counted()
    letter = np.zeros((40, counts.shape[1] + 25), int)
    letter[:, -25:] = np.random.default_rng(0).random((40, 25)) < 0.95
    features = features_of(np.vstack([np.pad(counts, ((0, 0), (0, 25))), letter]))
    labels = clustered(features, np.append(docs, np.full(40, 3)), count)
    assert set(labels[-25:]) <= set(labels[:-25])


def test_a_second_language_has_its_own_subjects_and_shares_the_background():
    counts, docs = counted()
    languages = (np.arange(len(docs)) // SUBJECTS % 3 == 0).astype(int)
    both = np.hstack([counts * (languages == each)[:, None] for each in (0, 1)])
    features = replace(features_of(both[:, both.any(axis=0)]), languages=languages)
    labels = np.full(both.shape[1], LOOSE)
    labels[both.any(axis=0)] = clustered(features, languages, 2 * SUBJECTS + 1)
    first, second = labels.reshape(2, -1)[:, : IN_SUBJECTS + GENERAL]
    assert len({*first[IN_SUBJECTS:], *second[IN_SUBJECTS:]}) == 1
    assert second[-1] not in second[:IN_SUBJECTS]


def test_by_meaning_a_word_and_its_translations_share_a_cluster():
    rng, docs = np.random.default_rng(0), np.arange(900)
    subjects, languages, counts = docs % 5, docs // 5 % 3, np.zeros((900, 3 * 5 * 6), int)
    for _ in range(3):
        counts[docs, (languages * 5 + subjects) * 6 + rng.integers(6, size=900)] = 1
    meaning = np.eye(5, 16)[subjects] + np.eye(3, 16, 5)[languages] + rng.normal(0, 0.2, (900, 16))
    features = replace(features_of(counts), meaning=meaning.astype(np.float32), languages=languages)
    assert same_partition(clustered(features, languages, 5), np.arange(90) // 6 % 5)
