"""The account of the input: how much was read and clustered, and what was left out and why."""

import streamlit as st

from coclust.corpus.account import account, reasons_left_out
from coclust.corpus.layout import hidden_columns
from coclust.corpus.model import HIDDEN_COLUMN, SET_ASIDE, Corpus, TermMatrix
from coclust.messages import counted, listed
from coclust.pipeline import attainable, meaning_matrix, term_matrix
from coclust.study import data
from coclust.study.open_study import OpenStudy
from coclust.ui import loading, session, text
from coclust.ui.corpus.changes import change_button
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


def left_out_panel(study: OpenStudy, matrix: TermMatrix | None) -> None:
    if matrix is None:
        text.caption("This fills in once the words have been counted.")
        return
    corpus, reasons = study.corpus, reasons_left_out(matrix)
    hidden = hidden_columns(corpus.source, corpus.layout)
    if not reasons and not hidden:
        text.notice("Nothing was left out.")
    for key in corpus.layout.bring_in:
        _heading(study, SET_ASIDE.get(key, key), "Brought in.")
    if hidden:
        _heading(study, HIDDEN_COLUMN, listed(hidden))
    for reason, number in reasons.items():
        _heading(study, reason, counted(number, "row"))
        rows = [row for row, status in enumerate(matrix.status) if status == reason]
        show_rows(corpus, rows, height=215, key=reason)


def _heading(study: OpenStudy, reason: str, said: str) -> None:
    """With the way in, or out again, for what is only set aside."""
    key = next((key for key, each in SET_ASIDE.items() if each == reason), "")
    is_in = key in study.corpus.layout.bring_in

    def turn() -> None:
        others = set(study.corpus.layout.bring_in) - {key}
        data.use_columns(study, bring_in=others if is_in else {*others, key})

    with st.container(horizontal=True, vertical_alignment="center"):
        text.heading(reason.capitalize(), said)
        if key:
            label = "Set them aside" if is_in else "Bring them in"
            change_button(label, turn, key=f"{label}-{key}")
