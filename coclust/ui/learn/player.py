"""The α scrubber: any run's annealing path, played in the browser without a refit."""

from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import streamlit as st

from coclust.analysis.names import cluster_titles
from coclust.cache import Cache
from coclust.lessons.film import Film, at_end, film_of, memberships_by_frame
from coclust.lessons.film_figure import state_figure, timeline_figure
from coclust.lessons.narration import (
    describe_frames,
    describe_word,
    membership_table,
    restless_word,
)
from coclust.run import Run
from coclust.ui import text
from coclust.ui.chart import chart
from coclust.ui.learn.transport import Reel, transport

_MOST_OFFERED_WORDS = 3000

_drawn: WeakKeyDictionary[Film, Cache] = WeakKeyDictionary()


@st.fragment
def annealing_player(run: Run, key: str) -> None:
    """Starts at the run's own α. `run` must have an annealing path."""
    film = film_of(run)
    word = word_picker(
        run, restless_word(run), key=f"{key}-word-{run.corpus.fingerprint}", width=260
    )
    play_annealing(run, word, key, film.frame_at(run.settings.parameters["alpha"]))
    counted = f" Blocks and flows count one document in {film.doc_stride}."
    text.caption(
        f"A row is one of {len(film.docs.items)} evenly spaced documents and a column one of "
        f"{len(film.words.items)} top words, placed and named by where they end. Their shares in "
        "the clusters stand beside and below them. The deeper the blue, the further above chance."
        + (counted if film.doc_stride > 1 else "")
    )


def word_picker(run: Run, usual: str, **arguments: Any) -> int:
    """The matrix column of the word to follow, from the commonest words and those shown."""
    words = run.matrix.words
    commonest = np.argsort(-run.matrix.counts.sum(axis=0), kind="stable")[:_MOST_OFFERED_WORDS]
    columns = {words[each]: int(each) for each in (*commonest, *film_of(run).words.items)}
    offered = sorted(columns)
    return columns[st.selectbox("Follow a word", offered, offered.index(usual), **arguments)]


def play_annealing(
    run: Run, word: int, key: str, start: int, link: str = "", height: int = 440, font: int = 13
) -> None:
    film, ending, words = film_of(run), at_end(run), run.matrix.words
    titles, drawn = cluster_titles(ending, "doc"), _drawn.setdefault(film, Cache(size=4))
    timeline = drawn.get(
        (word, height, font),
        lambda: timeline_figure(film, words[word], memberships_by_frame(run, word), height, font),
    )
    state = drawn.get(
        (*titles.values(), height, font), lambda: state_figure(film, titles, words, height, font)
    )
    reel = Reel(
        charts=[f"{key}-path", f"{key}-state"],
        subject=run.id,
        prefix="α = ",
        values=[f"{alpha:.3f}".removesuffix("0") for alpha in film.curve["alpha"]],
        captions=list(zip(describe_frames(film), describe_word(run, word), strict=True)),
        marks=np.flatnonzero(film.curve["split"]).tolist(),
    )
    transport(reel, key, start, link)
    left, right = st.columns([2, 3], gap="small")
    with left:
        chart(timeline, film.curve, reel.charts[0], subject=run.id)
    with right:
        chart(state, lambda: membership_table(run), reel.charts[1], subject=run.id)
