"""Bringing files in. Until one has been read, nothing about the study in use changes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from coclust.corpus.model import ReadOptions
from coclust.corpus.read import FORMATS, pasted_files
from coclust.study import data, inputs, opening
from coclust.study.open_study import OpenStudy
from coclust.ui import loading, session, text
from coclust.ui.corpus.ambiguities import is_ambiguous
from coclust.ui.corpus.how_to_read import CHOICES, GUESS, HeldFile, how_to_read
from coclust.ui.jobs import Job

Files = list[tuple[str, bytes]]
Reader = Callable[[dict[str, str], Job], object]  # given the reading options that were chosen

_LATEST = "latest-upload"


@dataclass(frozen=True)
class _Upload:
    read: Reader
    job: Job


def start_upload(read: Reader, options: dict[str, str] | None = None) -> None:
    """If it fails, it can be tried again with other options."""
    st.session_state[_LATEST] = _Upload(read, loading.start(partial(read, options or {})))


def load_files(files: Files, page: str = "") -> None:
    """Open a study of `files`, and go on to `page` unless there is a question to answer first."""
    workspace = session.workspace()

    def read(options: dict[str, str], job: Job) -> loading.Opened:
        wave = inputs.read_wave(files, ReadOptions(**options), job.on_step)
        study = OpenStudy(workspace, opening.open_wave(workspace, wave))
        return loading.Opened(study.id, "pages/corpus.py" if page and is_ambiguous(study) else page)

    start_upload(read)


def uploader(label: str, name: str, take: Callable[[Files], None], help: str | None = None) -> None:
    """A file box that empties itself, so that the next files replace the last ones."""
    key = f"{name}-{st.session_state.get(name, 0)}"

    def taken() -> None:
        if files := [(file.name, file.getvalue()) for file in st.session_state.get(key, ())]:
            st.session_state[name] = st.session_state.get(name, 0) + 1
            take(files)

    st.file_uploader(label, accept_multiple_files=True, key=key, on_change=taken, help=help)


def upload_panel(study: OpenStudy) -> None:
    uploader("Your own files", "corpus-files", load_files, help=f"{FORMATS}.")
    with st.expander("Paste text instead"), st.form("paste", border=False):
        st.text_area("A document on each line or in each paragraph", key="pasted", height=160)
        st.form_submit_button("Use this text", on_click=_paste)
    if study.data.sample and not study.data.wave_column:
        text.caption("A spreadsheet, a count table, or documents. In a zip, folders become labels.")
        return

    text.heading("How to read it")
    waves = {wave.name: wave for wave in study.data.waves}
    name = (
        st.selectbox("Wave", waves, key=f"wave-{study.id}") if len(waves) > 1 else next(iter(waves))
    )
    if files := waves[name].files:
        read = partial(data.read, study, wave=name if len(waves) > 1 else "")
        how_to_read(HeldFile(study, f"wave-{name}", waves[name].source.get(), files, read))
    else:
        text.caption("The study does not hold this file. To read it another way, replace it.")
    with st.expander("Replace with a corrected file"):
        text.caption("Your columns, settings and themes stay.")
        take = partial(_replace, study, name if len(waves) > 1 else "")
        uploader("The corrected file", f"corrected-{study.id}", take)


def _replace(study: OpenStudy, wave: str, files: Files) -> None:
    start_upload(
        lambda options, job: data.replace_data(
            study, files, wave=wave, on_step=job.on_step, **options
        )
    )


def _paste() -> None:
    load_files(pasted_files(st.session_state["pasted"]))


def failed_upload_panel() -> None:
    """A wrong guess may be all that stopped a file from being read."""
    upload: _Upload | None = st.session_state.get(_LATEST)
    if not upload or upload.job.active:
        return
    if upload.job.state != "failed" or not loading.failed_here(upload.job):
        del st.session_state[_LATEST]  # and with it the file
        return

    def again() -> None:
        options = {option: st.session_state[f"retry-{option}"] for option in ("sheet", *CHOICES)}
        start_upload(upload.read, options)

    with st.expander("Read that file another way"), st.form("retry-upload", border=False):
        with st.container(horizontal=True):
            for option, (label, known) in CHOICES.items():
                titles = {"": GUESS} | known
                st.selectbox(label, titles, 0, titles.__getitem__, f"retry-{option}", width=190)
            st.text_input("Sheet", key="retry-sheet", placeholder=GUESS, width=190)
        st.form_submit_button("Try again", on_click=again)
