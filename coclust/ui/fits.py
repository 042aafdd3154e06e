"""The run that the controls ask for: at once if it is at hand, otherwise from a background fit."""

from dataclasses import dataclass, replace

import streamlit as st

from coclust import pipeline
from coclust.cache import Cache
from coclust.corpus.model import Corpus
from coclust.methods import ALPHA
from coclust.run import Run, run_id
from coclust.settings import Settings
from coclust.themes import Themes
from coclust.ui import session
from coclust.ui.jobs import Job
from coclust.ui.progress import job_status
from coclust.ui.visitors import Visitor

ANNEALING_METHOD, MERGING_METHOD = "ibcc", "aibcc"

# Keyed by content, so a class on one corpus shares its fits and nobody gets another's text.
_shared_runs = Cache(size=9, entries=lambda run: run.features.joint.nnz)


@dataclass(frozen=True)
class Fit:
    """Either `run` is the answer, or `job` is at it (or has stopped or failed)."""

    run: Run | None
    job: Job[Run] | None = None
    outdated: Run | None = None  # this method's last run on this corpus, to show dimmed meanwhile


def request(method: str | None = None) -> Fit:
    """The current corpus and controls, fitted with `method` or with the method that is shown."""
    visitor, corpus, settings = session.visitor(), session.corpus(), session.settings(method)
    earlier = visitor.latest_runs.get(settings.method)
    latest = earlier if earlier and earlier.corpus.fingerprint == corpus.fingerprint else None
    slot, whole = _slot(settings.method), _whole_path(settings)
    key = run_id(corpus, whole)
    run = latest and pipeline.without_refit(latest, settings)
    if not run and visitor.workspace.has_run(run_id(corpus, settings)):
        run = visitor.workspace.load_run(run_id(corpus, settings))
    if not run:
        job = visitor.job(slot, key, lambda job: _fit(visitor, corpus, whole, job))
        if job.state != "done" or job.result is None:
            return Fit(None, job, latest)
        run = pipeline.without_refit(job.result, settings) or job.result
    elif slot in visitor.jobs and visitor.jobs[slot].key != key:
        visitor.drop_job(slot)
    visitor.save_run(run, earlier)
    visitor.latest_runs[settings.method] = run
    return Fit(
        replace(
            run, corpus=corpus, themes=Themes(annotations=visitor.workspace.annotations(run.id))
        )
    )


def require_run(method: str | None = None) -> Run:
    """The run with the user's names on it. Until it is ready, show progress and end the page."""
    fit = request(method)
    if fit.run is None:
        fit_status(fit, method)
        st.stop()
    return fit.run


def fit_status(fit: Fit, method: str | None = None, key: str = "fit") -> None:
    """Progress and Stop, or why there is no run and a way to try again."""
    if fit.job:
        slot = _slot(session.settings(method).method)
        job_status(fit.job, key, retry=lambda: session.visitor().drop_job(slot))


def forget_everything() -> None:
    """Clear the memory too, after a visitor has deleted their data."""
    session.visitor().forget()
    _shared_runs.clear()
    pipeline.forget()


def _slot(method: str) -> str:
    return f"fit-{method}"


def _whole_path(settings: Settings) -> Settings:
    """Anneal to the end whatever α is, so that moving α needs no refit."""
    alpha = settings.parameters.get("alpha", 1.0)
    if settings.method == ANNEALING_METHOD and alpha < ALPHA.default and alpha == round(alpha, 2):
        return settings.changed(alpha=ALPHA.default)
    return settings


def _fit(visitor: Visitor, corpus: Corpus, settings: Settings, job: Job[Run]) -> Run:
    key = run_id(corpus, settings)
    if visitor.workspace.has_run(key):
        return visitor.workspace.load_run(key)
    shared = _shared_runs.get(key, lambda: pipeline.fit(corpus, settings, job.on_step))
    # The same content may go by another file name for another visitor.
    run = replace(shared, corpus=corpus)
    job.on_progress("Saving", 1.0)
    visitor.save_run(run, visitor.latest_runs.get(settings.method))
    return run
