"""Choosing a corpus: a sample, one from earlier, or an upload. The Corpus page has the details."""

from itertools import count

import streamlit as st

from coclust.corpus.samples import SAMPLES, load_sample
from coclust.ui import forms, loading, session
from coclust.ui.corpus.uploads import load_files, uploader


def corpus_picker() -> None:
    titles = _titles()
    forms.selectbox(
        "Corpus",
        titles,
        format_func=titles.__getitem__,
        label_visibility="collapsed",
        width=330,
        **forms.synced(
            "corpus-picker", session.sample_key() or session.corpus().fingerprint, _choose
        ),
    )
    with st.container(key="cc-upload", width=96):
        uploader("Upload your own files", "dashboard-files", load_files)


def _titles() -> dict[str, str]:
    """The samples by key, then the visitor's other corpora by fingerprint."""
    current = session.corpus()
    stored = session.workspace().corpora() | {current.fingerprint: current.title}
    titles = {key: sample.title for key, sample in SAMPLES.items()}
    unchanged_samples = {
        load_sample(key).fingerprint
        for key, sample in SAMPLES.items()
        if sample.title in stored.values() and not sample.needs_download
    }
    for fingerprint, title in stored.items():
        is_chosen = fingerprint == current.fingerprint and not session.sample_key()
        if is_chosen or fingerprint not in unchanged_samples:
            names = (f"{title} (version {n})" if n > 1 else title for n in count(1))
            titles[fingerprint] = next(name for name in names if name not in titles.values())
    return titles


def _choose(key: str) -> None:
    if key in SAMPLES:
        loading.start(lambda job: (load_sample(key), {"doc_clusters": SAMPLES[key].doc_clusters}))
        return
    workspace = session.workspace()
    loading.cancel()
    session.use_corpus(workspace.load_corpus(key))
    if last := next((run for run in workspace.runs() if run.corpus_fingerprint == key), None):
        session.use_settings(last.settings.changed(method=session.settings().method, svd_dims=0))
