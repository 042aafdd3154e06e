"""Choosing a corpus: a sample, one from earlier, or an upload. The Corpus page has the details."""

import streamlit as st

from coclust.corpus.build import make_corpus
from coclust.corpus.layout import guess_layout
from coclust.corpus.read import read_files
from coclust.corpus.samples import SAMPLES, load_sample
from coclust.ui import loading, session
from coclust.ui.forms import synced
from coclust.ui.jobs import Job


def corpus_picker() -> None:
    current, sample_titles = session.corpus(), {each.title for each in SAMPLES.values()}
    chosen = session.sample_key() or current.fingerprint
    titles = {key: sample.title for key, sample in SAMPLES.items()}
    for fingerprint, title in (session.workspace().corpora() | {chosen: current.title}).items():
        if fingerprint not in titles and (fingerprint == chosen or title not in sample_titles):
            taken = title in titles.values()
            titles[fingerprint] = f"{title} ({fingerprint[:4]})" if taken else title
    st.selectbox(
        "Corpus",
        titles,
        format_func=titles.__getitem__,
        label_visibility="collapsed",
        width=330,
        **synced("corpus-picker", chosen, _choose),
    )
    uploader = f"upload-{st.session_state.get('uploads', 0)}"
    with st.container(key="cc-upload", width="content"):
        st.file_uploader(
            "Upload your own files",
            accept_multiple_files=True,
            label_visibility="collapsed",
            key=uploader,
            on_change=_upload,
            args=(uploader,),
            width=96,
        )


def _choose(key: str) -> None:
    if key in SAMPLES:
        loading.start(lambda job: (load_sample(key), {"doc_clusters": SAMPLES[key].doc_clusters}))
        return
    workspace = session.workspace()
    loading.cancel()
    session.use_corpus(workspace.load_corpus(key))
    if last := next((run for run in workspace.runs() if run.corpus_fingerprint == key), None):
        session.use_settings(last.settings.changed(method=session.settings().method, svd_dims=0))


def _upload(uploader: str) -> None:
    files = [(file.name, file.getvalue()) for file in st.session_state[uploader]]
    if not files:
        return
    # A fresh uploader, so that the next file replaces these instead of joining them.
    st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1

    def read(job: Job[loading.Loaded]) -> loading.Loaded:
        source = read_files(files, on_progress=job.on_progress)
        return make_corpus(source, guess_layout(source)), {}

    loading.start(read)
