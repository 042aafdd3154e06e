"""Reading files and changing columns in the background, one after another, so that none is lost."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from coclust.progress import Step
from coclust.study.open_study import OpenStudy
from coclust.ui import session
from coclust.ui.jobs import Job
from coclust.ui.progress import job_status

_SLOT, _AWAITED = "load-", "awaited-loads"
_PATIENCE = 0.5  # seconds; most loads are over by then, and need not flash a progress bar


@dataclass(frozen=True)
class Opened:
    """The study that a tab should turn to, and the page, if not the one that it is on."""

    study_id: str
    page: str = ""
    question: str = ""


def turning_to(study: OpenStudy) -> Opened:
    return Opened(study.id, question=study.key)


def start(work: Callable[[Job], object]) -> Job:
    """`work` makes no Streamlit call. If it returns an Opened, this tab follows it."""
    visitor = session.visitor()
    dismiss()
    earlier = list(_loads().values())

    def in_turn(job: Job) -> object:
        for each in earlier:
            while each.active:
                job.on_step(Step("Waiting for the earlier change", 0.0))
                each.wait(0.1)
        return work(job)

    slot = f"{_SLOT}{secrets.token_hex(4)}-{session.study_id()}"
    _awaited().append(slot)
    job = visitor.job(slot, slot, in_turn)
    job.wait(_PATIENCE)
    return job


def cancel() -> None:
    """No load that is under way may turn this tab to its study any more."""
    _awaited().clear()


def dismiss() -> None:
    for slot, job in _loads().items():
        if job.state in ("failed", "stopped"):
            session.visitor().drop_job(slot)


def adopt(page: str) -> None:
    """Turn to a study that has finished loading, and leave `page` if it asks for another.

    Any use of session state can end this run, so a job is dropped only when all else is done.
    """
    for slot, job in _loads().items():
        opened = job.result if isinstance(job.result, Opened) else None
        if job.state != "done" or (opened and slot not in _awaited()):
            continue
        if opened:
            session.switch_to(opened.study_id, opened.question)
            if opened.page not in ("", page):
                st.switch_page(opened.page)
        session.visitor().drop_job(slot)


def status() -> bool:
    """Show the loads that are under way or have failed, and say whether there are any."""
    shown = {
        slot: job
        for slot, job in _loads().items()
        if job.active or (slot in _awaited() if job.state == "done" else failed_here(job))
    }
    for slot, job in shown.items():
        job_status(job, slot)
    if any(job.state in ("failed", "stopped") for job in shown.values()):
        st.button("Dismiss", on_click=dismiss, size="small")
    return bool(shown)


def failed_here(job: Job) -> bool:
    """Whether it failed or was stopped, in this tab's study, and has not been dismissed."""
    is_over = job.state in ("failed", "stopped")
    return is_over and job in _loads().values() and str(job.key).endswith(session.study_id())


def _loads() -> dict[str, Job]:
    jobs = dict(session.visitor().jobs)
    return {slot: job for slot, job in jobs.items() if slot.startswith(_SLOT)}


def _awaited() -> list[str]:
    """A tab that was reloaded in the middle of a load goes on waiting for it."""
    if _AWAITED not in st.session_state:
        st.session_state[_AWAITED] = [slot for slot, job in _loads().items() if job.active]
    return st.session_state[_AWAITED]
