"""From clusters to their words, and from words to the sentences behind them."""

from collections.abc import Callable

import streamlit as st

from coclust.ui import fits
from coclust.ui.explore import place
from coclust.ui.explore.blocks import block_dialog, blocks_view
from coclust.ui.explore.documents import document_dialog, documents_view
from coclust.ui.explore.header import run_footer, view_switch
from coclust.ui.explore.hierarchy import hierarchy_view
from coclust.ui.explore.how_many import how_many_view
from coclust.ui.explore.metadata import metadata_view
from coclust.ui.explore.naming import rename_dialog
from coclust.ui.explore.panel import dialog_asked_for, load_style
from coclust.ui.explore.themes import themes_view
from coclust.ui.explore.word import word_view
from coclust.ui.explore.word_clusters import word_cluster_dialog, word_clusters_view

VIEWS = {
    place.THEMES: themes_view,
    place.WORD_CLUSTERS: word_clusters_view,
    place.WORD: word_view,
    place.DOCUMENTS: documents_view,
    place.METADATA: metadata_view,
    place.BLOCKS: blocks_view,
    place.HIERARCHY: hierarchy_view,
    place.HOW_MANY: how_many_view,
}
DIALOGS: dict[str, Callable[..., None]] = {
    "block": block_dialog,
    "document": document_dialog,
    "rename": rename_dialog,
    "words": word_cluster_dialog,
}

load_style()
dialog = dialog_asked_for()
with st.container(gap="small"):
    view = view_switch(VIEWS)
    run = fits.require_run()
    place.stay_in(run)
    with st.container(gap="xsmall"):
        VIEWS[view](run)
    run_footer(run)
if dialog:
    DIALOGS[dialog[0]](run, *dialog[1:])
