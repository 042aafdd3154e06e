"""Two runs side by side."""

import streamlit as st

from coclust.analysis.runs.comparison import Comparison, compare, differing_settings
from coclust.errors import InputError
from coclust.figures.flows import flow_figure
from coclust.run import Run
from coclust.store.spreadsheets import csv_bytes
from coclust.ui import text
from coclust.ui.chart import chart

_AGREEMENT = {
    "stay": ("Stay", "{:.0%}", "The share of documents whose two clusters are matched."),
    "ari": ("ARI", "{:.2f}", "Adjusted Rand index: 1 for the same clusters, 0 by chance."),
    "nmi": ("NMI", "{:.2f}", "Normalised mutual information: 1 for the same clusters."),
    "word_ari": ("Word ARI", "{:.2f}", "The same index for the word clusters, on shared words."),
}
_MOST_ROWS, _MOST_CHARACTERS = 1000, 600
_MOVED_COLUMNS = {
    "title_a": "In A",
    "title_b": "In B",
    "id": "Id",
    "label": "Label",
    "text": "Text",
}


def pair_view(a: Run, b: Run, subject: str) -> None:
    try:
        comparison = compare(a, b)
    except InputError as error:
        text.notice(str(error))
        return
    move_key, flows = f"move-{subject}", comparison.flows
    left, right = st.columns([2, 3], gap="medium")
    with left:
        _agreement(comparison)
        _settings(comparison)
    with right, st.container(gap=None):
        text.heading("Flow", "Pale bands stay in matched clusters. Strong ones move: click one.")
        figure = flow_figure(flows, st.session_state.get(move_key))
        if click := chart(figure, flows, "flows", subject=subject, clickable=True):
            row = int(click["customdata"][0])
            st.session_state[move_key] = None if flows["matched"][row] else row
            st.rerun()
    _moved(comparison, move_key)


def _agreement(comparison: Comparison) -> None:
    shared, sizes = (
        len(comparison.rows_a),
        [len(run.matrix.rows) for run in (comparison.a, comparison.b)],
    )
    scope = f"On all {shared:,} documents."
    if max(sizes) > shared:
        scope = f"On the {shared:,} documents that they share, of {sizes[0]:,} and {sizes[1]:,}."
    text.heading("Agreement", scope)
    agreement = comparison.agreement()
    for column, (name, (label, form, about)) in zip(st.columns(4), _AGREEMENT.items(), strict=True):
        if name in agreement:
            # Rounding must not claim that everything stays when a few documents move.
            value = agreement[name] if agreement[name] > 1 - 1e-9 else min(agreement[name], 0.99)
            column.metric(label, form.format(value), help=about)


def _settings(comparison: Comparison) -> None:
    differing = differing_settings(comparison.a, comparison.b)
    text.heading("Settings that differ", "" if len(differing) else "None.")
    if len(differing):
        text.table(differing.set_axis(["Setting", "A", "B"], axis=1), wraps=True)


def _moved(comparison: Comparison, key: str) -> None:
    moved, flows = comparison.moved_documents(), comparison.flows
    text.heading("Documents that moved", f"{len(moved):,} of {len(comparison.rows_a):,}.")
    if moved.empty:
        return
    moves = {
        move.Index: f"{move.documents:,} from {move.title_a} → {move.title_b}"
        for move in flows[~flows["matched"]].itertuples()
    }
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        row = st.selectbox(
            "Move",
            moves,
            None,
            format_func=moves.__getitem__,
            key=key,
            placeholder="All moves, the commonest first",
            width=640,
            label_visibility="collapsed",
        )
        if row is not None:
            pair = ["cluster_a", "cluster_b"]
            moved = moved[(moved[pair] == flows.loc[row, pair]).all(axis=1)]
        st.download_button(
            "Moved as CSV", lambda: csv_bytes(moved), "moved.csv", "text/csv", on_click="ignore"
        )
    shown = moved.head(_MOST_ROWS).filter(_MOVED_COLUMNS)
    if "text" in shown:
        shown["text"] = shown["text"].str[:_MOST_CHARACTERS]
    st.dataframe(
        shown.rename(columns=_MOVED_COLUMNS),
        hide_index=True,
        row_height=64 if "text" in shown else 28,  # tall rows wrap their text
        column_config={"Text": st.column_config.TextColumn(width=720)},
    )
    if len(moved) > _MOST_ROWS:
        text.caption(f"These are the first {_MOST_ROWS:,}. The CSV file holds all {len(moved):,}.")
