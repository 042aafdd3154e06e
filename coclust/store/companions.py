"""Further runs that give a report its annealing curve and its trajectory."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from coclust.corpus.model import FILTERED_OUT, Corpus
from coclust.errors import InputError
from coclust.pipeline import fit
from coclust.progress import OnStep, Step, ignore_step
from coclust.run import Run

_MOST_DOCUMENTS, _MOST_ENTRIES = 2000, 150_000


def companion_runs(run: Run, on_step: OnStep = ignore_step) -> list[Run]:
    """Fitted on a random sample of a large corpus, so that their time stays small beside `run`."""
    settings = run.settings.changed(svd_dims=0)
    if run.matrix.language:
        settings = settings.changed(language=run.matrix.language)
    if run.features.meaning is None:  # a sample might be small enough to go by meaning
        settings = settings.changed(similarity="words")
    wanted = [] if run.clustering.path else [settings.changed(method="ibcc")]
    if not run.clustering.tree:
        wanted.append(settings.changed(method="aibcc", word_clusters=None))

    def report(step: Step) -> None:
        on_step(Step(f"For the report's curves: {step.stage}", step.progress))

    corpus, companions = _sample(run), []
    for each in wanted:
        with suppress(InputError):  # a sample can be too small for the counts
            companions.append(fit(corpus, each, report))
    return companions


def _sample(run: Run) -> Corpus:
    rows, corpus = run.matrix.rows, run.corpus
    size = min(_MOST_DOCUMENTS, max(200, len(rows) * _MOST_ENTRIES // run.matrix.counts.nnz))
    if len(rows) <= 1.5 * size:
        return corpus
    left_out = np.array(corpus.left_out, dtype=object)
    left_out[np.random.default_rng(run.settings.seed).permutation(rows)[size:]] = FILTERED_OUT
    return replace(corpus, left_out=tuple(left_out), fingerprint=f"sample of {run.id}")
