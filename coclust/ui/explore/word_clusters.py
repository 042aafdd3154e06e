"""The word clusters, as cards or on a map."""

from html import escape
from typing import Any

import numpy as np
import streamlit as st

from coclust.analysis.names import cluster_titles
from coclust.analysis.word_clusters import ranked_columns, word_cluster_table
from coclust.analysis.words import word_table
from coclust.messages import counted
from coclust.methods import DEFAULT_METHOD
from coclust.run import Run
from coclust.ui import text
from coclust.ui.explore import markup
from coclust.ui.explore.header import offer_method
from coclust.ui.explore.panel import leave_dialog_if_asked, panel

_WORDS, _WORDS_IN_DIALOG, _A_PAGE = 14, 80, 48
_RANKING = "explore-ranking"
_RANKINGS = ("Frequent", "Mostly frequent", "Balanced", "Mostly distinctive", "Distinctive")
_TIGHT, _LOOSE = 0.2, 0.05


def word_clusters_view(run: Run) -> None:
    if run.clustering.word_labels is None:
        offer_method(DEFAULT_METHOD, "This method clusters documents only, not words.")
        return
    table = word_cluster_table(run)
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        text.heading(
            counted(len(table), "word cluster"), "Words that turn up in the same documents."
        )
        _ranking_slider()
    pages = -(-len(table) // _A_PAGE)
    page = st.pagination(pages, key=f"explore-cards-{pages}") if pages > 1 else 1
    shown = table.iloc[(page - 1) * _A_PAGE : page * _A_PAGE]
    titles = cluster_titles(run, "doc"), cluster_titles(run, "word")
    html = []
    for background, group in shown.groupby("background"):
        if background:
            said = markup.muted("They are spread over all the themes, and say little about any.")
            html.append(f"<h4>Background words {said}</h4>")
        html.append(markup.cards(_card(run, row, *titles, _WORDS) for row in group.itertuples()))
    panel("".join(html), "word-clusters")


def _ranking_slider() -> None:
    with st.container(horizontal=True, vertical_alignment="center", width="content", wrap=False):
        st.markdown("Rank words: frequent", width="content")
        st.select_slider(
            "Rank words",
            _RANKINGS,
            "Balanced",
            label_visibility="collapsed",
            width=220,
            key=_RANKING,
            persist_state="session",
        )
        st.markdown("distinctive", width="content")


def _ranked(run: Run, cluster: int) -> np.ndarray:
    distinctive = _RANKINGS.index(st.session_state.get(_RANKING, "Balanced")) / (len(_RANKINGS) - 1)
    return ranked_columns(run, np.flatnonzero(run.clustering.word_labels == cluster), distinctive)


def _card(
    run: Run, row: Any, doc_titles: dict[int, str], word_titles: dict[int, str], words: int
) -> str:
    marks = [
        markup.line(
            markup.doc_cluster_link(doc, doc_titles[doc]),
            markup.link(f"{lift:.1f}× chance", dialog=["block", doc, row.cluster]),
        )
        for doc, lift in row.marks.items()
    ]
    fit = "tight" if row.coherence >= _TIGHT else "fair" if row.coherence >= _LOOSE else "loose"
    facts = (
        f"{counted(row.size, 'word')} · {markup.percent(row.share)} of the text · "
        f"coherence {row.coherence:.2f} ({fit})"
    )
    body = (
        markup.word_chips(run, _ranked(run, row.cluster)[:words])
        + f"<footer>{''.join(marks)}{markup.line(markup.muted(facts))}</footer>"
    )
    title = markup.link(escape(word_titles[row.cluster]), "cc-quiet", dialog=["words", row.cluster])
    return markup.card(run, "word", row.cluster, title, body, faded=row.background)


@st.dialog("Word cluster", width="large")
def word_cluster_dialog(run: Run, cluster: int) -> None:
    leave_dialog_if_asked()
    table, titles = word_cluster_table(run), cluster_titles(run, "doc")
    for row in table[table["cluster"] == cluster].itertuples():
        panel(
            _card(run, row, titles, cluster_titles(run, "word"), _WORDS_IN_DIALOG), "word-cluster"
        )
    words = word_table(run).iloc[_ranked(run, cluster)]
    listed = words.assign(marks=words["marks"].map(titles), lift=words["lift"].round(1))
    headings = {
        "word": "Word",
        "count": "Uses",
        "documents": "Documents",
        "marks": "Says most about",
        "lift": "Times chance there",
    }
    st.dataframe(listed[list(headings)].rename(columns=headings), hide_index=True, height=280)
