"""The additional documents: a second file, or a part of the corpus."""

from functools import partial

import streamlit as st

from coclust.corpus.model import Corpus, ReadOptions
from coclust.messages import counted, shortened
from coclust.study import data
from coclust.study.open_study import OpenStudy
from coclust.ui import loading, text
from coclust.ui.corpus.columns import row_filter
from coclust.ui.corpus.how_to_read import HeldFile, how_to_read
from coclust.ui.corpus.uploads import Files, start_upload, uploader

_PREVIEW_ROWS = 200


def additional_panel(study: OpenStudy, corpus: Corpus) -> None:
    left, right = st.columns([2, 5], gap="medium")
    with left, st.container(gap="xsmall"):
        uploader("From a second file", f"additional-{study.id}", partial(_load, study))
        if source := corpus.additional_source:
            text.caption(f"In use: {source.name}")
            st.button("Remove this file", f"remove-{study.id}", on_click=_remove, args=(study,))
        row_filter(study, corpus, "additional", "From this corpus's rows where", "has one of")
        if source and (files := study.data.additional_files):
            text.heading("How to read the second file")
            how_to_read(
                HeldFile(study, "additional", source, files, partial(data.read_additional, study))
            )
    with right:
        text.caption(
            "Additional documents are related texts that are not clustered themselves. With "
            "top-k above 0 on the Dashboard, two documents that resemble the same ones are drawn "
            "together, even if they share no word."
        )
        if not corpus.additional_texts:
            text.notice("There are none, so top-k uses each document's neighbours in the corpus.")
            return
        if study.controls["similarity"] == "auto":
            text.notice(
                "With additional documents, similarity goes by words and no longer by meaning, as "
                "in the paper that they come from. To read them for meaning too, set Similarity "
                "to meaning under More settings on the Dashboard."
            )
        text.heading(counted(len(corpus.additional_texts), "additional document"))
        openings = [shortened(each, 400) for each in corpus.additional_texts[:_PREVIEW_ROWS]]
        st.dataframe({"document": openings}, hide_index=True, height=380)


def _load(study: OpenStudy, files: Files) -> None:
    start_upload(
        lambda options, job: data.use_additional(study, files, ReadOptions(**options), job.on_step)
    )


def _remove(study: OpenStudy) -> None:
    loading.start(lambda _: data.use_additional(study, None))
