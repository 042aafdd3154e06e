"""Adding a wave to the study."""

from pathlib import PurePath

import streamlit as st

from coclust.analysis.findings.emerging import new_subjects
from coclust.analysis.findings.waves import find_wave
from coclust.corpus.model import Source
from coclust.messages import counted
from coclust.progress import Step
from coclust.run import Run
from coclust.study import data
from coclust.study.editing import current_run
from coclust.ui import loading, session, text
from coclust.ui.findings.incoming import incoming_source, text_columns
from coclust.ui.jobs import Job

_SLOT = "wave-file"


def add_wave(run: Run) -> None:
    if run.corpus.texts is None:
        text.notice("Waves are for texts. Export’s New documents places the rows of a count table.")
        return
    uploads = st.file_uploader(
        "The new wave’s file",
        accept_multiple_files=True,
        label_visibility="collapsed",
        key=f"wave-upload-{run.corpus.fingerprint}",  # so that it empties once the wave has joined
    )
    source = incoming_source(_SLOT, uploads)
    columns = text_columns(run, source, _SLOT) if source else None
    if source and columns:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            key = f"wave-name-{hash(source.name)}"
            st.text_input("The wave’s name", PurePath(source.name).stem, key=key, width=260)
            label = f"Add {counted(len(source.table), 'row')}"
            st.button(label, type="primary", on_click=_add, args=(source, columns, key))


def _add(source: Source, columns: tuple[str, ...], name_key: str) -> None:
    # With a name, a second click is refused and does not add the rows twice.
    study, name = session.study(), st.session_state[name_key].strip() or source.name

    def work(job: Job) -> None:
        data.add(study, source, name, columns, on_step=job.on_step)
        job.on_step(Step("Looking for new subjects", 1.0))
        run = current_run(study)
        new_subjects(run, find_wave(run, study.wave_column))

    loading.start(work)
