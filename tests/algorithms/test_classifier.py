"""Learn's regression against a literal one, and the corrected share against its promises."""

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.stats import binomtest

from coclust.algorithms.classifier.points import Plotter, Points
from coclust.algorithms.classifier.ridge import DOUBT, NOISE, Ridge
from coclust.algorithms.shares import corrected_share, wilson


def random_points(rng, count):
    letters = csr_array(rng.random((count, 9)) * (rng.random((count, 9)) < 0.3))
    return Points(rng.standard_normal((count, 5)) / 2, letters, np.zeros(count, bool))


def literal_score(points, guess, answer, weights, point, its_guess):
    """One theme's ridge regression, with every feature written out."""
    full = (weights == 1).astype(float)
    rows = np.column_stack(
        [points.dense, points.letters.toarray(), full, DOUBT**0.5 * guess * full]
    )
    scaled = rows.T * weights / NOISE
    fitted = np.linalg.solve(scaled @ rows + np.eye(rows.shape[1]), scaled @ (answer - guess))
    row = [*point.dense[0], *point.letters.toarray()[0], 1, DOUBT**0.5 * its_guess]
    return its_guess + fitted @ row


def test_the_scores_and_those_left_out_are_a_literal_ridge_regressions():
    rng = np.random.default_rng(0)
    points, new = random_points(rng, 14), random_points(rng, 1)
    guesses, answers = (rng.random((2, 14, 3)) < 0.4).astype(float)
    answers[:4, 2] = np.nan  # a theme that was added later
    weights = np.where(np.arange(14) < 11, 1, 0.3)
    ridge = Ridge.fit(points, guesses, answers, weights)
    for theme in range(3):

        def literal(left_out, point, guess, theme=theme):
            docs = np.setdiff1d(np.flatnonzero(~np.isnan(answers[:, theme])), left_out)
            own = guesses[docs, theme], answers[docs, theme], weights[docs]
            return pytest.approx(literal_score(points[docs], *own, point, guess), abs=1e-5)

        assert ridge.scores(new, np.ones((1, 3)))[0, theme] == literal([], new, 1)
        for doc in range(11):
            one = points[np.array([doc])]
            assert ridge.left_out[doc, theme] == literal([doc], one, guesses[doc, theme])


def test_a_misspelt_word_is_like_the_right_one():
    counts = csr_array(np.eye(3))
    points = Plotter.of(["luggage", "lugage", "delay"], counts, None, None).points(
        counts, None, None
    )
    dots = points.dot(points)
    assert dots[0, 1] > 0.3 * dots[0, 0] and dots[0, 2] == 0


@pytest.mark.parametrize("share", [0.03, 0.3])
@pytest.mark.parametrize("spread", [0, 0.6])
def test_a_biased_classifier_gives_an_unbiased_share_whose_interval_covers(share, spread):
    rng = np.random.default_rng(0)
    truth = rng.random(2000) < share
    predicted = np.where(truth, rng.random(2000) < 0.7, rng.random(2000) < share / 10) * 1.0
    weights = np.exp(spread * (rng.standard_normal(2000) + truth))
    real, found, plain = np.average(truth, weights=weights), [], []
    for _ in range(400):
        sample = rng.choice(2000, 200, replace=False)
        found.append(corrected_share(predicted, weights, sample, truth[sample]))
        plain.append(np.average(truth[sample], weights=weights[sample]))
    errors = np.array([each.share for each in found]) - real
    assert abs(errors.mean()) < 0.003
    assert np.abs(errors).mean() < 0.8 * np.abs(plain - real).mean()
    assert 0.92 <= np.mean([each.low <= real <= each.high for each in found]) < 0.995


def test_coding_everything_leaves_no_doubt():
    found = corrected_share(np.zeros(4), np.array([3.0, 1, 1, 1]), np.arange(4), np.arange(4) == 0)
    assert (found.share, found.low, found.high) == (0.5, 0.5, 0.5)


def test_wilsons_interval_is_scipys():
    assert wilson(7 / 20, 20) == pytest.approx(binomtest(7, 20).proportion_ci(method="wilson"))
