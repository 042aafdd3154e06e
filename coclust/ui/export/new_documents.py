"""Assigning a new file, or pasted text, to the clusters of a run."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from coclust.analysis.new_documents import ASSIGNED, assign_documents, layout_like
from coclust.corpus.build import make_corpus
from coclust.corpus.model import Corpus
from coclust.run import Run
from coclust.store.exports import beside_own_columns
from coclust.store.spreadsheets import csv_bytes, excel_bytes
from coclust.store.workbook import as_typed
from coclust.ui import session, text
from coclust.ui.export.files import download, file_name
from coclust.ui.export.preview import preview
from coclust.ui.export.subject import at_download
from coclust.ui.findings.incoming import incoming_source, text_columns
from coclust.ui.jobs import Job
from coclust.ui.progress import job_status

_SLOT, _READING = "new-documents", "new-file"
_MANY_UNKNOWN = 0.5
Assigned = tuple[Corpus, pd.DataFrame]


def new_documents_view(run: Run) -> None:
    text.heading(
        "Place new documents in these themes",
        "The study does not change. To keep them in it, add a wave under Explore’s Findings.",
    )
    left, right = st.columns(2)
    uploads = left.file_uploader("A file of new documents", accept_multiple_files=True)
    typed = right.text_area("Or type some, one a line", height=96, disabled=bool(uploads))
    source = incoming_source(_READING, uploads, typed)
    columns = text_columns(run, source, _READING) if source else None
    if source is None or columns is None:
        session.visitor().drop_job(_SLOT)
        return

    def work(job: Job[Assigned]) -> Assigned:
        new = make_corpus(source, replace(layout_like(run, source), text_columns=columns))
        return new, assign_documents(run, new, job.on_step)

    job = session.visitor().job(_SLOT, (run.id, source, columns), work)
    job.wait(1.0)
    if job.result is None:
        job_status(job, _SLOT, retry=lambda: session.visitor().drop_job(_SLOT))
        return
    _show(run, *job.result)


def _show(run: Run, new: Corpus, assigned: pd.DataFrame) -> None:
    latest = at_download(run)

    def table() -> pd.DataFrame:
        now = latest()
        is_same = now.id == run.id
        return beside_own_columns(now, new, assigned if is_same else assign_documents(now, new))

    placed, unknown = (assigned["status"] == ASSIGNED).sum(), assigned["unknown_share"].mean()
    message = f"{placed:,} of {len(assigned):,} assigned. On average, {unknown:.0%} of a "
    message += "document’s words are unknown to the clusters."
    if unknown > _MANY_UNKNOWN:
        message += " With so many, the closest cluster may still be a poor fit."
    text.notice(message, "warning" if unknown > _MANY_UNKNOWN else "info")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = file_name(new, "assigned")
        download(
            "Excel workbook",
            lambda: excel_bytes({"Documents": as_typed(new, table())}),
            f"{name}.xlsx",
            type="primary",
        )
        download("CSV table", lambda: csv_bytes(table()), f"{name}.csv")
    preview(beside_own_columns(run, new, assigned), new)
