"""One word: its cluster, its neighbours, who uses it and when, and its uses in context."""

from html import escape

import numpy as np
import streamlit as st

from coclust.analysis import word_search
from coclust.analysis.documents import best_first, matching, richness, typicality
from coclust.analysis.groupings import main_groupings
from coclust.analysis.metadata import share_table
from coclust.analysis.names import cluster_titles
from coclust.analysis.words import top_columns, word_table
from coclust.corpus.text.words import fold
from coclust.figures.metadata import share_figure
from coclust.figures.theme import cluster_colour
from coclust.messages import counted
from coclust.methods import ALPHA
from coclust.run import Run
from coclust.ui import text
from coclust.ui.chart import chart
from coclust.ui.explore import markup, place
from coclust.ui.explore.header import offer_method
from coclust.ui.explore.narrowing import column_choice, narrowed
from coclust.ui.explore.panel import panel
from coclust.ui.explore.reading import DocumentWriter, document_pages
from coclust.ui.fits import ANNEALING_METHOD
from coclust.ui.forms import bound

_MOST_BARS, _MOST_IDEAS = 5, 48


def word_view(run: Run) -> None:
    typed = place.here().word
    if not typed:
        text.heading("Word search", "Type a word in the box above, or start from one of these.")
        ideas = np.concatenate(list(top_columns(run, "doc", 4).values()))
        panel(markup.word_chips(run, list(dict.fromkeys(ideas))[:_MOST_IDEAS]), "word")
        return
    column = word_search.find_word(run, typed)
    left, right = st.columns((2, 3), gap="large")
    with left, st.container(gap="small"):
        if column is None:
            text.notice(word_search.why_missing(run, typed))
            panel(_alike(run, typed, "Did you mean"), "word")
        else:
            panel(_about(run, column), "word")
            _memberships(run, column)
    with right, st.container(gap="xsmall"):
        if column is None:
            _uses(DocumentWriter(run, query=typed), matching(run, typed), typicality(run))
        else:
            scores = richness(run, np.array([column]))
            _uses(DocumentWriter(run, [column]), word_search.uses_word(run, column), scores)


def _section(title: str, html: str) -> str:
    return f"<section>{markup.line(f'<b>{title}</b>')}{html}</section>"


def _alike(run: Run, typed: str, title: str) -> str:
    columns = word_search.spelled_alike(run, typed)
    return _section(title, markup.word_chips(run, columns)) if columns else ""


def _about(run: Run, column: int) -> str:
    facts, unit = word_table(run).iloc[column], markup.unit(run)
    word, labels = run.matrix.words[column], run.clustering.word_labels
    uses = f"Used {facts['count']:,.10g} times in {counted(facts['documents'], unit)}."
    if fold(typed := place.here().word) != fold(word):
        uses += f" “{typed}” counts as this word."
    html = [
        f'<h4 class="cc-headword">{escape(word)}</h4>',
        markup.line(markup.muted(uses), markup.link("Make it a stop word", stop=word)),
    ]
    if labels is not None and labels[column] >= 0:
        cluster = int(labels[column])
        own = markup.word_cluster_link(cluster, cluster_titles(run, "word")[cluster])
        html.append(_section("Its word cluster", markup.line(own)))
    spread = word_search.word_spread(run, column).head(_MOST_BARS)
    rows = [
        (
            markup.doc_cluster_link(row.cluster, row.title),
            row.share / spread["share"].max(),
            markup.percent(row.share),
        )
        for row in spread.itertuples()
    ]
    colours = [cluster_colour("doc", cluster) for cluster in spread["cluster"]]
    html.append(_section(f"Share of each theme’s {unit}s that use it", markup.bars(rows, colours)))
    if len(nearest := word_search.nearest_words(run, column)):
        chips = markup.word_chips(run, nearest["column"])
        html.append(_section(f"Nearest words: found in the same {unit}s", chips))
    return "".join([*html, _alike(run, word, "Spelled alike, but counted apart")])


def _memberships(run: Run, column: int) -> None:
    shares = word_search.word_memberships(run, column)
    if shares is None:
        with st.expander("Soft memberships", type="compact"):
            offer_method(
                ANNEALING_METHOD,
                "Here a word is in one cluster at most. IBCC can share it among several.",
            )
        return
    shares = shares.head(_MOST_BARS)
    rows = [
        (text.cluster_chip("word", row.cluster, row.title), row.share, markup.percent(row.share))
        for row in shares.itertuples()
    ]
    colours = [cluster_colour("word", cluster) for cluster in shares["cluster"]]
    panel(_section("Soft memberships", markup.bars(rows, colours)), "memberships")
    text.caption("They harden as α nears 1. Lower it to see which clusters share the word.")
    highest = max(ALPHA.default, run.settings.parameters[ALPHA.name])
    st.slider(ALPHA.label, ALPHA.low, highest, step=0.01, **bound(ALPHA.name))


def _uses(reader: DocumentWriter, found: np.ndarray, scores: np.ndarray) -> None:
    run, unit = reader.run, markup.unit(reader.run)
    if not found.any():
        return
    if main_groupings(run):
        with st.container(horizontal=True, vertical_alignment="center"):
            text.heading("Who and when", f"The share of {unit}s that use it. Click a bar.")
            groups = column_choice(run, prefer_time=True)
        shares = share_table(found, groups)
        subject = f"{run.id}-{place.here().word}-{groups.column}"
        figure = share_figure(shares, groups.times)
        if click := chart(figure, shares, "word-shares", subject=subject, clickable=True):
            place.go(column=groups.column, level=groups.levels[int(click["customdata"][1])])
    docs = best_first(narrowed(run, found, "In context"), scores)
    document_pages(reader, docs, "uses")
