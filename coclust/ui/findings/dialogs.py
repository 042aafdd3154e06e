"""The documents behind a figure."""

import numpy as np
import streamlit as st

from coclust.analysis.documents.ranking import best_first, typicality
from coclust.analysis.findings.members import MENTIONS, members
from coclust.messages import counted
from coclust.run import Run
from coclust.ui import text
from coclust.ui.explore import markup
from coclust.ui.explore.narrowing import chosen_grouping
from coclust.ui.explore.panel import leave_dialog_if_asked
from coclust.ui.explore.reading import DocumentWriter, document_pages


@st.dialog("Behind this figure", width="large")
def cell_dialog(run: Run, counting: str, cluster: int, column: str, level: str) -> None:
    leave_dialog_if_asked()
    found = members(run, counting)
    chosen = found.of(cluster) & chosen_grouping(run, column).having(level)
    title = found.lines.set_index("cluster")["title"].get(cluster, "")
    count = counted(int(chosen.sum()), markup.unit(run))
    text.heading(title, f"{count} where {column} is {level}.")
    focus: tuple[int, ...] = ()
    if found.side == "word":
        focus = tuple(np.flatnonzero(run.clustering.word_labels == cluster).tolist())
    reader = DocumentWriter(run, focus, editable=False)
    document_pages(reader, best_first(chosen, typicality(run)), "cell")


@st.dialog("Mentioned together", width="large")
def pair_dialog(run: Run, theme: int, other: int) -> None:
    leave_dialog_if_asked()
    found = members(run, MENTIONS)
    chosen, titles = found.of(theme) & found.of(other), found.lines.set_index("cluster")["title"]
    count = counted(int(chosen.sum()), markup.unit(run))
    text.heading(f"{titles.get(theme, '')} with {titles.get(other, '')}", f"{count}.")
    document_pages(DocumentWriter(run, editable=False), best_first(chosen, typicality(run)), "pair")


@st.dialog("A new subject", width="large")
def subject_dialog(run: Run, words: str, rows: list[int]) -> None:
    leave_dialog_if_asked()
    docs = np.searchsorted(run.matrix.rows, np.array(rows)[np.isin(rows, run.matrix.rows)])
    text.heading(words, f"{counted(len(docs), markup.unit(run))}, the most typical first.")
    document_pages(DocumentWriter(run, editable=False), docs, "subject")
