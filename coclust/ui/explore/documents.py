"""One document cluster: what it is about, and all its documents."""

from html import escape

import numpy as np
import streamlit as st

from coclust.analysis.documents import best_first, matching, typicality
from coclust.analysis.names import cluster_titles
from coclust.analysis.strength import document_strengths
from coclust.analysis.word_clusters import word_cluster_table
from coclust.analysis.word_search import find_word
from coclust.analysis.words import top_columns
from coclust.messages import counted
from coclust.run import Run
from coclust.ui import forms, text
from coclust.ui.explore import markup, place
from coclust.ui.explore.narrowing import narrowed
from coclust.ui.explore.panel import leave_dialog_if_asked, panel
from coclust.ui.explore.reading import DocumentWriter, document_pages

_WORDS, _MOST_IN_KEY = 24, 6
_TYPICAL, _BORDERLINE = "Most typical", "Most borderline"
_LONGEST_COLOURED = 30_000  # characters


def documents_view(run: Run) -> None:
    titles, unit = cluster_titles(run, "doc"), markup.unit(run)
    choices = titles | {place.ALL: "All clusters"}
    cluster = place.here().cluster if place.here().cluster in choices else next(iter(titles))
    labels = run.clustering.doc_labels
    members = np.ones(len(labels), bool) if cluster == place.ALL else labels == cluster
    left, right = st.columns((3, 7), gap="large")
    with left, st.container(gap="small"):
        forms.selectbox(
            "Document cluster",
            choices,
            format_func=choices.__getitem__,
            label_visibility="collapsed",
            **place.tied("cluster", cluster),
        )
        if cluster != place.ALL:
            panel(_about(run, cluster, titles[cluster], members), "cluster")
    with right, st.container(gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text_input(
                "Search these documents",
                type="search",
                placeholder=f"Search these {unit}s",
                label_visibility="collapsed",
                **place.tied("query"),
            )
            order = place.choice_in_url("Order", (_TYPICAL, _BORDERLINE), "order")
        query = place.here().query.strip()
        found = narrowed(run, members & matching(run, query) if query else members)
        leads = document_strengths(run)["lead"].to_numpy()
        docs = best_first(found, -leads if order == _BORDERLINE else typicality(run))
        column = find_word(run, query) if query else None
        reader = DocumentWriter(
            run, () if column is None else [column], query, cluster == place.ALL
        )
        document_pages(reader, docs, "documents")


def _about(run: Run, cluster: int, title: str, members: np.ndarray) -> str:
    size = f"{counted(members.sum(), markup.unit(run))}, {markup.percent(members.mean())} of all"
    body = markup.line(markup.muted(size)) + markup.line("<b>Its distinctive words</b>")
    body += markup.word_chips(run, top_columns(run, "doc", _WORDS)[cluster])
    return markup.card(run, "doc", cluster, escape(title), body + _colour_key(run, cluster))


def _colour_key(run: Run, cluster: int) -> str:
    if run.clustering.word_labels is None:
        return markup.line(markup.muted("A word has the colour of the cluster that it marks."))
    titles = cluster_titles(run, "word")
    marking = [
        (row.marks[cluster], row.cluster)
        for row in word_cluster_table(run).itertuples()
        if cluster in row.marks and not row.background
    ]
    lines = [
        markup.line(
            markup.word_cluster_link(word_cluster, titles[word_cluster]),
            markup.link(f"{lift:.1f}× chance", dialog=["block", cluster, word_cluster]),
        )
        for lift, word_cluster in sorted(marking, reverse=True)[:_MOST_IN_KEY]
    ]
    said = "In the text, a word has the colour of its word cluster. Background words have none."
    heading = markup.line("<b>Word clusters that mark it</b>") if lines else ""
    return f"<div>{heading}{''.join(lines)}</div>{markup.line(markup.muted(said))}"


@st.dialog("The whole document", width="large")
def document_dialog(run: Run, doc: int) -> None:
    leave_dialog_if_asked()
    reader = DocumentWriter(run)
    panel(reader.document(doc, _LONGEST_COLOURED, can_open=False), "whole-document")
    if rest := reader.rest(doc, _LONGEST_COLOURED):
        text.caption("It goes on, without colours:")
        st.text(rest)
