"""One theme: what it is about, and all its documents."""

from html import escape

import numpy as np
import streamlit as st

from coclust.algorithms.model import OTHER
from coclust.analysis.documents.excerpts import text_of
from coclust.analysis.documents.ranking import best_first, doc_at, likeness, typicality
from coclust.analysis.documents.strength import document_strengths
from coclust.analysis.names import cluster_titles
from coclust.analysis.words.clusters import word_cluster_table
from coclust.messages import shortened
from coclust.run import Run
from coclust.themes.model import Definition
from coclust.ui import forms, text
from coclust.ui.explore import markup, place, shelves
from coclust.ui.explore.document_tools import DocumentTools, target
from coclust.ui.explore.editing import edit, is_beside
from coclust.ui.explore.learning import learn_button
from coclust.ui.explore.narrowing import narrowed
from coclust.ui.explore.panel import action, leave_dialog_if_asked, panel
from coclust.ui.explore.reading import DocumentWriter, document_pages
from coclust.ui.explore.theme_cards import ThemeCards

_WORDS, _MOST_IN_KEY, _MOST_ALIKE = 24, 6, 50
_TYPICAL, _RANDOM, _BORDERLINE = "Most typical", "Random", "Most borderline"
_BY_THEME, _BY_WORD_CLUSTER = "Colour by theme", "By word cluster"
_LONGEST_COLOURED = 30_000  # characters
_FOUND = "explore-found"
_SYNTAX = 'Search: words, "a phrase", OR, -without, start*'


def documents_view(run: Run) -> None:
    cards, at = ThemeCards(run, not is_beside(), _WORDS), place.here()
    choices = cards.titles | {place.ALL: f"All {markup.unit(run)}s"}
    theme = run.themes.successor("doc", at.cluster)  # stay with it through a merge
    theme = theme if theme in choices else next(iter(choices))
    left, right = st.columns((3, 7), gap="large")
    with left, st.container(gap="small"):
        forms.selectbox(
            "Theme",
            choices,
            format_func=choices.__getitem__,
            label_visibility="collapsed",
            **place.tied("cluster", theme, among=""),
        )
        panel(_about(cards, theme), "cluster")
        colour = run.corpus.texts is not None and place.choice_in_url(
            "Colour", (_BY_THEME, _BY_WORD_CLUSTER), "marks"
        )
    with right, st.container(gap="xsmall"), text.showing_input_errors():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text_input(
                "Search these documents",
                type="search",
                placeholder=_SYNTAX,
                label_visibility="collapsed",
                **place.tied("query"),
            )
            order = at.like is None and place.choice_in_url(
                "Order", (_TYPICAL, _RANDOM, _BORDERLINE), "order"
            )
        mixed = theme == place.ALL or theme in cards.parents or bool(at.among)
        reader = DocumentWriter(run, (), at.query.strip(), mixed, colour == _BY_WORD_CLUSTER)
        found, scores = shelves.asked_for(run, theme), _scores(run, order)
        if at.like is not None:
            found = found & np.isin(np.arange(len(found)), best_first(found, scores)[:_MOST_ALIKE])
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            with st.container(width="content"):
                docs = best_first(narrowed(run, found), scores)
            panel(_about_found(run, theme, docs, reader.tools), "found-tools")
        document_pages(reader, docs, "documents", subject=(len(found), at, order))


def _scores(run: Run, order: str | bool) -> np.ndarray:
    if (like := place.here().like) is not None:
        return likeness(run, like)
    if order == _RANDOM:
        return np.random.default_rng(0).random(len(run.corpus.ids))[run.matrix.rows]
    return -document_strengths(run)["lead"].to_numpy() if order == _BORDERLINE else typicality(run)


def _about_found(run: Run, theme: int, docs: np.ndarray, tools: DocumentTools | None) -> str:
    """What narrows the list, the ways out of that, and what can be done with all of it."""
    at, parts = place.here(), []
    if at.among:
        back = "Only its own" if at.among == shelves.MENTIONS else "Show all"
        parts += [shelves.SHELVES[at.among], markup.link(back, go={"among": ""})]
    if at.like is not None and (doc := doc_at(run, at.like)) is not None:
        said = f"<span>most like <q>{escape(shortened(text_of(run, doc), 50))}</q></span>"
        parts += [said, markup.link("Show all", go={"like": None})]
    if at.query and theme != place.ALL:
        parts.append(markup.link("Search all themes", go={"cluster": place.ALL, "among": ""}))
    if tools and len(docs) and (at.query or at.level or at.among):
        st.session_state[_FOUND] = run.matrix.rows[docs].tolist()
        moves = tools.choices(tools.titles, lambda each: {"do": ["move_found", target(each)]})
        parts.append(markup.menu(f"Move all {len(docs):,} to", moves))
    if tools and at.query:
        define = ["define", {"words": [at.query.strip()]}]
        parts.append(markup.link("Make a theme of this search", dialog=define))
    return markup.row(*parts)


@action
def move_found(to: int | None) -> None:
    edit("move", {"documents": st.session_state[_FOUND], "to": to})


def _about(cards: ThemeCards, theme: int) -> str:
    run, html = cards.run, ""
    if theme != place.ALL:
        words = cards.chips(theme) + _definition(cards, theme)
        html = cards.card(theme, words + f"<div>{cards.size(theme)}</div>" + _marking(run, theme))
    links = [
        markup.link(f"{name} ({len(rows):,})", go=markup.to_documents(place.ALL, among=shelf))
        for name, shelf, rows in (
            ("Starred", shelves.STARRED, run.themes.starred),
            ("Placed by you", shelves.PLACED, run.themes.placed),
        )
        if rows
    ]
    learn = learn_button(run) if cards.editable and run.themes.placed else ""
    return html + markup.row(learn, *links)


def _definition(cards: ThemeCards, theme: int) -> str:
    given = cards.run.themes.definitions.get(theme, Definition())
    said = shortened(" · ".join(filter(None, [", ".join(given.words), given.description])), 200)
    change = markup.link("Change", dialog=["define", {"theme": theme}]) * cards.editable
    return said and markup.line(markup.muted(f"You defined it by: {said}"), change)


def _marking(run: Run, theme: int) -> str:
    if run.clustering.word_labels is None or theme == OTHER:
        return ""
    titles = cluster_titles(run, "word")
    marking = [
        (row.marks[theme], row.cluster)
        for row in word_cluster_table(run).itertuples()
        if theme in row.marks and not row.background
    ]
    lines = [
        markup.line(
            markup.word_cluster_link(cluster, titles[cluster]),
            markup.link(f"{lift:.1f}× chance", dialog=["block", theme, cluster]),
        )
        for lift, cluster in sorted(marking, reverse=True)[:_MOST_IN_KEY]
    ]
    heading = markup.line("<b>Word clusters that mark it</b>")
    return f"<div>{heading}{''.join(lines)}</div>" if lines else ""


@st.dialog("The whole document", width="large")
def document_dialog(run: Run, doc: int) -> None:
    leave_dialog_if_asked()
    reader = DocumentWriter(run, editable=False)
    panel(reader.document(doc, _LONGEST_COLOURED, can_open=False), "whole-document")
    if rest := reader.rest(doc, _LONGEST_COLOURED):
        text.caption("It goes on, without colours:")
        st.text(rest)
