import pytest

from coclust.sweeps.fits import Problem, batches, fit_batch
from coclust.sweeps.results import Results


@pytest.fixture
def results_of():
    def fit_all(corpus, sweep):
        problem = Problem.of(corpus, sweep)
        points = (point for batch in batches(sweep.cells) for point in fit_batch(problem, batch))
        return Results(sweep, corpus.fingerprint, {point.key: point for point in points})

    return fit_all
