"""Choosing a study: one from earlier, a sample, or an upload. The Corpus page has the details."""

import streamlit as st

from coclust.corpus.samples import SAMPLES
from coclust.study import opening
from coclust.ui import forms, loading, session
from coclust.ui.corpus.uploads import load_files, uploader

JUST_OPENED = "study-just-opened"  # in session state, until the page has chosen where to start


def corpus_picker() -> None:
    study_list()
    with st.container(key="cc-upload", width=96):
        uploader(
            "Upload your own files",
            "dashboard-files",
            lambda files: load_files(files, "pages/explore.py"),
        )


def study_list() -> None:
    """The visitor's own studies, newest first, and then the samples."""
    index, current = session.workspace().index(), session.study().id
    records, named = opening.records(index), opening.titles(index)
    of_sample = {
        record.data.sample: key for key, record in reversed(records.items()) if record.data.sample
    }
    samples = {of_sample.get(key, key): sample.title for key, sample in SAMPLES.items()}
    titles = {key: named[key] for key in reversed(named) if key not in samples} | samples
    titles.setdefault(current, "A study that cannot be read")
    forms.selectbox(
        "Study",
        titles,
        format_func=titles.__getitem__,
        label_visibility="collapsed",
        width=330,
        **forms.synced("study-picker", current, _choose),
    )


def _choose(key: str) -> None:
    workspace = session.workspace()
    loading.cancel()
    if key in SAMPLES:
        loading.start(lambda _: loading.Opened(opening.open_sample(workspace, key)))
    else:
        opening.open_study(workspace, key)
        session.switch_to(key)
        st.session_state[JUST_OPENED] = True
