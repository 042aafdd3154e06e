"""Reading a further file for a study, and asking where its text is."""

from collections.abc import Sequence

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from coclust.corpus.joined_files import spelt_as
from coclust.corpus.model import ReadOptions, Source
from coclust.corpus.read import read_files, read_pasted
from coclust.messages import listed
from coclust.run import Run
from coclust.ui import session, text
from coclust.ui.jobs import Job
from coclust.ui.progress import job_status


def incoming_source(slot: str, uploads: Sequence[UploadedFile], typed: str = "") -> Source | None:
    """None until there is something, and it has been read."""
    if not uploads and not typed.strip():
        session.visitor().drop_job(slot)
        return None
    given = "-".join(file.file_id for file in uploads) or typed
    sheet_key = f"{slot}-sheet-{hash(given)}"
    options = ReadOptions(sheet=st.session_state.get(sheet_key, ""))

    def read(job: Job[Source]) -> Source:
        files = [(file.name, file.getvalue()) for file in uploads]
        return read_files(files, options, job.on_step) if files else read_pasted(typed)

    job = session.visitor().job(slot, (given, options), read)
    job.wait(1.0)
    source = job.result
    if source is None:
        job_status(job, slot, retry=lambda: session.visitor().drop_job(slot))
        return None
    if len(source.sheets) > 1 and source.used.sheet in source.sheets:
        read_now = source.sheets.index(source.used.sheet)
        st.selectbox("Sheet", source.sheets, read_now, key=sheet_key, width=240)
    for note in source.notes:
        text.caption(note)
    return source


def text_columns(run: Run, source: Source, slot: str) -> tuple[str, ...] | None:
    """The study's own, if the file has them. Otherwise None until the user has chosen."""
    own, columns = run.corpus.layout.text_columns, list(source.table.columns)
    if source.counts is not None or len(columns) == 1:
        return () if source.counts is not None else (columns[0],)
    theirs = spelt_as(columns, own)
    found = [theirs[name] for name in own if theirs[name] in columns]
    if len(found) < len(own):
        missing = listed([name for name in own if theirs[name] not in found])
        text.notice(f"This file has no column called “{missing}”. Which one holds the text?")
    chosen = st.multiselect(
        "Text columns",
        columns,
        found if len(found) == len(own) else [],
        placeholder="Choose a column",
        key=f"{slot}-columns-{hash((source.name, *columns))}",
        width=380,
    )
    if not chosen:
        st.dataframe(source.table.head(3).map(lambda cell: cell[:200]), hide_index=True)
    return tuple(chosen) or None
