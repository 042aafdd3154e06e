"""One block of the heatmap: its words, its documents, and its cells close up."""

from html import escape

import streamlit as st

from coclust.analysis.base import base_of
from coclust.analysis.blocks import SIMILARITY, block_table
from coclust.analysis.documents.related import related_text
from coclust.analysis.runs.zoom import Zoom, zoom
from coclust.figures.zoom import zoom_figure
from coclust.messages import counted, shortened
from coclust.run import Run
from coclust.ui import text
from coclust.ui.chart import chart
from coclust.ui.explore import markup, place
from coclust.ui.explore.panel import leave_dialog_if_asked, load_style, panel
from coclust.ui.explore.reading import DocumentWriter, document_pages

_WORDS, _RELATED, _EXCERPT = 24, 3, 420


def show_block(run: Run, doc_cluster: int, word_cluster: int) -> None:
    """Draw it in the current container, on any page. Its links lead to the Explore page."""
    leave_dialog_if_asked()
    load_style()
    place.stay_in(run)
    block = block_table(run, ([doc_cluster], [word_cluster])).iloc[0]
    close_up, unit = zoom(run, doc_cluster, word_cluster), markup.unit(run)
    columns = escape(block["word_title"])
    if word_cluster != SIMILARITY and run.clustering.word_labels is not None:
        columns = text.cluster_chip("word", word_cluster, block["word_title"])
    title = f"<h4>{markup.doc_cluster_link(doc_cluster, block['doc_title'])} × {columns}</h4>"
    size = int(base_of(run).count(run.clustering.doc_labels == doc_cluster))
    subject = "similarities" if word_cluster == SIMILARITY else "words"
    times = round(block["lift"], 1 if block["lift"] > 1 else 2)
    summary = (
        f"These {subject} are <b>{times:g} times as common</b> here as by chance. "
        f"{len(close_up.docs):,} of the cluster’s {counted(size, unit)} have one or more."
    )
    panel(title + markup.line(summary), "block-title")
    if not len(close_up.docs):
        return
    left, right = st.columns(2, gap="medium")
    with left, st.container(gap="xsmall"):
        panel(_columns(run, close_up, word_cluster), "block-words")
        cell = "a similarity" if word_cluster == SIMILARITY else "a count"
        text.heading("Close up", f"The leading {unit}s; each cell is {cell}.")
        drawn = f"{run.id}-{doc_cluster}-{word_cluster}"
        chart(zoom_figure(close_up.cells), close_up.cells, "zoom", subject=drawn)
    with right, st.container(gap="xsmall"):
        focus = () if word_cluster == SIMILARITY else close_up.columns.tolist()
        reader = DocumentWriter(run, focus, mixed=False, editable=False)
        text.heading(f"{unit.capitalize()}s", f"Those richest in these {subject} come first.")
        with st.container(height=470, border=False):
            document_pages(reader, close_up.docs, "block-documents", _EXCERPT)


def _columns(run: Run, close_up: Zoom, word_cluster: int) -> str:
    if word_cluster != SIMILARITY:
        return markup.word_chips(run, close_up.columns[:_WORDS], removable=False)
    openings = (shortened(related_text(run, each), 160) for each in close_up.columns[:_RELATED])
    heading = markup.line("<b>The related documents that it resembles most</b>")
    return heading + "".join(markup.line(f"<q>{escape(each)}</q>") for each in openings)
