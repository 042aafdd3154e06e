"""The additional documents: a second file, or a part of the corpus."""

import streamlit as st

from coclust.corpus.build import remade
from coclust.corpus.model import Corpus
from coclust.messages import counted, shortened
from coclust.ui import loading, session, text
from coclust.ui.corpus.columns import row_filter
from coclust.ui.corpus.uploads import Upload, read_options, uploader

_HELD = "held-additional"
_PREVIEW_ROWS = 200


def additional_panel(corpus: Corpus) -> None:
    left, right = st.columns([2, 5], gap="medium")
    with left, st.container(gap="xsmall"):
        uploader("From a second file", "additional-files", lambda files: _load(Upload(files)))
        if source := corpus.additional_source:
            text.caption(f"In use: {source.name}")
            st.button("Remove this file", on_click=_remove, args=(corpus,))
        row_filter(corpus, "additional", "From this corpus's rows where", "has one of")
        read_options(_HELD, source, _load)
    with right:
        text.caption(
            "Additional documents are related texts that are not clustered themselves. With "
            "top-k above 0 on the Dashboard, two documents that resemble the same ones are drawn "
            "together, even if they share no word."
        )
        if not corpus.additional_texts:
            text.notice("There are none, so top-k uses each document's neighbours in the corpus.")
            return
        text.heading(counted(len(corpus.additional_texts), "additional document"))
        openings = [shortened(each, 400) for each in corpus.additional_texts[:_PREVIEW_ROWS]]
        st.dataframe({"document": openings}, hide_index=True, height=380)


def _load(upload: Upload) -> None:
    st.session_state[_HELD] = upload
    corpus = session.corpus()
    loading.start(lambda job: (remade(corpus, corpus.layout, upload.read(job.on_progress)), {}))


def _remove(corpus: Corpus) -> None:
    loading.start(lambda _: (remade(corpus, corpus.layout, None), {}))
