"""The account of the input: how much was read and clustered, and what was left out and why."""

import streamlit as st

from coclust.corpus.account import account, reasons_left_out
from coclust.corpus.model import Corpus, TermMatrix
from coclust.messages import counted
from coclust.pipeline import attainable, meaning_matrix, term_matrix
from coclust.ui import loading, session, text
from coclust.ui.corpus.columns import show_rows
from coclust.ui.corpus.uploads import failed_upload_panel
from coclust.ui.jobs import Job
from coclust.ui.progress import job_status

_SLOT = "count-words"


def account_panel(corpus: Corpus) -> TermMatrix | None:
    """Show the account, and give the counts behind it once they are ready."""
    settings, visitor = session.settings(), session.visitor()

    def count(job: Job) -> TermMatrix:
        by_meaning = meaning_matrix(corpus, attainable(settings, corpus), job.on_step)
        return by_meaning or term_matrix(corpus, settings.text, job.on_step)

    job = visitor.job(_SLOT, (corpus.fingerprint, settings.text, settings.features), count)
    job.wait(0.5)
    matrix = job.result
    with st.container(gap="xsmall"):
        text.heading(corpus.title, f"{account(corpus, matrix)}." if matrix else "")
        loading.status()
        failed_upload_panel()
        if matrix is None:
            job_status(job, _SLOT, retry=lambda: visitor.drop_job(_SLOT))
        if notes := (*corpus.notes, *(matrix.notes if matrix else ())):
            text.notice(" ".join(notes))
        if corpus.credit:
            text.caption(corpus.credit)
    return matrix


def left_out_panel(corpus: Corpus, matrix: TermMatrix | None) -> None:
    if matrix is None:
        text.caption("This fills in once the words have been counted.")
        return
    reasons = reasons_left_out(matrix)
    if not reasons:
        text.notice("Nothing was left out.")
    for reason, number in reasons.items():
        text.heading(reason.capitalize(), counted(number, "row"))
        rows = [row for row, status in enumerate(matrix.status) if status == reason]
        show_rows(corpus, rows, height=215, key=reason)
