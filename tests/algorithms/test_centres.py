import numpy as np

from coclust.algorithms.centres import centres_of, place
from coclust.features.expansion import centred
from coclust.features.weights import indicator


def test_as_many_later_texts_as_fitted_ones_fit_no_theme():
    """A tenth of the texts are strays, which the search has put in some theme all the same."""
    rng = np.random.default_rng(0)
    subjects, labels = rng.normal(size=(16, 384)), np.arange(800) % 16

    def texts():
        is_stray = np.arange(800)[:, None] < 80
        vectors = subjects[labels] * np.where(is_stray, 0.15, 1) + rng.normal(size=(800, 384))
        return centred(vectors.astype(np.float32), np.zeros(1, np.float32))

    fitted, later = texts(), texts()
    centres = centres_of(fitted, indicator(labels))
    before, after = ((place(centres, each, None).main < 0).sum() for each in (fitted, later))
    assert 0.9 * after <= before <= 1.1 * after and after > 20


def test_a_theme_of_doubtful_members_keeps_its_centre():
    rng = np.random.default_rng(0)
    labels = np.append(np.arange(200) % 2, [2] * 100)
    vectors = np.eye(3, 32)[labels] * (labels < 2)[:, None] * 20 + rng.normal(size=(300, 32))
    vectors = centred(vectors.astype(np.float32), np.zeros(1, np.float32))
    assert centres_of(vectors, indicator(labels)).themes.any(axis=1).all()
