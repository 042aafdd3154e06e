"""Each of sIBCC's steps must earn its keep, on corpora drawn so that it matters."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from coclust.algorithms.assign import affinities, evidence, profiles, reassigned, with_sizes
from coclust.algorithms.closeness import MEANING_SHARE, Likeness, Space, silhouette
from coclust.algorithms.sibcc import method as sibcc
from coclust.algorithms.sibcc.search import best
from coclust.algorithms.sibcc.sequential import Items, Partition
from coclust.algorithms.sibcc.weights import document_masses, with_masses
from coclust.algorithms.sibcc.workers import Workers
from coclust.algorithms.strays import MOST_OTHER, without_strays
from coclust.analysis.scores import label_scores
from coclust.features.build import build_features
from coclust.features.model import Encoded, FeatureSettings
from coclust.features.weights import indicator
from coclust.methods import METHODS


def answers(sizes, strays=0, seed=0, meaning=True, length=5, shared=0.0):
    """Short texts with sentence vectors. Every theme has four shades, so it can be cut up."""
    rng = np.random.default_rng(seed)
    themes = np.repeat(np.arange(len(sizes)), sizes)
    shades = 4 * themes + rng.integers(4, size=len(themes))
    rates = np.zeros((len(themes), 30 * len(sizes) + 150))
    rates[:, -150:] = 0.3 / 150
    for doc, (theme, shade) in enumerate(zip(themes, shades % 4, strict=True)):
        rates[doc, 30 * theme : 30 * theme + 10] = 0.05
        rates[doc, 30 * theme + 10 + 5 * shade :][:5] = 0.04
    rates = np.vstack([rates, np.full((strays, rates.shape[1]), 1 / rates.shape[1])])
    vectors = rng.normal(size=(len(rates), 96))
    vectors[: len(themes)] += 0.8 * rng.normal(size=(len(sizes), 96))[themes]
    vectors[: len(themes)] += 0.5 * rng.normal(size=(4 * len(sizes), 96))[shades]
    vectors += shared * rng.normal(size=96)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    encoded = Encoded("drawn", vectors.astype(np.float32)) if meaning else None
    counts = csr_array(rng.multinomial(length, rates / rates.sum(axis=1, keepdims=True)))
    features = build_features(counts, FeatureSettings(), encoded=encoded)
    return features, np.append(themes, np.full(strays, -1))


def fit(features, themes, seed=0, **values):
    return METHODS["sibcc"].fit(features, seed, doc_clusters=themes, **values).doc_labels


def accuracy(true, found):
    return label_scores(true, found)["accuracy"]


def test_a_theme_of_40_percent_stays_whole_and_one_of_4_is_not_padded():
    sizes = [400, 250, 150, 100, 60, 40]
    features, true = answers(sizes)
    found = fit(features, 6, other=False)
    np.testing.assert_allclose(np.bincount(found), sizes, rtol=0.1)
    assert accuracy(true, found) > 0.98
    assert accuracy(true, fit(features, 6, other=False, equal_sizes=True)) < 0.85
    assert label_scores(true, fit(features, None))["purity"] > 0.98


def test_equal_themes_stay_equal_and_few_of_their_documents_are_other():
    features, true = answers([100] * 8)
    found = fit(features, 8)
    assert accuracy(true, found) > 0.97 and np.mean(found < 0) < 0.02


def test_meaning_finds_what_too_few_words_cannot():
    def scored(meaning):
        features, true = answers([80] * 6, meaning=meaning, length=2)
        return accuracy(true, fit(features, 6, other=False))

    assert scored(True) > 0.97 > 0.85 > scored(False)


@pytest.mark.parametrize("shared", [0, 3], ids=["usual encoder", "all cosines high"])
@pytest.mark.parametrize("count", [6, None])
def test_strays_are_other_and_use_up_no_theme(shared, count):
    features, true = answers([100] * 6, strays=180, shared=shared)
    found = fit(features, count)
    both = np.sum((found < 0) & (true < 0))
    assert 2 * both / (np.sum(found < 0) + 180) > 0.85
    assert accuracy(true[true >= 0], found[true >= 0]) > 0.95
    assert fit(features, 6, other=False).min() == 0


def test_other_never_takes_a_third_of_a_corpus_nor_a_whole_theme():
    features, true = answers([110] * 2, strays=180)
    found = without_strays(Space.of(features), np.where(true < 0, 2, true))
    assert 0.25 < np.mean(found < 0) <= MOST_OTHER and set(found) == {-1, 0, 1, 2}


def test_mean_cosines_and_the_silhouette_equal_their_definitions():
    from sklearn.metrics import silhouette_score

    features, true = answers([12, 8, 5])
    space = Space.of(features)
    words = space.words.toarray()
    cosines = (
        1 - MEANING_SHARE
    ) * words @ words.T + MEANING_SHARE * space.meaning @ space.meaning.T
    others = (true[:, None] == np.arange(3))[None] & ~np.eye(25, dtype=bool)[:, :, None]
    expected = (cosines[:, :, None] * others).sum(axis=1) / others.sum(axis=1)
    np.testing.assert_allclose(space.mean_cosines(true), expected, atol=1e-6)
    distances = (1 - cosines) * (1 - np.eye(25))
    expected = silhouette_score(distances, true, metric="precomputed")
    assert silhouette(space, true, np.ones(25)) == pytest.approx(expected, abs=1e-5)


def test_the_likeness_of_joined_groups_equals_its_definition():
    features, true = answers([20, 12, 8, 10])
    likeness = Likeness(features, indicator(true))
    likeness.join(0, 3)
    similar, sizes = features.similarities.toarray(), np.bincount(true)
    similar /= np.sqrt(np.maximum(similar.sum(axis=0), 1e-30))
    joined, other = similar[np.isin(true, (0, 3))].sum(axis=0), similar[true == 1].sum(axis=0)
    overlap = joined @ other / np.linalg.norm(joined) / np.linalg.norm(other)
    centres = [features.meaning[true == each].mean(axis=0) for each in range(4)]
    cosines = [a @ centres[1] / np.linalg.norm(a) / np.linalg.norm(centres[1]) for a in centres]
    cosine = np.average([cosines[0], cosines[3]], weights=sizes[[0, 3]])
    assert likeness.overlaps(0)[1] == pytest.approx(overlap, abs=1e-5)
    assert likeness.to(0)[1] == pytest.approx(0.25 * overlap + 0.75 * cosine, abs=1e-5)


def test_reassigning_applies_the_rule_for_new_documents_with_each_left_out(monkeypatch):
    monkeypatch.setattr("coclust.algorithms.assign._MOST_ROUNDS", 1)
    features, true = answers([30, 15, 10], meaning=False)
    joint = with_masses(features.joint, document_masses(features.joint))
    labels = np.where(np.arange(55) % 4, true, (true + 1) % 3)
    expected = []
    for doc in range(55):
        left_out = np.where(np.arange(55) == doc, -1, labels)
        found = affinities(joint[[doc]], profiles(joint, left_out)[:3])
        expected.append(with_sizes(found, np.bincount(labels), evidence(joint[[doc]])).argmax())
    assert reassigned(joint, labels).tolist() == expected != labels.tolist()


def posts(seed):
    """Sixteen topics, in threads with words of their own, and in many styles."""
    rng = np.random.default_rng(seed)
    threads = np.arange(960) // 4
    topics, styles = threads % 16, rng.integers(40, size=960)
    kinds = ((topics, 200, 8, 0.3), (threads, 500, 4, 0.02), (styles, 200, 4, 0.02))
    blocks = [
        rng.multinomial(drawn, rng.dirichlet(np.full(words, even), groups.max() + 1)[groups])
        for groups, words, drawn, even in kinds
    ]
    return build_features(csr_array(np.hstack(blocks)), FeatureSettings())


def objective():
    """What the search alone reaches, as a mean over corpora whose topics overlap."""
    found = []
    for seed in range(6):
        features = posts(seed)
        joint = with_masses(features.joint, document_masses(features.joint))
        with Workers(seed, lambda step: None) as workers:
            labels, joint = sibcc.cluster_documents(joint, 960, features.n_words, 16, workers)
        found.append(Partition(Items.of(joint), labels).information())
    return np.mean(found)


def test_word_weights_keep_documents_from_being_misled_by_words_of_no_topic(monkeypatch):
    rng, topics = np.random.default_rng(0), np.arange(900) % 12
    own = (np.arange(300) // 25 == topics[:, None]) / 25
    chatter = rng.multinomial(25, np.full(400, 1 / 400), 900)
    counts = csr_array(np.hstack([rng.multinomial(3, own), chatter]))
    features = build_features(counts, FeatureSettings())
    whole = accuracy(topics, fit(features, 12, other=False))
    monkeypatch.setattr(sibcc, "sharpened", lambda joint, *_: joint)
    assert whole > accuracy(topics, fit(features, 12, other=False)) + 0.01


@pytest.mark.parametrize(
    ("step", "idle"),
    [
        ("combine", lambda joint, found, rng: best(*found)),
        ("split_and_merge", lambda leader, rng: leader),
    ],
)
def test_group_moves_and_split_rounds_raise_the_objective(monkeypatch, step, idle):
    whole = objective()
    monkeypatch.setattr(sibcc, step, idle)
    assert whole > objective() * 1.001
