"""The run that the controls ask for: at once if it is at hand, otherwise from a background job."""

import time
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from coclust import pipeline
from coclust.cache import Cache
from coclust.corpus.model import Corpus
from coclust.features.meaning.download import FETCHING
from coclust.methods import ALPHA
from coclust.progress import Step
from coclust.run import Run, run_id
from coclust.settings import Settings
from coclust.study import controls, editing
from coclust.study.open_study import OpenStudy
from coclust.ui import session
from coclust.ui.jobs import Job
from coclust.ui.progress import job_status
from coclust.ui.visitors import Visitor

ANNEALING_METHOD, MERGING_METHOD = "ibcc", controls.MERGING_METHOD
_PATIENCE = 0.6  # seconds; most continuations are over by then, and need not flash a progress bar

# Keyed by content, so a class on one corpus shares its fits and nobody gets another's text.
_shared_runs = Cache(size=9, entries=lambda run: run.features.joint.nnz)


@dataclass(frozen=True)
class Fit:
    """Either `run` is the answer, or `job` is at it (or has stopped or failed)."""

    run: Run | None
    job: Job[Run] | None = None
    outdated: Run | None = None  # what was last shown in its place, to show dimmed meanwhile


def request(method: str | None = None) -> Fit:
    """The study's corpus and controls fitted with `method`, or else whatever is on show."""
    wanted = method or session.shown()
    fit = (
        _own_themes(session.study()) if wanted == session.MINE else _fit_of(session.study(), wanted)
    )
    if fit.run and method is None:
        session.note_drawn(fit.run)
    return fit


def awaited(fit: Fit, method: str | None, until: float) -> Fit:
    """`fit` again once its job has ended, or as it is at the time `until` (of `time.monotonic`).

    Meanwhile its last result stays on the page, dimmed. That is much quicker than a progress bar,
    for which the browser draws the page again several times a second.
    """
    if not (fit.job and fit.outdated):
        return fit
    while fit.job.active and time.monotonic() < until:
        fit.job.wait(0.05)
        session.study_id()  # any use of session state lets the user's next click end this run
    return request(method) if fit.job.state == "done" else fit


def request_beside(settings: Settings, purpose: str) -> Fit:
    """A run to keep in the study, with no change to its controls or to what is on show."""
    visitor, study, corpus = session.visitor(), session.study(), session.corpus()
    job = visitor.job(
        _slot(study, purpose),
        run_id(corpus, settings),
        partial(_fit, visitor, study, corpus, settings),
    )
    return Fit(job.result if job.state == "done" else None, job)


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
        retry = partial(forget_job, method or session.shown())
        job_status(fit.job, key, retry, partial(_offer_to_go_without, key))


def _offer_to_go_without(key: str, step: Step) -> None:
    """A download can take long, and the user need not wait for it."""
    if not step.stage.startswith(FETCHING):
        return
    if session.controls()["tone"]:
        if st.button("Go on without tone", key=f"without-{key}", size="small"):
            session.change(tone=False)
            st.rerun()
        return
    hint = "No download, but rougher themes. Similarity, in the settings, changes this back."
    if st.button("Go on by words instead", key=f"without-{key}", help=hint, size="small"):
        session.change(similarity="words")
        st.rerun()


def forget_job(method: str) -> None:
    """So that a fit that stopped or failed is tried again."""
    session.visitor().drop_job(_slot(session.study(), method))


def forget_everything() -> None:
    """Clear the memory too, after a visitor has deleted their data."""
    session.visitor().forget()
    pipeline.forget()


def _slot(study: OpenStudy, method: str) -> str:
    """Two tabs on two studies, or two questions, must not stop each other's fits."""
    return f"fit-{method}-{study.key}-{study.id}"


def _own_themes(study: OpenStudy) -> Fit:
    visitor, slot = session.visitor(), _slot(study, session.MINE)
    if not (run := editing.current_themes(study)):
        work = study.work
        key = work.revision
        if slot in visitor.jobs and visitor.jobs[slot].state == "done":  # and undone since
            visitor.drop_job(slot)
        job = visitor.job(slot, key, lambda job: editing.current_run(study, job.on_step))
        job.wait(_PATIENCE)
        if not (run := editing.current_themes(study)):
            return Fit(None, job, study.opened(work.themes.run) if work.themes else None)
    visitor.drop_job(slot)
    return Fit(run)


def _fit_of(study: OpenStudy, method: str) -> Fit:
    visitor, corpus, settings = session.visitor(), study.corpus, study.settings(method)
    earlier = visitor.latest_runs.get(method)
    latest = earlier if earlier and earlier.corpus.fingerprint == corpus.fingerprint else None
    slot, whole = _slot(study, method), _whole_path(settings)
    key = run_id(corpus, whole)
    run = study.held_run(settings)
    if not run and latest and latest.corpus is corpus and not latest.saved_id:
        run = pipeline.without_refit(latest, settings)
    if not run:
        _drop_finished_jobs_of_other_studies(visitor, study)
        job = visitor.job(slot, key, lambda job: _fit(visitor, study, corpus, whole, job))
        if job.state != "done" or job.result is None:
            return Fit(None, job, latest)
        # What was recorded may differ from what was asked for, so only α is taken from that.
        wanted = job.result.settings.changed(**settings.parameters)
        run = pipeline.without_refit(job.result, wanted) or job.result
    elif slot in visitor.jobs and visitor.jobs[slot].key != key:
        visitor.drop_job(slot)
    visitor.keep_run(study, run, settings)
    return Fit(study.with_names(run))


def _drop_finished_jobs_of_other_studies(visitor: Visitor, study: OpenStudy) -> None:
    for slot, job in list(visitor.jobs.items()):
        if slot.startswith("fit-") and not slot.endswith(study.id) and job.state == "done":
            visitor.drop_job(slot)


def _whole_path(settings: Settings) -> Settings:
    """Anneal to the end whatever α is, so that moving α needs no refit."""
    alpha = settings.parameters.get("alpha", 1.0)
    if settings.method == ANNEALING_METHOD and alpha < ALPHA.default and alpha == round(alpha, 2):
        return settings.changed(alpha=ALPHA.default)
    return settings


def _fit(
    visitor: Visitor, study: OpenStudy, corpus: Corpus, settings: Settings, job: Job[Run]
) -> Run:
    if held := study.held_run(settings):
        return held
    study.recall_vectors()
    shared = _shared_runs.get(
        (corpus.digest, repr(settings)),
        lambda: pipeline.fit(corpus, settings, job.on_step),
        lambda: job.on_step(Step("Waiting for the same fit", 0.0)),
    )
    if shared.settings != pipeline.attainable(settings, corpus):  # the model may have come since
        shared = pipeline.fit(corpus, settings, job.on_step)
    # The same texts may go with other columns, and another name, for another visitor.
    run = replace(shared, corpus=corpus)
    job.on_step(Step("Saving", 1.0))
    visitor.keep_run(study, run, settings, shown=False)
    return run
