"""The arithmetic of tone, beside scikit-learn's."""

import numpy as np
from scipy.special import softmax
from sklearn.kernel_ridge import KernelRidge
from sklearn.preprocessing import normalize

from coclust.features.tone import scoring


def test_the_regression_is_kernel_ridge(monkeypatch):
    monkeypatch.setattr(scoring, "_ROWS_AT_ONCE", 7)
    rng = np.random.default_rng(0)
    known, vectors = np.split(normalize(rng.normal(size=(50, 6))), [20])
    targets = rng.normal(size=(20, 3))
    expected = KernelRidge(alpha=1, kernel="rbf", gamma=2).fit(known, targets).predict(vectors)
    np.testing.assert_allclose(scoring._regressed(vectors, known, targets, 4, 3), 3 * expected)


def test_a_doubtful_text_follows_its_corpus():
    def chance_of_neither(usual):
        return softmax(scoring._lean_to_neither(np.tile(usual, (200, 1))))[1]

    assert chance_of_neither([0, 2, 0]) > 0.8 and chance_of_neither([0, 0, 2]) < 0.1
