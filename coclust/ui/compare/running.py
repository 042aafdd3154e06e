"""Starting a sweep in the background, stopping it, and going on from there."""

from functools import partial

import streamlit as st

from coclust.corpus.model import Corpus
from coclust.errors import InputError
from coclust.progress import Step
from coclust.sweeps.fits import Problem, batches, fit_batch
from coclust.sweeps.grid import Sweep
from coclust.sweeps.results import Results
from coclust.sweeps.saved import SweepStore
from coclust.ui import session, text
from coclust.ui.compare import earlier_sweeps, saved
from coclust.ui.jobs import LONG_JOBS, Job
from coclust.ui.progress import job_status

_SLOT = "sweep"
_NOT_YET = "Press “{}” to fit them. A link carries a sweep’s settings, and not its results."


def run_controls(results: Results, title: str, label: str) -> bool:
    """A button to start or go on, or else progress and Stop. True while points are to come."""
    job, keys = session.visitor().jobs.get(_SLOT), _keys(results)
    if job and job.active:
        if job.key != keys:
            text.caption("A sweep with other settings is running. Wait for it, or stop it.")
        job_status(job, _SLOT)
        return job.key == keys
    if job and job.key == keys and job.state == "failed":
        text.notice(job.error, "error")
    done, total = len(results.finished), len(results.sweep.cells)
    start = partial(_start, results, title)
    with st.container(horizontal=True, vertical_alignment="center"):
        if done < total:
            st.button("Run the rest" if done else label, type="primary", on_click=start)
        elif results.unfinished():
            again = "Try the failed fits again" if results.failures() else "Try again by meaning"
            st.button(again, on_click=start)
        text.caption(results.progress() + ("" if done else f" {_NOT_YET.format(label)}"))
        _delete_buttons(results)
        earlier_sweeps.earlier_sweeps()
    return False


def _keys(results: Results) -> frozenset[str]:
    return frozenset(cell.key(results.fingerprint) for cell in results.sweep.cells)


def _start(results: Results, title: str) -> None:
    visitor, corpus = session.visitor(), session.corpus()
    if corpus.fingerprint == results.fingerprint:  # another tab may have changed the corpus
        # This also makes the folder, if the server has room for one.
        earlier_sweeps.remember(results, title)
        if not visitor.workspace.is_on_disk:
            raise InputError(visitor.workspace.problem)
        visitor.drop_job(_SLOT)
        work = partial(_fit_the_rest, corpus, results.sweep, saved.store())
        visitor.job(_SLOT, _keys(results), work, LONG_JOBS)


def _fit_the_rest(corpus: Corpus, sweep: Sweep, store: SweepStore, job: Job[None]) -> None:
    cells = store.results(sweep, corpus.fingerprint).unfinished()
    total = len(sweep.cells)
    done = total - len(cells)

    def on_step(step: Step) -> None:
        job.on_step(
            Step(f"Fit {done + 1:,} of {total:,}: {step.stage}", (done + step.progress) / total)
        )

    problem = Problem.of(corpus, sweep, job.on_step)
    for batch in batches(cells):
        for point in fit_batch(problem, batch, on_step):
            on_step(Step("Saving", 1.0))  # a visitor who has just deleted their data gets no file
            store.add(point)
            done += 1


def _delete_buttons(results: Results) -> None:
    store = saved.store()
    others = store.point_keys() - results.points.keys()
    if not results.points and not others:
        return
    with st.popover("Delete results", type="tertiary"):
        for label, keys in (("this sweep", list(results.points)), ("other sweeps", list(others))):
            st.button(
                f"Delete the {len(keys):,} fits of {label}",
                on_click=store.remove,
                args=(keys,),
                disabled=not keys,
            )
