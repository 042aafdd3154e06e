from itertools import pairwise

import numpy as np
import pytest

from coclust.algorithms.cuts import at_alpha
from coclust.algorithms.ibcc import continuation
from coclust.algorithms.ibcc.annealing import SMALLEST_STEP, next_alpha
from coclust.algorithms.model import Clustering
from coclust.errors import InputError
from coclust.methods import METHODS
from tests.algorithms import literal
from tests.algorithms.literal import features_of, planted

FEATURES = features_of(planted(4, noise=0.25)[0])


def anneal(**values):
    return METHODS["ibcc"].fit(FEATURES, 3, **{"doc_clusters": 5, "word_clusters": 7, **values})


@pytest.fixture(scope="module", params=[True, False], ids=["ours", "published"])
def resplit(request):
    return request.param


@pytest.fixture(scope="module")
def whole(resplit):
    return anneal(resplit=resplit)


@pytest.mark.parametrize("alpha", [0.01, 0.5, 0.57, 0.74, 0.79, 0.8, 0.87, 0.93, 0.98])
def test_ending_early_equals_that_frame_of_the_whole_run(whole, resplit, alpha):
    short, frame = anneal(alpha=alpha, resplit=resplit), at_alpha(whole, alpha)
    np.testing.assert_array_equal(short.doc_labels, frame.doc_labels)
    np.testing.assert_array_equal(short.word_labels, frame.word_labels)
    np.testing.assert_array_equal(short.doc_memberships, frame.doc_memberships)
    assert short.notes == frame.notes
    assert [s.values for s in short.steps] == [s.values for s in whole.steps[: len(short.steps)]]
    assert frame.path is whole.path


def test_the_path_lands_on_every_hundredth_with_small_steps_where_it_is_steep(whole):
    alphas = np.array([step.values["alpha"] for step in whole.steps])
    assert whole.path.alphas.tolist() == [each / 100 for each in range(1, 100)]
    assert set(whole.path.alphas) < set(alphas)
    assert np.diff(alphas).min() >= SMALLEST_STEP / 2


def test_the_step_divides_by_the_slope():
    assert next_alpha(0.7, 0.71, slope=2.0, wanted_rise=0.01) == pytest.approx(0.705)
    assert next_alpha(0.7, 0.71, slope=900, wanted_rise=0.01) == pytest.approx(0.702)
    assert next_alpha(0.7, 0.71, slope=0.1, wanted_rise=0.01) == 0.71
    assert next_alpha(0.7, 0.71, slope=0.0, wanted_rise=0.01) == 0.71


def test_a_run_can_end_between_hundredths():
    assert anneal(alpha=0.995).path.alphas[-2:].tolist() == [0.99, 0.995]


def first_split(found):
    return next(step.values["alpha"] for step in found.steps if step.values["i_out"] > 0)


def critical_alpha():
    joint = FEATURES.joint.toarray()
    scaled = joint / np.sqrt(np.outer(joint.sum(axis=1), joint.sum(axis=0)))
    return 1 / (1 + np.linalg.svd(scaled, compute_uv=False)[1] ** 2)


def test_the_first_split_comes_where_theory_puts_it(resplit, monkeypatch):
    # Theory speaks of updates that run until nothing moves.
    monkeypatch.setattr(continuation, "PUBLISHED_TOLERANCE", 1e-5)
    found = anneal(resplit=resplit)
    assert critical_alpha() - 0.01 < first_split(found) < critical_alpha() + 0.03
    before = at_alpha(found, first_split(found) - 0.02)
    assert not before.doc_labels.any()
    assert "no clusters yet" in before.notes[0]


def test_the_published_threshold_only_delays_the_first_split():
    assert critical_alpha() < first_split(anneal(resplit=False)) < critical_alpha() + 0.05


def test_frames_stay_within_the_counts_and_match_the_curve(whole):
    assert whole.path.docs.clusters.max() < 5
    assert whole.path.words.clusters.max() < 7
    for step in whole.steps:
        if step.values["alpha"] in (0.8, 0.9, 0.99):
            frame = at_alpha(whole, step.values["alpha"])
            q_docs, q_words = frame.doc_memberships, frame.word_memberships
            parts = literal.i_out_parts(FEATURES, q_docs.astype(float), q_words.astype(float))
            assert step.values["i_out"] == pytest.approx(sum(parts), abs=0.005)


def test_clusters_keep_their_ids():
    path = anneal(doc_clusters=4).path
    labels = [path.docs.labels(frame) for frame in range(path.frame_at(0.85), len(path.alphas))]
    assert len(set(labels[0])) == 4
    assert all((before == after).all() for before, after in pairwise(labels))


def test_a_run_without_a_path_says_so():
    with pytest.raises(InputError, match="no annealing path"):
        at_alpha(Clustering(np.zeros(3, int)), 0.8)
