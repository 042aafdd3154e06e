"""The map of the words: finding one on it, and colouring it by a column."""

from functools import partial

import streamlit as st

from coclust.analysis.findings.columns import BLANK, groupable_columns, read_column
from coclust.analysis.words.lookup import find_word, nearest_words, why_missing
from coclust.figures.word_map import WordMap, word_map
from coclust.run import Run
from coclust.store.word_network import graphml, vosviewer_json
from coclust.ui import text
from coclust.ui.words.cards import lacks_word_clusters
from coclust.ui.words.choices import choice
from coclust.ui.words.drawing import draw_words, svg_button

_COLOURING, _VALUE = "word-map-colouring", "word-map-value"
_MOST_VALUES = 200


def word_map_view(run: Run) -> None:
    if lacks_word_clusters(run):
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        typed = st.text_input(
            "Find on the map",
            type="search",
            placeholder="Find on the map",
            label_visibility="collapsed",
            width=220,
            key="word-map-search",
        )
        drawn = word_map(run, *_colouring(run))
        text.caption(
            "Words that are used together lie together. Point at one for its links, click to open "
            "it, and zoom in for more."
        )
        sought, said = _find(run, drawn, typed.strip()) if typed.strip() else ("", "")
        _saving(run, drawn, sought)
    # Always there, so that a line coming or going does not remount the map.
    with st.container(key="cc-map-found"):
        if said:
            text.notice(said)
    draw_words(drawn, "word-map", run.unfiltered.id, sought)


def _colouring(run: Run) -> tuple[str | None, str | None]:
    """The column, and for one of categories, the value that words may lean towards."""
    columns = [None, *groupable_columns(run)]
    if len(columns) == 1:
        return None, None
    name = choice("Colour by", columns, _COLOURING, "Colour by {}", "word cluster")
    if name is None or (column := read_column(run, name)).kind != "category":
        return name, None
    values = [each for each in column.values[:_MOST_VALUES] if each != BLANK]
    if not values:
        return None, None
    return name, choice("Lean towards", values, _VALUE, "Lean towards {}")


def _saving(run: Run, drawn: WordMap, sought: str) -> None:
    with st.popover("Save", type="tertiary"):
        svg_button(drawn, "word-map", sought)
        for label, name, write in (
            ("Network for VOSviewer", "word-network.json", vosviewer_json),
            ("Network for Gephi", "word-network.graphml", graphml),
        ):
            st.download_button(label, partial(write, run), name, on_click="ignore", type="tertiary")


def _find(run: Run, drawn: WordMap, typed: str) -> tuple[str, str]:
    """The word to mark, and what to say if it is not the one that was typed."""
    column, shown = find_word(run, typed), set(drawn.labels["column"])
    if column is None:
        return "", why_missing(run, typed)
    if column in shown:
        return run.matrix.words[column], ""
    said = f"“{typed}” is not on the map, which has the leading words of each subject."
    for near in nearest_words(run, column, 50)["column"]:
        if near in shown:
            return run.matrix.words[
                near
            ], f"{said} The nearest there is “{run.matrix.words[near]}”."
    return "", said
