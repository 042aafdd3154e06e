"""Corpus and settings in, Run out. A changed setting recomputes only the stages after it."""

import time

from coclust.algorithms.model import OnStep, Step, ignore_step
from coclust.cache import Cache
from coclust.corpus.matrix import build_matrix
from coclust.corpus.model import Corpus, TermMatrix
from coclust.corpus.text_settings import TextSettings
from coclust.features.build import build_features
from coclust.methods import METHODS
from coclust.run import Run
from coclust.settings import Settings

_matrices = Cache(size=6)
_features = Cache(size=6)


def term_matrix(corpus: Corpus, text: TextSettings, on_step: OnStep = ignore_step) -> TermMatrix:
    def report(stage: str, progress: float) -> None:
        on_step(Step(stage, progress))

    return _matrices.get((corpus.fingerprint, text), lambda: build_matrix(corpus, text, report))


def fit(corpus: Corpus, settings: Settings, on_step: OnStep = ignore_step) -> Run:
    matrix = term_matrix(corpus, settings.text, on_step)
    on_step(Step("Weighting words", 0.0))
    features = _features.get(
        (corpus.fingerprint, settings.text, settings.features),
        lambda: build_features(matrix.counts, settings.features, matrix.additional),
    )
    started = time.perf_counter()
    method = METHODS[settings.method]
    clustering = method.fit(features, settings.seed, on_step, **settings.parameters)
    return Run(corpus, matrix, features, settings, clustering, time.perf_counter() - started)
