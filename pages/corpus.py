"""The Corpus page: what was read, what each column is for, and what became of the words."""

import streamlit as st

from coclust.ui import session
from coclust.ui.corpus.account import account_panel, left_out_panel
from coclust.ui.corpus.additional import additional_panel
from coclust.ui.corpus.ambiguities import ambiguities_panel
from coclust.ui.corpus.columns import columns_panel
from coclust.ui.corpus.joining import joining_panel
from coclust.ui.corpus.kinds import kinds_panel
from coclust.ui.corpus.stop_words import stop_words_panel
from coclust.ui.corpus.uploads import upload_panel
from coclust.ui.corpus.words import languages_in_use, words_panel

study = session.study()
corpus = study.corpus
with st.sidebar, st.container(gap="xsmall"):
    upload_panel(study)

matrix = account_panel(corpus)
with st.container():  # always there, so that an answer does not remount the tabs below
    ambiguities_panel(study)
panels = {
    "Columns and rows": lambda: columns_panel(study, corpus),
    "Kinds and values": lambda: kinds_panel(study, corpus),
    "Left out": lambda: left_out_panel(study, matrix),
    "Words": lambda: words_panel(corpus, matrix),
    "Stop words": lambda: stop_words_panel(languages_in_use(corpus, matrix)),
    "Join and part": lambda: joining_panel(corpus, matrix),
    "Additional documents": lambda: additional_panel(study, corpus),
}
tabs = st.tabs(list(panels), key="corpus-tab", on_change="rerun")
for tab, panel in zip(tabs, panels.values(), strict=True):
    if tab.open:
        with tab:
            panel()
