import pytest

from coclust.analysis.sweep_fits import Problem, batches, fit_batch
from coclust.analysis.sweep_tables import Results
from coclust.corpus.samples import load_sample


@pytest.fixture
def teaching():
    return load_sample("teaching")


@pytest.fixture
def results_of():
    def fit_all(corpus, sweep):
        problem = Problem.of(corpus, sweep)
        points = (point for batch in batches(sweep.cells) for point in fit_batch(problem, batch))
        return Results(sweep, corpus.fingerprint, {point.key: point for point in points})

    return fit_all
