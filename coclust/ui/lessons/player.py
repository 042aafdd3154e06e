"""The α scrubber: any run's annealing path, played in the browser without a refit."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from coclust.analysis.names import cluster_titles
from coclust.cache import cached
from coclust.lessons.film import at_end, film_of, memberships_by_frame
from coclust.lessons.film_figure import state_figure, timeline_figure
from coclust.lessons.narration import (
    describe_frames,
    describe_word,
    membership_table,
    restless_word,
)
from coclust.run import Run
from coclust.ui import address, forms, session, text
from coclust.ui.chart import chart
from coclust.ui.fits import Fit
from coclust.ui.lessons.transport import PLACE, Reel, transport

_MOST_OFFERED_WORDS = 3000
_HEIGHT, _WAITING_HEIGHT = 440, 640
_WORD = "word"


def player_switch(fit: Fit) -> None:
    """The Dashboard's player. It stays open while the annealing is fitted anew."""
    label = "Play the annealing, and follow a word through it"
    if not st.toggle(label, **address.linked("play", False, (False, True), _switched)):
        return
    if fit.run:
        with st.container(key="cc-player"):
            _player(fit.run)
    else:
        with st.container(height=_WAITING_HEIGHT, border=False):
            text.caption("The player goes on once the annealing is done.")


def _switched(values: Mapping[str, Any]) -> None:
    address.write({"play": values["play"] or None, PLACE: None, _WORD: None})


@st.fragment
def _player(run: Run) -> None:
    """Starts at the run's own α."""
    film = film_of(run)
    word = word_picker(run, restless_word(run), bool(session.sample_key()), width=260)
    play_annealing(run, word, "player", film.frame_at(run.settings.parameters["alpha"]))
    counted = f" Blocks and flows count one document in {film.doc_stride}."
    text.caption(
        f"A row is one of {len(film.docs.items)} evenly spaced documents and a column one of "
        f"{len(film.words.items)} top words, placed and named by where they end. Their shares in "
        "the clusters stand beside and below them. The deeper the blue, the further above chance."
        + (counted if film.doc_stride > 1 else "")
    )


def word_picker(run: Run, usual: str, public: bool = True, **arguments: Any) -> int:
    """The matrix column of the word to follow, from the commonest words and those shown.

    Only a `public` corpus's word goes in the address.
    """
    words = run.matrix.words
    commonest = np.argsort(-run.matrix.counts.sum(axis=0), kind="stable")[:_MOST_OFFERED_WORDS]
    columns = {words[each]: int(each) for each in (*commonest, *film_of(run).words.items)}
    offered = sorted(columns)
    if public:
        tie = address.linked(_WORD, usual, offered, quietly=True)
    else:
        state = st.session_state
        chosen = state.get("followed-word")
        store = partial(state.__setitem__, "followed-word")
        tie = forms.synced("player-word", chosen if chosen in columns else usual, store)
    return columns[forms.selectbox("Follow a word", offered, **tie, **arguments)]


def play_annealing(
    run: Run, word: int, key: str, start: int, font: int = 13, room_below: int | None = None
) -> None:
    film, titles = film_of(run), cluster_titles(at_end(run), "doc")
    timeline, state = _timeline(run, word, font), _state(run, titles, font)
    reel = Reel(
        charts=[f"{key}-path", f"{key}-state"],
        subject=run.id,
        prefix="α = ",
        values=[f"{alpha:.3f}".removesuffix("0") for alpha in film.curve["alpha"]],
        captions=list(zip(describe_frames(film), describe_word(run, word), strict=True)),
        marks=np.flatnonzero(film.curve["split"]).tolist(),
    )
    transport(reel, key, start)
    left, right = st.columns([2, 3], gap="small")
    with left:
        chart(timeline, film.curve, reel.charts[0], subject=run.id, room_below=room_below)
    with right:
        chart(
            state,
            lambda: membership_table(run),
            reel.charts[1],
            subject=run.id,
            room_below=room_below,
        )


@cached(lambda run, word, font: (film_of(run), word, font))
def _timeline(run: Run, word: int, font: int) -> go.Figure:
    memberships = memberships_by_frame(run, word)
    return timeline_figure(film_of(run), run.matrix.words[word], memberships, _HEIGHT, font)


@cached(lambda run, titles, font: (film_of(run), *titles.values(), font))
def _state(run: Run, titles: dict[int, str], font: int) -> go.Figure:
    return state_figure(film_of(run), titles, run.matrix.words, _HEIGHT, font)
