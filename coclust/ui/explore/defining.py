"""Defining a theme by words, examples or a description, with a preview of what it would take."""

import re
from dataclasses import dataclass, field
from html import escape
from typing import Any

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from coclust.analysis.base import base_of
from coclust.analysis.documents.excerpts import excerpt
from coclust.analysis.documents.ranking import doc_at
from coclust.analysis.names import cluster_titles, theme_titles
from coclust.messages import counted
from coclust.run import Run
from coclust.themes.edits.table import Outcome
from coclust.themes.learning.suggested_words import suggested_words
from coclust.themes.model import Definition
from coclust.ui import forms, session, text
from coclust.ui.explore import markup
from coclust.ui.explore.editing import preview
from coclust.ui.explore.moves import move_bars
from coclust.ui.explore.naming import LONGEST_NAME, LONGEST_NOTE
from coclust.ui.explore.panel import action, panel
from coclust.ui.explore.reading import DocumentWriter

_DRAFT = "explore-draft"
_COMMA = re.compile("[,，、]")
_SUGGESTED, _SAMPLED, _EXCERPT = 14, 5, 150


@dataclass
class Draft:
    theme: int | None = None  # None for a new one
    name: str = ""
    typed: str = ""  # the words
    description: str = ""
    examples: list[int] = field(default_factory=list)
    cluster: int | None = None  # a word cluster
    only: bool = False

    @property
    def words(self) -> list[str]:
        return [each.strip() for each in _COMMA.split(self.typed) if each.strip()]

    def add(self, *words: str) -> None:
        added = (_COMMA.sub(" ", each) for each in words)
        self.typed = ", ".join(dict.fromkeys([*self.words, *added]))

    def as_edit(self) -> tuple[str, dict[str, Any]]:
        meaning = {
            "words": self.words,
            "description": self.description.strip(),
            "examples": self.examples,
            "cluster": self.cluster,
        }
        if self.theme is None:
            return "add_theme", meaning | {"name": " ".join(self.name.split())}
        return "define", meaning | {"theme": self.theme, "only": self.only}


def define_dialog(run: Run, given: dict[str, Any]) -> None:
    """`given` may hold `words`, and any of a Draft's fields."""
    draft = Draft(**{name: value for name, value in given.items() if name != "words"})
    if draft.theme is not None:
        known = run.themes.definitions.get(draft.theme, Definition())
        draft.add(*known.words)
        draft.description, draft.only = known.description, known.only
    draft.add(*given.get("words", ()))
    st.session_state[_DRAFT] = draft
    title = "A new theme" if draft.theme is None else "Define a theme"
    st.dialog(title, width="large")(_define)(run, draft)


@action
def add_word(word: str) -> None:
    st.session_state[_DRAFT].add(word)


def _define(run: Run, draft: Draft) -> None:
    left, right = st.columns((2, 3), gap="large")
    verb, arguments = draft.as_edit()
    is_blank = not (draft.words or draft.description or draft.examples) and draft.cluster is None
    with right, text.showing_input_errors():
        if is_blank:
            text.notice(f"Give a word or a description, to see which {markup.unit(run)}s it takes.")
        else:
            panel(_taken(run, draft, preview(run, verb, **arguments)), "preview")
    with left, st.container(gap="small"), text.showing_input_errors():
        suggestions = _fields(run, draft)
        if st.button("Add the theme" if draft.theme is None else "Save", type="primary"):
            session.edit(verb, **arguments)
            st.rerun()
    # Last, as the first suggestions for a large corpus take seconds.
    with suggestions, text.showing_input_errors():
        panel(_suggestions(run, draft), "suggested-words")


def _fields(run: Run, draft: Draft) -> DeltaGenerator:
    """Returns the place for the suggested words."""

    def tied(name: str) -> dict[str, Any]:
        return forms.synced(
            f"draft-{name}", getattr(draft, name), lambda value: setattr(draft, name, value)
        )

    if draft.theme is None:
        st.text_input("Name", max_chars=LONGEST_NAME, placeholder="Refunds", **tied("name"))
    else:
        text.heading(theme_titles(run).get(draft.theme, ""))
    st.text_input(
        "Words and phrases, with commas between",
        placeholder='refund, "money back", reimburs*',
        help="Any of them counts. Each is a search, so `charge -battery` works too.",
        **tied("typed"),
    )
    suggestions = st.container()
    st.text_area(
        "Or say what it is about", max_chars=LONGEST_NOTE, height=68, **tied("description")
    )
    if draft.theme is not None:
        st.checkbox(
            "Keep only what matches",
            help="The rest go where they fit, or to Other. What you placed stays.",
            **tied("only"),
        )
    if draft.examples:
        text.caption(f"With {counted(len(draft.examples), 'example')} that you chose.")
    if draft.cluster is not None:
        text.caption(f"With the words of {cluster_titles(run, 'word').get(draft.cluster)}.")
    return suggestions


def _suggestions(run: Run, draft: Draft) -> str:
    if not (draft.words or draft.examples) and draft.theme is None:
        return ""
    words = suggested_words(run, draft.words, draft.examples, draft.theme, _SUGGESTED)
    chips = "".join(
        markup.link(f"+ {escape(word)}", "cc-tag", do=["add_word", word]) for word in words
    )
    return chips and f'<div class="cc-words">{chips}</div>'


def _taken(run: Run, draft: Draft, shown: Outcome) -> str:
    unit, moves = markup.unit(run), shown.moves
    labels, leaving = run.clustering.doc_labels, moves["source"] == draft.theme
    rows = np.setdiff1d(shown.documents, run.matrix.rows[labels == draft.theme])
    share = markup.percent(base_of(run).share(np.isin(run.matrix.rows, rows)))
    heading = f"<h4>It would take {counted(len(rows), unit)} {markup.muted(share)}</h4>"
    if leaving.any():
        lost = f"<h4>It would let {moves['documents'][leaving].sum():,} go</h4>"
        heading = (
            f"{lost}{move_bars(moves[leaving], theme_titles(run))}<section>{heading}</section>"
        )
    if not len(rows):
        return heading
    reader = DocumentWriter(run, query=" OR ".join(draft.words))
    # At random, as the best matches would flatter any definition.
    drawn = np.random.default_rng(0).choice(rows, min(_SAMPLED, len(rows)), replace=False)
    parts = (excerpt(run, doc_at(run, row) or 0, _EXCERPT, query=reader.query) for row in drawn)
    sample = "".join(
        f'<p class="cc-text cc-document" dir="auto">{reader.coloured(each)}</p>' for each in parts
    )
    return (
        heading
        + move_bars(moves[~leaving], theme_titles(run), with_targets=False)
        + f"<section>{markup.line('<b>Some of them, at random</b>')}{sample}</section>"
    )
