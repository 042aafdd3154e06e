"""The dialogs that split a theme, and that merge several."""

from html import escape

import streamlit as st

from coclust.analysis.documents.excerpts import quotations
from coclust.analysis.names import cluster_titles, theme_titles
from coclust.analysis.words.tables import top_words
from coclust.figures.theme import cluster_colour
from coclust.messages import counted
from coclust.run import Run
from coclust.ui import session, text
from coclust.ui.explore import markup, shelves
from coclust.ui.explore.editing import preview
from coclust.ui.explore.panel import panel

_PARTS, _WORDS = range(2, 7), 10


@st.dialog("Split a theme", width="large")
def split_dialog(run: Run, theme: int) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        text.heading(theme_titles(run).get(theme, ""), "would become these parts.")
        parts = st.segmented_control(
            "Parts",
            _PARTS,
            default=_PARTS[0],
            required=True,
            format_func="{} parts".format,
            label_visibility="collapsed",
        )
    with text.showing_input_errors():
        panel(_parts(run, preview(run, "split", theme=theme, parts=parts).run, theme), "parts")
        with st.container(horizontal=True, vertical_alignment="center"):
            apart = st.button("Split into themes", type="primary")
            within = theme not in run.themes.parents and st.button(
                "Make sub-themes", help="The theme stays, and its sub-themes add up to it."
            )
        if apart or within:
            session.edit("split", theme=theme, parts=parts, sub_themes=within)
            st.rerun()


def _parts(before: Run, after: Run, theme: int) -> str:
    labels = after.clustering.doc_labels[shelves.members(before, theme)]
    titles, words = cluster_titles(after, "doc"), top_words(after, "doc", _WORDS)

    def card(part: int) -> str:
        chips = "".join(f'<span class="cc-word">{escape(word)}</span>' for word in words[part])
        own = labels == part
        size = (
            f"{counted(own.sum(), markup.unit(after))}, {markup.percent(own.mean())} of the theme"
        )
        return (
            f'<article class="cc-card" style="--tint:{cluster_colour("doc", part)}">'
            f'<h4>{escape(titles[part])}</h4><div class="cc-words">{chips}</div>'
            f'<blockquote dir="auto"><q>{escape(quotations(after)[part].text)}</q></blockquote>'
            f"<footer>{markup.line(markup.muted(size))}</footer></article>"
        )

    return markup.cards(card(part) for part in sorted(set(labels.tolist()) & set(words)))


@st.dialog("Merge themes")
def merge_dialog(run: Run, theme: int) -> None:
    titles = theme_titles(run)
    text.heading(titles.get(theme, ""), "keeps its number and colour.")
    choices = [each for each in titles if each != theme and each not in run.themes.parents.values()]
    others = st.multiselect("It takes in", choices, format_func=titles.__getitem__)
    if st.button("Merge", type="primary", disabled=not others):
        with text.showing_input_errors():
            session.edit("merge", theme=theme, others=others)
            st.rerun()
