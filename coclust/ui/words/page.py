"""The word clusters: all as cards, or one on a page of its own."""

from html import escape

import numpy as np
import pandas as pd
import streamlit as st

from coclust.algorithms.model import LOOSE
from coclust.analysis.documents.ranking import richness
from coclust.analysis.findings.members import drawing_on
from coclust.analysis.names import cluster_titles
from coclust.analysis.words.clusters import word_cluster_table
from coclust.analysis.words.tables import top_columns, word_table
from coclust.figures.word_map import cluster_network
from coclust.messages import counted
from coclust.run import Run
from coclust.ui import text
from coclust.ui.explore import markup, place
from coclust.ui.explore.editing import edit, is_beside
from coclust.ui.explore.panel import panel
from coclust.ui.explore.reading import DocumentWriter
from coclust.ui.words.cards import CardWriter, cluster_cards, lacks_word_clusters
from coclust.ui.words.drawing import draw_words, svg_button
from coclust.ui.words.uses import use_by_column, uses_in_context

_NEW = -2
_TABLE_HEIGHT = 388


def word_clusters_view(run: Run) -> None:
    if lacks_word_clusters(run):
        return
    cluster = place.here().word_cluster
    if cluster is not None and (heir := run.themes.successor("word", cluster)) != LOOSE:
        cluster = heir
    if cluster in cluster_titles(run, "word"):
        _page(run, int(cluster or 0))
    else:
        cluster_cards(run)


def _page(run: Run, cluster: int) -> None:
    panel(_head(run, cluster), "word-cluster")
    if cluster == LOOSE:
        _word_list(run, cluster)
        return
    columns, unit = np.flatnonzero(run.clustering.word_labels == cluster), markup.unit(run)
    left, right = st.columns(2, gap="medium")
    with left, st.container(gap="xsmall"):
        _network(run, cluster)
        found = drawing_on(run)[:, [cluster]].toarray().ravel() > 0
        said = f"The share of {unit}s that use these words more than the corpus does."
        use_by_column(run, found, said, f"cluster-{cluster}")
    with right, st.container(gap="xsmall"):
        _word_list(run, cluster)
        reader = DocumentWriter(run, columns.tolist())
        scores = richness(run, top_columns(run, "word", 50)[cluster])
        uses_in_context(reader, found, scores, "Those that use it most")


def _head(run: Run, cluster: int) -> str:
    back = markup.line(markup.link("← All word clusters", go={"word_cluster": None}))
    writer = CardWriter(run)
    if cluster == LOOSE:
        return back + writer.loose_card()
    table = word_cluster_table(run)
    [row] = table[table["cluster"] == cluster].itertuples()
    title, tools = escape(writer.titles[cluster]), writer.tools.menu(cluster)
    body = writer.footer(row)
    return back + markup.card(run, "word", cluster, title, body, tools=tools)


def _network(run: Run, cluster: int) -> None:
    if len(top_columns(run.unfiltered, "word", 2)[cluster]) < 2:
        return
    drawn = cluster_network(run, cluster)
    with st.container(horizontal=True, vertical_alignment="center"):
        text.heading("Which go together", "A thicker line is a stronger tie.")
        svg_button(drawn, f"word-cluster-{cluster}")
    draw_words(drawn, "word-network", str(cluster))


def _word_list(run: Run, cluster: int) -> None:
    words = word_table(run)[run.clustering.word_labels == cluster].query("documents > 0")
    words = words.sort_values(["rank", "documents"], ascending=[True, False])
    shown = pd.DataFrame(
        {
            "Word": words["word"],
            "Firmness": words["firmness"],
            f"{markup.unit(run).capitalize()}s": words["documents"],
            "Says most about": words["marks"].map(cluster_titles(run, "doc")),
        }
    ).dropna(axis=1, how="all")
    said = "Firmness is a word’s correlation with the others. " * (cluster != LOOSE)
    text.heading(counted(len(words), "word"), said + "Tick words to move them." * (not is_beside()))
    top = max(float(words["firmness"].fillna(0).max()), 0.01)
    bars = st.column_config.ProgressColumn(format="%.2f", min_value=0, max_value=top, color="blue")
    ticked = st.dataframe(
        shown,
        hide_index=True,
        height=_TABLE_HEIGHT if len(shown) > 10 else "auto",
        column_config={"Firmness": bars},
        on_select="rerun",
        # The ticks are places in the list, so they must not outlive it.
        key=f"word-list-{cluster}-{hash(words['word'].str.cat(sep='='))}",
    ).selection["rows"]
    if ticked and not is_beside():
        _moving(run, cluster, [run.matrix.terms[column] for column in words.index[ticked]])


def _moving(run: Run, cluster: int, terms: list[str]) -> None:
    homes = cluster_titles(run, "word") | {
        LOOSE: "Loose words",
        _NEW: "A new word cluster",
    }
    key = f"word-destination-{cluster}"

    def move() -> None:
        home, st.session_state[key] = st.session_state[key], None
        if home == _NEW:
            edit("add_word_cluster", {"words": terms})
        elif home is not None:
            edit("move_words", {"words": terms, "to_cluster": home})

    st.selectbox(
        "Move the ticked words to",
        [each for each in homes if each != cluster],
        index=None,
        format_func=homes.__getitem__,
        placeholder=f"Move {counted(len(terms), 'word')} to…",
        label_visibility="collapsed",
        key=key,
        on_change=move,
    )
