"""A card for each word cluster, then the background, the loose and the hidden words."""

from functools import partial
from html import escape
from typing import Any

import numpy as np
import streamlit as st

from coclust.algorithms.model import LOOSE
from coclust.algorithms.word_clusters.specificity import LINES
from coclust.analysis.names import cluster_titles
from coclust.analysis.words.clusters import background_level, ranked_columns, word_cluster_table
from coclust.analysis.words.tables import hidden_mask, top_columns, word_table
from coclust.messages import counted
from coclust.methods import DEFAULT_METHOD
from coclust.run import Run
from coclust.store.dictionary import dictionary_csv, dictionary_dic
from coclust.ui import forms, text
from coclust.ui.explore import markup, place
from coclust.ui.explore.editing import edit, is_beside
from coclust.ui.explore.header import offer_method
from coclust.ui.explore.panel import panel
from coclust.ui.words.tools import ClusterTools

_WORDS, _LOOSE_WORDS, _A_PAGE = 14, 28, 48
_RANKING = "explore-ranking"
_RANKINGS = ("Frequent", "Mostly frequent", "Central", "Mostly distinctive", "Distinctive")
_TIGHT, _FAIR = 0.2, 0.05
_FEW_WORDS = 15  # in the median document


def lacks_word_clusters(run: Run) -> bool:
    """If it does, this says so."""
    if run.clustering.word_labels is None:
        offer_method(DEFAULT_METHOD, "This method clusters documents only, not words.")
    return run.clustering.word_labels is None


def cluster_cards(run: Run) -> None:
    table = word_cluster_table(run)
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        text.heading(
            counted(len(table), "word cluster"), "Words that turn up in the same documents."
        )
        ranking = _ranking_slider()
        _dictionary_buttons(run.unfiltered)
    pages = max(-(-len(table) // _A_PAGE), 1)
    page = st.pagination(pages, key=f"explore-cards-{pages}") if pages > 1 else 1
    shown = table.iloc[(page - 1) * _A_PAGE : page * _A_PAGE]
    writer = CardWriter(run, ranking)
    subjects, background = (shown[shown["background"] == each] for each in (False, True))
    panel(markup.cards(map(writer.card, subjects.itertuples())), "word-clusters")
    apart = [*map(writer.card, background.itertuples())]
    if page == pages:
        apart += filter(None, [writer.loose_card(), _hidden_card(run)])
    if apart or page == pages:
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            text.heading("Words that name no subject")
            _background_slider(run.unfiltered)
        panel(markup.cards(apart), "words-apart")


class CardWriter:
    def __init__(self, run: Run, ranking: str = "Central", words: int = _WORDS) -> None:
        self.run, self.ranking, self.words = run, ranking, words
        self.doc_titles, self.titles = cluster_titles(run, "doc"), cluster_titles(run, "word")
        self.top, self.tools = top_columns(run, "word", words), ClusterTools(run.unfiltered)
        self.is_terse = np.median(np.diff(run.matrix.counts.indptr)) < _FEW_WORDS

    def card(self, row: Any) -> str:
        """`row` is one of `word_cluster_table`."""
        columns = self.top[row.cluster]
        if self.ranking != "Central":
            members = np.flatnonzero(self.run.clustering.word_labels == row.cluster)
            distinctive = _RANKINGS.index(self.ranking) / (len(_RANKINGS) - 1)
            columns = ranked_columns(self.run, members, distinctive)[: self.words]
        body = markup.word_chips(self.run, columns) + self.footer(row)
        tools = self.tools.menu(row.cluster)
        drop = "merge_word_cluster_into" if tools else ""
        title = self._title(row.cluster)
        return markup.card(self.run, "word", row.cluster, title, body, row.background, tools, drop)

    def footer(self, row: Any) -> str:
        lines = [
            markup.line(
                markup.doc_cluster_link(doc, self.doc_titles[doc]),
                markup.link(f"{lift:.1f}× chance", dialog=["block", doc, row.cluster]),
            )
            for doc, lift in row.marks.items()
        ]
        if row.background:
            lines = [
                markup.line("<b>Background:</b> the words of this kind of text, not of a subject.")
            ]
        facts = f"{counted(row.size, 'word')} · {markup.percent(row.share)} of the text · "
        facts += _coherence(row.coherence, self.is_terse)
        return f"<footer>{''.join(lines)}{markup.line(markup.muted(facts))}</footer>"

    def loose_card(self) -> str:
        loose = np.flatnonzero(self.run.clustering.word_labels == LOOSE)
        if not len(loose):
            return ""
        share = word_table(self.run)["share"].iloc[loose].sum()
        facts = f"{counted(len(loose), 'word')} · {markup.percent(share)} of the text"
        body = (
            markup.word_chips(self.run, ranked_columns(self.run, loose, 0)[:_LOOSE_WORDS])
            + f"<footer>{markup.line('Too rare, or too scattered, to belong to any cluster.')}"
            + f"{markup.line(markup.muted(facts))}</footer>"
        )
        return markup.card(self.run, "word", LOOSE, self._title(LOOSE), body, faded=True)

    def _title(self, cluster: int) -> str:
        opened = {"view": place.WORD_CLUSTERS, "word_cluster": cluster}
        return markup.link(escape(self.titles[cluster]), "cc-quiet", "Open its page", go=opened)


def _coherence(npmi: float, is_terse: bool) -> str:
    """Among short answers, even the words of one plain subject seldom meet."""
    fit = (
        " (tight)" if npmi >= _TIGHT else " (fair)" if npmi >= _FAIR else " (weak)" * (not is_terse)
    )
    return f"coherence {npmi:.2f}{fit}"


def _hidden_card(run: Run) -> str:
    links = [
        markup.link(
            escape(run.matrix.words[column]),
            "cc-tag",
            "Show this word again",
            do=markup.edit("show_words", words=[run.matrix.terms[column]]),
        )
        for column in np.flatnonzero(hidden_mask(run))
    ]
    if not links:
        return ""
    said = markup.line("They still count, but no card or name shows them. Click one to show it.")
    return (
        '<article class="cc-card cc-faded"><header><h4>Hidden words</h4></header>'
        f"{markup.row(*links)}<footer>{said}</footer></article>"
    )


def _ranking_slider() -> str:
    with st.container(horizontal=True, vertical_alignment="center", width="content", wrap=False):
        st.markdown("Rank words: frequent", width="content")
        ranking = st.select_slider(
            "Rank words",
            _RANKINGS,
            "Central",
            label_visibility="collapsed",
            width=200,
            key=_RANKING,
            persist_state="session",
        )
        st.markdown("distinctive", width="content")
    return ranking


def _background_slider(run: Run) -> None:
    if is_beside():
        return
    with st.container(horizontal=True, vertical_alignment="center", width="content", wrap=False):
        st.markdown("In Background: fewer words", width="content")
        st.select_slider(
            "Background",
            list(LINES),
            label_visibility="collapsed",
            width=200,
            **forms.synced(
                "word-background",
                background_level(run),
                lambda level: edit("set_background", {"level": level}),
            ),
        )
        st.markdown("more", width="content")


def _dictionary_buttons(run: Run) -> None:
    with st.popover("Save as a dictionary", type="tertiary"):
        text.caption("Each cluster’s words, in every form that the text has.")
        for label, name, write in (
            ("Spreadsheet (CSV)", "dictionary.csv", dictionary_csv),
            ("LIWC format (.dic)", "dictionary.dic", dictionary_dic),
        ):
            st.download_button(label, partial(write, run), name, on_click="ignore")
