"""Assigning a new file, or pasted text, to the clusters of a run."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from coclust.analysis.new_documents import ASSIGNED, assign_documents, layout_like
from coclust.corpus.build import make_corpus
from coclust.corpus.model import Corpus, ReadOptions, Source
from coclust.corpus.read import read_files, read_pasted
from coclust.run import Run
from coclust.store.exports import beside_own_columns
from coclust.store.spreadsheets import csv_bytes, excel_bytes
from coclust.ui import session, text
from coclust.ui.export.files import download, file_name
from coclust.ui.export.preview import preview
from coclust.ui.jobs import Job
from coclust.ui.progress import job_status

_SLOT = "new-documents"
_MANY_UNKNOWN = 0.5
Assigned = tuple[Corpus, pd.DataFrame]


def new_documents_view(run: Run) -> None:
    text.heading("Place new documents in these clusters", "The clusters do not change.")
    left, right = st.columns(2)
    uploads = left.file_uploader("A file of new documents", accept_multiple_files=True)
    typed = right.text_area("Or type some, one a line", height=96, disabled=bool(uploads))
    if not uploads and not typed.strip():
        session.visitor().drop_job(_SLOT)
        return
    given = "-".join(file.file_id for file in uploads) or typed
    sheet_key = f"new-sheet-{hash(given)}"
    sheet = st.session_state.get(sheet_key, "")
    columns_key = f"new-columns-{hash((given, sheet))}"
    columns = tuple(st.session_state.get(columns_key, ()))

    def work(job: Job[Assigned]) -> Assigned:
        if uploads:
            files = [(file.name, file.getvalue()) for file in uploads]
            source = read_files(files, ReadOptions(sheet=sheet), job.on_progress)
        else:
            source = read_pasted(typed)
        job.on_progress("Assigning", 0.5)
        return _assign(run, source, columns)

    job = session.visitor().job(_SLOT, (run.id, given, sheet, columns), work)
    job.wait(1.0)
    if job.result is None:
        job_status(job, _SLOT, retry=lambda: session.visitor().drop_job(_SLOT))
        return
    _show(run, *job.result, sheet_key, columns_key)


def _assign(run: Run, source: Source, columns: tuple[str, ...]) -> Assigned:
    layout = layout_like(run, source)
    new = make_corpus(source, replace(layout, text_columns=columns or layout.text_columns))
    return new, assign_documents(run, new)


def _show(run: Run, new: Corpus, assigned: pd.DataFrame, sheet_key: str, columns_key: str) -> None:
    source, table = new.source, beside_own_columns(run, new, assigned)
    placed, unknown = (assigned["status"] == ASSIGNED).sum(), assigned["unknown_share"].mean()
    message = f"{placed:,} of {len(assigned):,} assigned. On average, {unknown:.0%} of a "
    message += "document’s words are unknown to the clusters."
    if unknown > _MANY_UNKNOWN:
        message += " With so many, the closest cluster may still be a poor fit."
    text.notice(message, "warning" if unknown > _MANY_UNKNOWN else "info")
    for note in new.notes:
        text.caption(note)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = file_name(new, "assigned")
        download(
            "Excel workbook",
            lambda: excel_bytes({"Documents": table}),
            f"{name}.xlsx",
            type="primary",
        )
        download("CSV table", lambda: csv_bytes(table), f"{name}.csv")
        if len(source.sheets) > 1 and source.options.sheet in source.sheets:
            read = source.sheets.index(source.options.sheet)
            st.selectbox("Sheet", source.sheets, read, key=sheet_key, width=240)
        if new.texts and len(source.header) > 1:
            names, chosen = list(source.table.columns), new.layout.text_columns
            st.multiselect("Text columns", names, chosen, key=columns_key, width=380)
    preview(table, new)
