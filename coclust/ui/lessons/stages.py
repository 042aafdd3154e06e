"""Each lesson's own controls and live picture. A stage draws its controls in `panel`."""

from collections.abc import Sequence
from functools import partial
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from coclust.analysis.runs.picture import matrix_picture
from coclust.lessons import alpha, cold_starts, gamma, noise, sorting, top_k
from coclust.lessons.cold_starts_figure import races_figure
from coclust.lessons.film import film_of
from coclust.lessons.gamma_figure import costs_figure, trajectories_figure
from coclust.lessons.material import TOPICS
from coclust.lessons.noise_figure import evidence_figure, named_matrix_figure
from coclust.lessons.sorting_figure import sorting_figure
from coclust.lessons.style import FONT
from coclust.lessons.top_k_figure import purity_figure, square_figure
from coclust.ui import forms
from coclust.ui.address import linked
from coclust.ui.chart import chart
from coclust.ui.lessons.player import play_annealing, word_picker
from coclust.ui.lessons.transport import Reel, transport

_HEIGHT = 555  # for laying a figure out; on the page, each reaches down to the foot of the window
_FOOT, _EVIDENCE_HEIGHT = 10, 110
_PUBLISHED = "Annealing without split and merge, and a cold start that is not spread out."

_chart = partial(chart, room_below=_FOOT)


def _verdict(lines: Sequence[str]) -> None:
    st.html(f'<p class="cc-verdict" role="status">{"<br>".join(map(escape, lines))}</p>')


def sorting_stage(panel: DeltaGenerator, seed: int) -> None:
    table = sorting.sorted_table(seed)
    steps = [str(step) for step in range(len(table.captions))]
    captions = [[line] for line in table.captions]
    reel = Reel(["sorting"], str(seed), "Step ", steps, captions, frame_ms=2000, glide_ms=1000)
    transport(reel, "sorting")
    numbers = table.counts.reset_index(names="document")
    _chart(sorting_figure(table, _HEIGHT), numbers, "sorting", subject=reel.subject)


def alpha_stage(panel: DeltaGenerator, seed: int) -> None:
    run = alpha.annealed(seed)
    with panel:
        word = word_picker(run, alpha.TORN_WORD)
    curve = film_of(run).curve
    halfway = int((curve["doc_clusters"] > alpha.TOPICS / 2).argmax())
    play_annealing(run, word, "alpha", halfway, FONT - 2, _FOOT)


def cold_start_stage(panel: DeltaGenerator, seed: int) -> None:
    with panel:
        tie = linked("published", False, (False, True))
        published = st.toggle("Both as published", help=_PUBLISHED, **tie)
    races = cold_starts.races(seed, published)
    _verdict(cold_starts.verdict(races))
    _chart(races_figure(races, _HEIGHT), races, "races", subject=f"{seed} {published}")


def gamma_stage(panel: DeltaGenerator, seed: int) -> None:
    with panel:
        tie = linked("gamma", 1.0, gamma.GAMMAS)
        chosen = st.select_slider("γ", gamma.GAMMAS, format_func="{:g}".format, **tie)
    table = gamma.trajectories(seed)
    path = table[table["gamma"] == chosen]
    reel = Reel(
        ["trajectories", "costs"],
        f"{seed} {chosen}",
        "Merge ",
        [str(merge) for merge in path["merge"]],
        [[line] for line in gamma.describe_merges(seed, chosen)],
        frame_ms=700,
    )
    _verdict(gamma.verdict(table))
    transport(reel, "merges", int(gamma.cuts(table)["merge"][chosen]))
    left, right = st.columns([11, 9])
    with left:
        figure = trajectories_figure(table, chosen, _HEIGHT)
        _chart(figure, table, "trajectories", subject=reel.subject)
    with right:
        _chart(costs_figure(path, _HEIGHT), path, "costs", subject=reel.subject)


def top_k_stage(panel: DeltaGenerator, seed: int) -> None:
    with panel:
        chosen = st.select_slider("Top-k", top_k.TOP_KS, **linked("k", 10, top_k.TOP_KS))
        similarity = forms.segmented_control(
            "Similarity",
            top_k.SIMILARITIES,
            format_func="By {}".format,
            required=True,
            label_visibility="collapsed",
            width="stretch",
            **linked("similarity", "words", top_k.SIMILARITIES),
        )
    lesson, subject = top_k.lesson(seed, chosen, similarity), f"{seed} {chosen} {similarity}"
    _verdict(lesson.verdict)
    square, table = lesson.square, lesson.purities
    left, right = st.columns(2)
    with left:
        cosines = square.after.join(square.similarities).reset_index(names="document")
        _chart(square_figure(square, _HEIGHT), cosines, "square", subject=subject)
    with right:
        _chart(purity_figure(table, chosen, _HEIGHT), table, "top-k", subject=subject)


def noise_stage(panel: DeltaGenerator, seed: int) -> None:
    with panel:
        clusters = st.slider("Clusters", 2, 10, **linked("clusters", TOPICS, range(2, 11)))
    test, subject = noise.noise_test(seed, clusters), f"{seed} {clusters}"
    _verdict(noise.verdict(test))
    for column, (kind, run) in zip(st.columns(2), test.runs.items(), strict=True):
        with column:
            picture, key = matrix_picture(run), kind.split()[0].lower()
            figure, room = named_matrix_figure(picture, kind, _HEIGHT), _EVIDENCE_HEIGHT + 2 * _FOOT
            chart(figure, picture.numbers(True), key, subject=subject, room_below=room)
    for column, measure in zip(st.columns(2), test.evidence, strict=True):
        with column:
            figure = evidence_figure(test.evidence, measure, _EVIDENCE_HEIGHT)
            chart(figure, test.evidence.reset_index(), measure, subject=subject)
