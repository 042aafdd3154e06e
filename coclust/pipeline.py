"""Corpus and settings in, Run out. A changed setting recomputes only the stages after it."""

import time

from coclust.algorithms.cuts import seed_counts
from coclust.algorithms.model import OnStep, Step, ignore_step
from coclust.cache import Cache
from coclust.corpus.matrix import build_matrix
from coclust.corpus.model import Corpus, OnProgress, TermMatrix
from coclust.corpus.text_settings import TextSettings
from coclust.features.build import build_features
from coclust.methods import METHODS
from coclust.run import Run
from coclust.settings import Settings

_matrices = Cache(size=6, entries=lambda matrix: matrix.counts.nnz)
_features = Cache(size=6, entries=lambda features: features.joint.nnz)


def _as_steps(on_step: OnStep) -> OnProgress:
    return lambda stage, progress: on_step(Step(stage, progress))


def term_matrix(corpus: Corpus, text: TextSettings, on_step: OnStep = ignore_step) -> TermMatrix:
    return _matrices.get(
        (corpus.digest, text), lambda: build_matrix(corpus, text, _as_steps(on_step))
    )


def fit(corpus: Corpus, settings: Settings, on_step: OnStep = ignore_step) -> Run:
    on_step(Step("Counting words", 0.0))
    matrix = term_matrix(corpus, settings.text, on_step)
    on_step(Step("Weighting words", 0.0))
    features = _features.get(
        (corpus.digest, settings.text, settings.features),
        lambda: build_features(
            matrix.counts, settings.features, matrix.additional, _as_steps(on_step)
        ),
    )
    started = time.perf_counter()
    method = METHODS[settings.method]
    clustering = method.fit(features, settings.seed, on_step, **settings.parameters)
    return Run(corpus, matrix, features, settings, clustering, time.perf_counter() - started)


def without_refit(run: Run, settings: Settings) -> Run | None:
    """The run that `settings` would give, if `run`'s annealing path or merge tree holds it."""
    held, wanted = run.settings.flat(), settings.flat()
    changed = {name for name in held | wanted if held.get(name) != wanted.get(name)}
    if not changed:
        return run
    path = run.clustering.path
    if path and changed == {"alpha"} and abs(path.alphas - wanted["alpha"]).min() < 1e-9:
        return run.at_alpha(wanted["alpha"])
    if run.clustering.tree and changed <= {"doc_clusters", "word_clusters"}:
        names = ("doc_clusters", "word_clusters", "doc_seeds", "word_seeds")
        seeds = {
            seed_counts(run.features, *map(each.__getitem__, names)) for each in (held, wanted)
        }
        if len(seeds) == 1:
            return run.cut(wanted["doc_clusters"], wanted["word_clusters"])
    return None


def forget() -> None:
    """Drop every cached matrix."""
    _matrices.clear()
    _features.clear()
