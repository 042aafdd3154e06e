import numpy as np
import pytest

from coclust.algorithms.model import LOOSE
from coclust.algorithms.sibcc.workers import Workers
from coclust.algorithms.word_clusters import firmness
from coclust.algorithms.word_clusters import method as words
from coclust.algorithms.word_clusters.firmness import Usage
from coclust.algorithms.word_clusters.method import place_words, split_words, word_clusters
from coclust.progress import ignore_step
from tests.algorithms.literal import features_of, one_hot, same_partition

SUBJECTS, EACH, GENERAL, RARE = 6, 12, 10, 60
IN_SUBJECTS = SUBJECTS * EACH


def corpus(seed=0, documents=900):
    """Three themes of two subjects each, then words used everywhere, then rare words at random."""
    rng = np.random.default_rng(seed)
    subjects = np.arange(documents) % SUBJECTS
    own = subjects[:, None] == np.repeat(range(SUBJECTS), EACH)
    rates = [np.where(own, 0.4, 0.004), np.full((documents, GENERAL), 0.4)]
    counts = rng.poisson(np.hstack([*rates, np.full((documents, RARE), 0.008)]))
    counts[counts.sum(axis=1) == 0, IN_SUBJECTS] = 1
    return features_of(counts), subjects // 2


def clustered(features, docs, count, seed=0, loose=True):
    with Workers(seed, ignore_step) as workers:
        return word_clusters(features, docs, count, workers, loose)


@pytest.mark.parametrize("sampled", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_subjects_background_and_loose_words_are_told_apart(seed, sampled, monkeypatch):
    if sampled:
        monkeypatch.setattr(words, "SEARCHED_ENTRIES", 4_000)
        monkeypatch.setattr(words, "SEARCHED_WORDS", 70)
    labels = clustered(*corpus(seed), SUBJECTS + 1, seed)
    subjects, general, rare = np.split(labels, [IN_SUBJECTS, IN_SUBJECTS + GENERAL])
    assert same_partition(subjects, np.repeat(range(SUBJECTS), EACH))
    assert set(general) == set(range(SUBJECTS + 1)) - set(subjects)
    assert np.isin(rare, subjects).mean() < 0.1
    assert (rare == LOOSE).mean() > 0.7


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
    usage, vectors = Usage.of(features.word_joint), literal_vectors(features)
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
    usage, vectors = Usage.of(features.word_joint).with_themes(docs), literal_vectors(features)
    themes = one_hot(docs) * usage.lengths[:, None]
    expected = np.zeros((9, 2))
    for word, cluster in np.ndindex(expected.shape):
        rest = vectors @ (usage.weights * (labels == cluster) * (np.arange(9) != word))
        rest += usage.themes_say * themes @ np.linalg.lstsq(themes, rest)[0]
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
