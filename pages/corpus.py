"""The Corpus page: what was read, what each column is for, and what became of the words."""

import streamlit as st

from coclust.ui import session
from coclust.ui.corpus.account import account_panel, left_out_panel
from coclust.ui.corpus.additional import additional_panel
from coclust.ui.corpus.columns import columns_panel
from coclust.ui.corpus.stop_words import stop_words_panel
from coclust.ui.corpus.uploads import upload_panel
from coclust.ui.corpus.words import language_in_use, words_panel

corpus = session.corpus()
with st.sidebar, st.container(gap="xsmall"):
    upload_panel(corpus)

matrix = account_panel(corpus)
language = language_in_use(corpus, matrix)
columns, left_out, words, stop_words, additional = st.tabs(
    ["Columns and rows", "Left out", "Words", "Stop words", "Additional documents"]
)
with columns:
    columns_panel(corpus)
with left_out:
    left_out_panel(corpus, matrix)
with words:
    words_panel(corpus, matrix, language)
with stop_words:
    stop_words_panel(language)
with additional:
    additional_panel(corpus)
