"""Fitting a sweep's cells, in this process or another, and timing every method alike."""

import logging
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust import pipeline
from coclust.algorithms.model import OTHER
from coclust.analysis.scores import SCORE_LABELS, run_scores
from coclust.corpus.model import Corpus, Layout, Source, TermMatrix
from coclust.errors import InputError, Stopped
from coclust.features.build import build_features
from coclust.features.meaning.encoder import NoModel
from coclust.features.model import Encoded
from coclust.features.weights import unit_rows
from coclust.methods import METHODS
from coclust.progress import OnStep, Step, ignore_step
from coclust.run import Run
from coclust.settings import Settings
from coclust.sweeps.grid import RELEASE, Cell, Sweep

_LOG = logging.getLogger(__name__)
# One fit holds these settings' other values too, on its annealing path or in its merge tree.
_HELD = {"ibcc": ("alpha",), "aibcc": ("doc_clusters", "word_clusters")}
NO_MODEL = "No language model could be had, so this fit uses words alone."
_warmed_up: set[tuple[str, bool, bool, bool, bool]] = set()


@dataclass(frozen=True, eq=False)
class Point:
    """What a cell gave: its measures and document labels, or else an `error`."""

    key: str
    measures: Mapping[str, float] = field(default_factory=dict)
    doc_labels: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint8))  # Other is 255
    notes: tuple[str, ...] = ()
    error: str = ""


@dataclass(frozen=True, eq=False)
class Problem:
    """The counts, sentence vectors and class numbers: no text, as it may go to other machines."""

    corpus: Corpus
    matrix: TermMatrix
    by_meaning: frozenset[str] = frozenset()  # the values of `similarity` that come to that here
    meaning: tuple[TermMatrix, Encoded] | None = None  # unless no model can be had
    release: str = RELEASE

    @classmethod
    def of(cls, corpus: Corpus, sweep: Sweep, on_step: OnStep = ignore_step) -> "Problem":
        matrix = pipeline.term_matrix(corpus, sweep.cells[0].settings.text, on_step)
        by_meaning, meaning = set(), None
        for settings in {cell.settings.features: cell.settings for cell in sweep.cells}.values():
            if wider := pipeline.meaning_matrix(corpus, settings, on_step):
                by_meaning.add(settings.features.similarity)
                with suppress(NoModel):
                    meaning = _unworded(wider), pipeline.encoded(corpus, wider, settings, on_step)
        classes = None
        if corpus.labels is not None:
            numbers = {label: str(n) for n, label in enumerate(dict.fromkeys(corpus.labels))}
            classes = tuple(label and numbers[label] for label in corpus.labels)
        empty = pd.DataFrame()
        source = Source("", empty, ())
        return cls(
            Corpus(
                "", source, Layout(), None, empty, None, (), classes, (), (), corpus.fingerprint
            ),
            _unworded(matrix),
            frozenset(by_meaning),
            meaning,
        )


def _unworded(matrix: TermMatrix) -> TermMatrix:
    return replace(matrix, words=(), terms=(), status=(), stop_words=(), notes=())


def batches(cells: Iterable[Cell]) -> list[list[Cell]]:
    """The cells in groups that one fit can serve, the highest α first."""
    groups = defaultdict(list)
    for cell in cells:
        values = cell.settings.flat() | dict.fromkeys(_HELD.get(cell.settings.method, ()))
        groups[repr((values, cell.word_clusters_from))].append(cell)
    return [
        sorted(group, key=lambda cell: -cell.settings.parameters.get("alpha", 0))
        for group in groups.values()
    ]


def fit_batch(
    problem: Problem, cells: Sequence[Cell], on_step: OnStep = ignore_step
) -> Iterator[Point]:
    """A point for each cell. Only Stopped, from `on_step`, ends it early."""
    if problem.release != RELEASE:
        raise InputError(
            f"A worker has Coclust Explorer {RELEASE}, and this sweep needs {problem.release}."
        )
    fitted: Run | None = None
    seconds_at: dict[float, float] = {}
    for cell in cells:
        key, settings = cell.key(problem.corpus.fingerprint), cell.settings
        try:
            if cell.word_clusters_from:
                leader = _timed_fit(problem, cell.word_clusters_from, on_step)[0]
                settings = settings.changed(word_clusters=len(leader.clustering.ids("word")))
            run = fitted and pipeline.without_refit(fitted, settings)
            if not run:
                fitted, seconds_at = _timed_fit(problem, settings, on_step)
                run = fitted
            on_step(Step("Scoring", 1.0))
            point = _point(key, run, seconds_at)
        except Stopped:
            raise
        except InputError as error:
            point = Point(key, error=str(error))
        except Exception as error:
            _LOG.exception("A fit of a sweep failed")
            point = Point(key, error=f"The fit failed ({type(error).__name__}). See the log.")
        yield point


def _timed_fit(
    problem: Problem, settings: Settings, on_step: OnStep
) -> tuple[Run, dict[float, float]]:
    """A run, and the seconds that it took to reach each α.

    It starts from the counts, because shared Features would bring another fit's seed clusters.
    """
    chosen = settings.features
    by_meaning = chosen.similarity in problem.by_meaning and chosen.top_k != 0
    matrix, encoded = (by_meaning and problem.meaning) or (problem.matrix, None)
    _warm_up(settings, encoded is not None, on_step)
    seconds_at: dict[float, float] = {}

    def watch(step: Step) -> None:
        if "alpha" in step.values:
            seconds_at[step.values["alpha"]] = time.perf_counter() - started
        on_step(step)

    started = time.perf_counter()
    features = build_features(
        matrix.counts, chosen, matrix.additional, lambda step: watch(Step(step.stage, 0)), encoded
    )
    if by_meaning and not encoded:
        features = replace(features, notes=(NO_MODEL, *features.notes))
    run = pipeline.fitted(problem.corpus, matrix, features, settings, watch)
    return replace(run, seconds=time.perf_counter() - started), seconds_at


def _warm_up(settings: Settings, by_meaning: bool, on_step: OnStep) -> None:
    """Fit a tiny table off the clock, so that no fit pays for imports or for loading kernels."""
    top_k, svd = bool(settings.features.top_k), bool(settings.features.svd_dims)
    kind = settings.method, top_k, svd, settings.parameters.get("hard", False), by_meaning
    if kind in _warmed_up:
        return
    blocks = np.kron(np.eye(4), np.full((15, 20), 2.0)) + 0.2
    counts = csr_array(np.random.default_rng(0).poisson(blocks).astype(np.float32))
    tiny = Settings.of(
        method=settings.method, doc_clusters=3, top_k=3 * top_k, svd_dims=5 * svd, hard=kind[3]
    )
    encoded = None
    if by_meaning:
        tiny, vectors = tiny.changed(top_k=3), unit_rows(counts).toarray().astype(np.float32)
        encoded = Encoded("", vectors)
    METHODS[tiny.method].fit(
        build_features(counts, tiny.features, encoded=encoded),
        on_step=lambda step: on_step(Step("Preparing the fast code", 0.0)),
        **tiny.parameters,
    )
    _warmed_up.add(kind)


def _point(key: str, run: Run, seconds_at: Mapping[float, float]) -> Point:
    clustering, alpha = run.clustering, run.settings.parameters.get("alpha", -1)
    measures = {name: score for name, score in run_scores(run).items() if name in SCORE_LABELS}
    measures["found_doc_clusters"] = len(clustering.ids("doc"))
    if run.settings.parameters.get("other"):
        measures["in_other"] = float(np.mean(clustering.doc_labels == OTHER))
    if clustering.word_labels is not None:
        measures["found_word_clusters"] = len(clustering.ids("word"))
    for step in clustering.steps:
        if step.values.get("alpha") == alpha:
            measures |= {name: float(step.values[name]) for name in ("iterations", "i_out")}
    measures["seconds"] = seconds_at.get(alpha, run.seconds)
    notes = (*run.features.notes, *clustering.notes)
    return Point(key, measures, clustering.doc_labels.astype(np.uint8), notes)
