"""Each lesson's own controls and live picture. A stage draws its controls in `panel`."""

from collections.abc import Sequence
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from coclust.analysis.picture import matrix_picture
from coclust.lessons import alpha, cold_starts, gamma, noise, sorting, top_k
from coclust.lessons.cold_starts_figure import races_figure
from coclust.lessons.film import film_of
from coclust.lessons.gamma_figure import costs_figure, trajectories_figure
from coclust.lessons.material import TOPICS
from coclust.lessons.noise_figure import evidence_figure, named_matrix_figure
from coclust.lessons.sorting_figure import sorting_figure
from coclust.lessons.style import FONT
from coclust.lessons.top_k_figure import purity_figure, square_figure
from coclust.ui.chart import chart
from coclust.ui.learn.player import play_annealing, word_picker
from coclust.ui.learn.transport import Reel, transport

PLACE = "at"  # the query parameter that holds a transport's place
_HEIGHT = 555
_PUBLISHED = "Annealing without split and merge, and a cold start that is not spread out."


def _verdict(lines: Sequence[str]) -> None:
    st.html(f'<p class="cc-verdict" role="status">{"<br>".join(map(escape, lines))}</p>')


def sorting_stage(panel: DeltaGenerator, seed: int) -> None:
    table = sorting.sorted_table(seed)
    steps = [str(step) for step in range(len(table.captions))]
    captions = [[line] for line in table.captions]
    reel = Reel(["sorting"], str(seed), "Step ", steps, captions, frame_ms=2000, glide_ms=1000)
    transport(reel, "sorting", link=PLACE)
    numbers = table.counts.reset_index(names="document")
    chart(sorting_figure(table, _HEIGHT - 30), numbers, "sorting", subject=reel.subject)


def alpha_stage(panel: DeltaGenerator, seed: int) -> None:
    run = alpha.annealed(seed)
    with panel:
        word = word_picker(run, alpha.TORN_WORD, key="word", bind="query-params")
    curve = film_of(run).curve
    halfway = int((curve["doc_clusters"] > alpha.TOPICS / 2).argmax())
    play_annealing(run, word, "alpha", halfway, PLACE, _HEIGHT - 20, FONT - 2)


def cold_start_stage(panel: DeltaGenerator, seed: int) -> None:
    published = panel.toggle(
        "Both as published", key="published", help=_PUBLISHED, bind="query-params"
    )
    races = cold_starts.races(seed, published)
    _verdict(cold_starts.verdict(races))
    chart(races_figure(races, _HEIGHT), races, "races", subject=f"{seed} {published}")


def gamma_stage(panel: DeltaGenerator, seed: int) -> None:
    chosen = panel.select_slider(
        "γ", gamma.GAMMAS, 1.0, "{:g}".format, "gamma", bind="query-params"
    )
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
    transport(reel, "merges", int(gamma.cuts(table)["merge"][chosen]), PLACE)
    left, right = st.columns([11, 9])
    with left:
        figure = trajectories_figure(table, chosen, _HEIGHT - 50)
        chart(figure, table, "trajectories", subject=reel.subject)
    with right:
        chart(costs_figure(path, _HEIGHT - 50), path, "costs", subject=reel.subject)


def top_k_stage(panel: DeltaGenerator, seed: int) -> None:
    chosen = panel.select_slider("Top-k", top_k.TOP_KS, 10, key="k", bind="query-params")
    square, table, subject = top_k.square(chosen), top_k.purities(seed), f"{seed} {chosen}"
    _verdict(top_k.verdict(square, table, chosen))
    left, right = st.columns(2)
    with left:
        cosines = square.after.join(square.similarities).reset_index(names="document")
        chart(square_figure(square, _HEIGHT), cosines, "square", subject=subject)
    with right:
        chart(purity_figure(table, chosen, _HEIGHT), table, "top-k", subject=subject)


def noise_stage(panel: DeltaGenerator, seed: int) -> None:
    clusters = panel.slider("Clusters", 2, 10, TOPICS, key="clusters", bind="query-params")
    test, subject = noise.noise_test(seed, clusters), f"{seed} {clusters}"
    _verdict(noise.verdict(test))
    for column, (kind, run) in zip(st.columns(2), test.runs.items(), strict=True):
        with column:
            picture = matrix_picture(run)
            figure = named_matrix_figure(picture, kind, _HEIGHT - 135)
            chart(figure, picture.numbers(True), kind.split()[0].lower(), subject=subject)
    for column, measure in zip(st.columns(2), test.evidence, strict=True):
        with column:
            figure = evidence_figure(test.evidence, measure, 125)
            chart(figure, test.evidence.reset_index(), measure, subject=subject)
