import numpy as np
import pytest
from scipy.sparse import csr_array

from coclust.algorithms.learning import neighbours
from coclust.algorithms.learning.asking import LEAST_DOUBT, most_telling
from coclust.algorithms.learning.beliefs import RIDGE, Guidance, beliefs, centroid_cosines
from coclust.algorithms.learning.neighbours import Neighbourhood, spread, unit
from coclust.algorithms.splitting import divided
from coclust.features.build import build_features
from coclust.features.model import FeatureSettings


def planted(sizes, own_words=4.0, seed=0):
    """Noisy counts and vectors, of which each tells something of the class."""
    rng = np.random.default_rng(seed)
    classes = np.repeat(np.arange(len(sizes)), sizes)
    rates = np.kron(np.eye(len(sizes)), np.full(20, own_words / 20))[classes] + 0.04
    counts = np.hstack([rng.poisson(rates), np.ones((len(classes), 1))])
    centres = rng.standard_normal((len(sizes), 32))
    meaning = unit(centres[classes] + 1.5 * rng.standard_normal((len(classes), 32)))
    return csr_array(counts), meaning.astype(np.float32), classes


def guidance(groups, taught, count, vouched=()):
    examples = np.zeros((len(groups), count + 1), np.float32)
    examples[taught, groups[taught]] = 1
    barred = np.zeros(examples.shape, bool)
    return Guidance(groups, examples, barred, np.isin(np.arange(count + 1), vouched))


def learnt(neighbourhood, classes, each=3):
    count = classes.max() + 1
    taught = np.concatenate([np.flatnonzero(classes == n)[:each] for n in range(count)])
    groups = np.full(len(classes), count)
    groups[taught] = classes[taught]
    return beliefs(neighbourhood, guidance(groups, taught, count)).argmax(axis=1)


@pytest.mark.parametrize("anchors", [2500, 250])
@pytest.mark.parametrize("by_meaning", [True, False])
def test_three_examples_keep_a_large_class_whole_and_a_small_one_small(
    monkeypatch, by_meaning, anchors
):
    monkeypatch.setattr(neighbours, "ANCHORS", anchors)
    monkeypatch.setattr(neighbours, "_AT_ONCE", 170)
    counts, meaning, classes = planted((300, 100, 50, 30))
    neighbourhood = Neighbourhood.of(counts, meaning if by_meaning else None)
    assert not neighbourhood.links.diagonal().any()
    assert np.mean(learnt(neighbourhood, classes) == classes) > (0.97 if by_meaning else 0.8)


def test_the_parts_of_a_large_theme_that_have_no_example_stay_in_it():
    rng = np.random.default_rng(0)
    parts = np.repeat(np.arange(8), (100, 100, 100, 100, 40, 30, 20, 20))
    parts[:3] = 0, 1, 2  # the examples; part 3 has none
    classes = np.maximum(parts - 3, 0)
    centres = rng.standard_normal((8, 64))[parts] + rng.standard_normal((5, 64))[classes]
    meaning = unit(centres + rng.standard_normal(centres.shape)).astype(np.float32)
    neighbourhood = Neighbourhood.of(csr_array(np.ones((len(parts), 1))), meaning)
    assert np.mean(learnt(neighbourhood, classes) == classes) > 0.95


def test_meaning_teaches_where_the_words_say_nothing():
    counts, meaning, classes = planted((80, 40, 30), own_words=0)
    assert np.mean(learnt(Neighbourhood.of(counts, meaning), classes) == classes) > 0.95
    assert np.mean(learnt(Neighbourhood.of(counts, None), classes) == classes) < 0.6


def test_examples_that_agree_with_the_themes_move_next_to_nothing():
    counts, _, classes = planted((150, 100, 50, 30), own_words=2)
    believed = beliefs(Neighbourhood.of(counts, None), guidance(classes, [0, 1, 2], 4))
    assert np.mean(believed.argmax(axis=1) != classes) < 0.02


def test_teaching_one_theme_gives_nothing_of_an_unlike_one_to_its_rival():
    counts, meaning, classes = planted((60, 60))
    classes[:15] = 2
    believed = beliefs(Neighbourhood.of(counts, meaning), guidance(classes, np.arange(15), 3))
    assert np.mean(believed.argmax(axis=1) == np.repeat([2, 1], 60)) > 0.95


def test_a_theme_that_the_user_vouches_for_yields_to_examples_but_not_to_words():
    counts, meaning, classes = planted((60, 60, 60))
    classes[:4] = 3
    neighbourhood = Neighbourhood.of(counts, meaning)

    def kept(vouched, sureness):
        taught = guidance(classes, np.arange(4), 4, vouched)
        taught.examples[:] *= sureness
        return (beliefs(neighbourhood, taught).argmax(axis=1) == 0).sum()

    assert kept([], 0.5) < 10 and kept([0], 1) < 10 and kept([0], 0.5) > 50


def test_spreading_nears_its_closed_form():
    links = Neighbourhood.of(*planted((20, 20))[:2]).links
    values = np.random.default_rng(0).random((40, 3))
    exact = 0.2 * np.linalg.solve(np.eye(40) - 0.8 * links.toarray(), values)
    np.testing.assert_allclose(spread(links, values, 0.8, 80), exact, atol=1e-5)


def test_a_centroid_leaves_the_document_out():
    rng = np.random.default_rng(0)
    own, votes = unit(rng.standard_normal((9, 4))), rng.random((9, 3))
    literal = [
        unit(np.delete(votes, doc, 0).T @ np.delete(own, doc, 0)) @ own[doc] for doc in range(9)
    ]
    np.testing.assert_allclose(centroid_cosines(own, votes), literal)


def test_each_question_is_the_best_once_the_earlier_ones_are_answered():
    counts, meaning, classes = planted((30, 20, 10))
    neighbourhood, taught, free = Neighbourhood.of(counts, meaning), [0, 1], np.arange(2, 60)
    believed = np.random.default_rng(0).dirichlet(np.ones(4), 60)
    found = most_telling(neighbourhood, guidance(classes, taught, 3), believed, free, 4)
    kernel = neighbourhood.points.astype(float) @ neighbourhood.points.T
    doubt = 1 - believed[:, :-1].max(axis=1) + LEAST_DOUBT
    for question in found:
        noisy = kernel[np.ix_(taught, taught)] + RIDGE * np.eye(len(taught))
        left = kernel - kernel[:, taught] @ np.linalg.solve(noisy, kernel[taught])
        worth = np.maximum(left[:, free], 0) ** 2 @ doubt[free] * doubt**0.5
        worth /= left.diagonal() + RIDGE
        worth[taught] = 0
        assert question == worth.argmax()
        taught.append(question)


@pytest.mark.parametrize("sizes", [(200, 20), (60, 60), (1500, 300)])
def test_a_split_finds_parts_of_any_size(sizes):
    counts, _, classes = planted(sizes, own_words=6)
    features = build_features(counts, FeatureSettings())
    parts, _ = divided(features, np.arange(len(classes)), 2)
    assert max(np.mean(parts == classes), np.mean(parts != classes)) > 0.97


def test_examples_of_one_theme_alone_do_not_make_it_swallow_a_related_one():
    rng = np.random.default_rng(0)
    classes = np.repeat(np.arange(6), 50)
    centres = rng.standard_normal((6, 64))[classes] + rng.standard_normal((3, 64))[classes // 2]
    meaning = unit(centres + 2.5 * rng.standard_normal(centres.shape)).astype(np.float32)
    neighbourhood = Neighbourhood.of(csr_array(np.ones((len(classes), 1))), meaning)
    believed = beliefs(neighbourhood, guidance(classes, np.arange(12), 6)).argmax(axis=1)
    assert 50 <= (believed == 0).sum() < 70  # of 50, and the 50 of its neighbour
