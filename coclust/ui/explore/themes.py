"""The themes at a glance, a card each, under the tools that shape them all."""

from html import escape

import numpy as np
import streamlit as st

from coclust.algorithms.model import OTHER
from coclust.analysis.words.tables import hidden_mask
from coclust.messages import counted, shortened
from coclust.run import Run
from coclust.themes.likeness import suggested_merges
from coclust.ui import session, text
from coclust.ui.explore import markup, shelves
from coclust.ui.explore.editing import is_beside
from coclust.ui.explore.learning import learn_button
from coclust.ui.explore.non_answers import nothing_card
from coclust.ui.explore.panel import panel
from coclust.ui.explore.questions import others_with_themes
from coclust.ui.explore.theme_cards import ThemeCards
from coclust.ui.explore.tone import tone_button

_SUGGESTED = 5
_ON_ONE_SCREEN = 8  # cards


def themes_view(run: Run) -> None:
    cards = ThemeCards(run, editable=not is_beside())
    count = len(set(cards.titles) - cards.parents - {OTHER})
    with st.container(horizontal=True, vertical_alignment="center"):
        text.heading(
            f"{counted(count, 'theme')} in {run.corpus.title}",
            "Click a title to read, or drag it onto another to merge." * cards.editable,
        )
        if cards.editable:
            with st.container(width="content"):
                panel(_tools(run.unfiltered, cards.titles), "theme-tools")
    panel(_all_cards(cards), "themes")


def outdated_themes(run: Run) -> None:
    """Dimmed, while their successors are fitted."""
    panel(f"<div inert>{_all_cards(ThemeCards(run, editable=False))}</div>", "outdated-themes")


def _all_cards(cards: ThemeCards) -> str:
    """From the largest theme down, each before its sub-themes, then Other and Nothing to say."""
    run = cards.run
    sizes = {theme: int(shelves.members(run, theme).sum()) for theme in cards.titles}

    def place_of(theme: int) -> tuple[int, ...]:
        head = run.themes.parents.get(theme, theme)
        return theme == OTHER, -sizes[head], head, theme != head, -sizes[theme]

    shown = [theme for theme, size in sizes.items() if size or theme != OTHER]
    whole = [*map(cards.whole_card, sorted(shown, key=place_of)), nothing_card(run, cards.editable)]
    heads = [theme for theme in shown if theme != OTHER and theme not in run.themes.parents]
    return (cards.glance(heads) if len(heads) > _ON_ONE_SCREEN else "") + markup.cards(whole)


def _tools(run: Run, titles: dict[int, str]) -> str:
    def chip(theme: int) -> str:
        return text.cluster_chip("doc", theme, shortened(titles[theme], 26))

    pairs = [
        markup.link(
            f"{chip(pair.other)} into {chip(pair.theme)} " + markup.muted(f"{pair.similarity:.2f}"),
            do=["merge_into", pair.theme, pair.other],
        )
        for pair in suggested_merges(run, _SUGGESTED).itertuples()
    ]
    more = [
        markup.link("Import or export a codebook…", dialog=["codebook"]),
        markup.link("Take codes from your own columns…", dialog=["own_codes"]),
        markup.link("Start afresh, or go back to earlier themes…", dialog=["afresh"]),
        markup.link("Start from another question’s themes…", dialog=["start_from"])
        * bool(others_with_themes(session.study())),
        markup.link("Answers that are no answer…", dialog=["wordings"]),
        *_hidden_words(run),
    ]
    return markup.row(
        markup.button("New theme", dialog=["define", {}]),
        markup.menu("Merge", [markup.muted("The most alike pairs"), *pairs]) if pairs else "",
        learn_button(run),
        tone_button(run),
        markup.menu("More", more),
        kind="cc-buttons",
    )


def _hidden_words(run: Run) -> list[str]:
    links = [
        markup.link(
            f"Show “{escape(run.matrix.words[column])}” again",
            do=markup.edit("show_words", words=[run.matrix.terms[column]]),
        )
        for column in np.flatnonzero(hidden_mask(run))
    ]
    return ["<hr>", markup.muted("Hidden words"), *links] if links else []
