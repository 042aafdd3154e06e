"""A background job on the page: its place in the queue, its progress, and Stop."""

from collections.abc import Callable, Iterator

import streamlit as st

from coclust.progress import Step
from coclust.ui import text
from coclust.ui.jobs import Job

POLL_SECONDS = 0.4

Offer = Callable[[Step], None]


def job_status(
    job: Job, key: str, retry: Callable[[], None] | None = None, offer: Offer | None = None
) -> None:
    """Call it for a job whose result the page still lacks: it reruns the page when the job ends.

    `offer` may draw another way to go on, for the step that the job is at.
    """
    if job.state == "failed":
        text.notice(job.error, "error")
    elif job.state == "stopped":
        with st.container(horizontal=True, vertical_alignment="center"):
            text.caption("Stopped before it finished.")
            if retry:
                st.button("Run again", key=f"retry-{key}", on_click=retry, size="small")
    else:
        first_showing = st.session_state[f"watch-{key}"] = iter([True])
        st.fragment(_watch, run_every=POLL_SECONDS)(job, key, first_showing, offer)


def _watch(job: Job, key: str, first_showing: Iterator[bool], offer: Offer | None) -> None:
    # After `st.stop`, Streamlit keeps the fragments of the run before, and a late poll runs them.
    is_outdated = st.session_state[f"watch-{key}"] is not first_showing
    # Only a poll may rerun the page: the first showing is part of a page that is still drawing.
    if not next(first_showing, False) and (is_outdated or not job.active):
        st.rerun()
    place, step = job.place, job.latest
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        stage = f"Waiting: number {place} in the queue" if place else step.stage
        text.progress_bar(stage, step.progress)
        st.button("Stop", key=f"stop-{key}", on_click=job.stop, size="small")
    if offer:
        offer(step)
