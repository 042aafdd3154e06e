"""Loading a corpus in the background. Until it is whole, the earlier one stays current."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from coclust.corpus.model import Corpus
from coclust.ui import session
from coclust.ui.jobs import Job
from coclust.ui.progress import job_status

_SLOT = "load-corpus"
Loaded = tuple[Corpus, dict[str, Any]]  # with any controls that suit it


def start(work: Callable[[Job[Loaded]], Loaded]) -> None:
    # Most loads are over at once, and need not flash a progress bar.
    session.visitor().job(_SLOT, object(), work).wait(0.5)


def cancel() -> None:
    session.visitor().drop_job(_SLOT)


def adopt() -> None:
    """Switch to a corpus that has finished loading."""
    job = session.visitor().jobs.get(_SLOT)
    if job and job.state == "done" and job.result:
        cancel()
        session.use_corpus(job.result[0], **job.result[1])


def status() -> bool:
    """Show a load that is under way or has failed, and say whether there is one."""
    job = session.visitor().jobs.get(_SLOT)
    if job:
        job_status(job, _SLOT)
        if job.state in ("failed", "stopped"):
            st.button("Dismiss", on_click=cancel, size="small")
    return job is not None
