"""One word: its cluster, its neighbours, who uses it and when, and its uses in context."""

from html import escape

import numpy as np
import streamlit as st

from coclust.analysis.base import base_of
from coclust.analysis.documents.ranking import richness, typicality
from coclust.analysis.documents.search import any_of, search
from coclust.analysis.names import cluster_titles
from coclust.analysis.words import lookup as word_search
from coclust.analysis.words.tables import hidden_mask, top_columns, word_table
from coclust.corpus.matrix import forms_of
from coclust.figures.theme import cluster_colour
from coclust.messages import counted, listed
from coclust.methods import ALPHA
from coclust.run import Run
from coclust.ui import text
from coclust.ui.explore import markup, place
from coclust.ui.explore.editing import is_beside
from coclust.ui.explore.header import offer_method
from coclust.ui.explore.panel import panel
from coclust.ui.explore.reading import DocumentWriter
from coclust.ui.fits import ANNEALING_METHOD
from coclust.ui.forms import bound
from coclust.ui.words.tools import ClusterTools
from coclust.ui.words.uses import use_by_column, uses_in_context

_MOST_BARS, _MOST_IDEAS, _MOST_FORMS = 5, 48, 8


def word_view(run: Run) -> None:
    typed = place.here().word
    if not typed:
        text.heading("Word search", "Type a word in the box above, or start from one of these.")
        ideas = (each for top in top_columns(run, "doc", 4).values() for each in top)
        panel(markup.word_chips(run, list(dict.fromkeys(ideas))[:_MOST_IDEAS]), "word")
        return
    with text.showing_input_errors():
        _look_up(run, typed)


def _look_up(run: Run, typed: str) -> None:
    column, unit = word_search.find_word(run, typed), markup.unit(run)
    query = typed if column is None else any_of([run.matrix.words[column]])
    if column is None:
        found, reader, scores = (
            search(run, query) & base_of(run).inside,
            DocumentWriter(run, query=query),
            typicality(run),
        )
    else:
        columns = word_search.with_phrases(run, [column])
        found, reader = word_search.uses_word(run, *columns), DocumentWriter(run, [column])
        scores = richness(run, np.array(list(columns)))
    left, right = st.columns((2, 3), gap="large")
    with left, st.container(gap="small"):
        if column is None:
            text.notice(word_search.why_missing(run, typed))
            html = _defining(query) + _spread(run, found) if found.any() else ""
            panel(html + _alike(run, typed, "Spelled alike" if html else "Did you mean"), "word")
        else:
            panel(_about(run, column, found), "word")
            _memberships(run, column)
    with right, st.container(gap="xsmall"):
        use_by_column(run, found, f"The share of {unit}s that use it.", typed)
        uses_in_context(reader, found, scores, "In context")


def _section(title: str, html: str) -> str:
    return f"<section>{markup.line(f'<b>{title}</b>')}{html}</section>"


def _alike(run: Run, typed: str, title: str) -> str:
    columns = word_search.spelled_alike(run, typed)
    return _section(title, markup.word_chips(run, columns)) if columns else ""


def _defining(query: str) -> str:
    if is_beside():
        return ""
    return markup.link("Make a theme of it", dialog=["define", {"words": [query]}])


def _about(run: Run, column: int, found: np.ndarray) -> str:
    facts, unit, word = word_table(run).iloc[column], markup.unit(run), run.matrix.words[column]
    phrases = sorted(word_search.with_phrases(run, [column]) - {column})
    uses = f"Used {facts['count']:,.10g} times in {counted(facts['documents'], unit)}"
    uses += ", besides its phrases." if phrases else "."
    forms = forms_of(run.corpus, run.matrix, run.settings.text, column)
    if len(forms) > 1:
        uses += f" Its forms: {listed(list(forms), _MOST_FORMS)}."
    html = [
        f'<h4 class="cc-headword">{escape(word)}</h4>',
        markup.line(markup.muted(uses)),
        _word_tools(run, column),
    ]
    if run.clustering.word_labels is not None:
        cluster = int(run.clustering.word_labels[column])
        own = markup.word_cluster_link(cluster, cluster_titles(run, "word")[cluster])
        firmness = markup.muted(f"firmness {facts['firmness']:.2f}") if cluster >= 0 else ""
        moving = ClusterTools(run.unfiltered).word_menu(column)
        html.append(_section("Its word cluster", markup.row(own, firmness, moving)))
    if phrases:
        html.append(_section("In phrases", markup.word_chips(run, phrases)))
    html.append(_spread(run, found))
    if len(nearest := word_search.nearest_words(run, column)):
        chips = markup.word_chips(run, nearest["column"])
        html.append(_section(f"Nearest words: found in the same {unit}s", chips))
    return "".join([*html, _alike(run, word, "Spelled alike, but counted apart")])


def _word_tools(run: Run, column: int) -> str:
    word, term, hidden = (
        run.matrix.words[column],
        run.matrix.terms[column],
        hidden_mask(run)[column],
    )
    hiding = markup.link(
        "Show on cards" if hidden else "Hide from cards",
        do=markup.edit("show_words" if hidden else "hide_words", words=[term]),
    )
    return markup.row(
        _defining(any_of([word])),
        "" if run.corpus.texts is None else markup.link("Join or part", dialog=["forms", term]),
        "" if is_beside() else hiding,
        markup.link("Make it a stop word", hint="It then takes no part at all", stop=word),
    )


def _spread(run: Run, found: np.ndarray) -> str:
    spread = word_search.word_spread(run, found).head(_MOST_BARS)
    rows = [
        (
            markup.doc_cluster_link(row.cluster, row.title),
            row.share / spread["share"].max(),
            markup.percent(row.share),
        )
        for row in spread.itertuples()
    ]
    colours = [cluster_colour("doc", cluster) for cluster in spread["cluster"]]
    title = f"Share of each theme’s {markup.unit(run)}s that use it"
    return _section(title, markup.bars(rows, colours))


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
