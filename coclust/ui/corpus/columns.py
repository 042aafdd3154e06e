"""What each column is for, which rows take part, and a preview."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from coclust.corpus.build import remade
from coclust.corpus.model import Corpus, Layout, RowFilter
from coclust.messages import counted
from coclust.ui import loading, text

_PREVIEW_ROWS = 200
_PREVIEW_COLUMNS = 40
_PREVIEW_CHARACTERS = 400
_MOST_VALUES = 1000


def _changing(corpus: Corpus, field: str, convert: Callable[[Any], Any]) -> dict[str, Any]:
    """Arguments that make a widget set one field of the layout. Each corpus has its own widgets."""
    key = f"layout-{field}-{corpus.fingerprint}"
    return {"key": key, "on_change": lambda: _set(corpus, field, convert(st.session_state[key]))}


def _set(corpus: Corpus, field: str, value: Any) -> None:
    layout = replace(corpus.layout, **{field: value})
    loading.start(lambda _: (remade(corpus, layout, corpus.additional_source), {}))


def columns_panel(corpus: Corpus) -> None:
    layout, names = corpus.layout, list(corpus.source.table.columns)

    def one_column(label: str, field: str, without: str, help: str) -> None:
        options = ["", *names]
        index = options.index(getattr(layout, field))
        changing = _changing(corpus, field, str)
        st.selectbox(label, options, index, lambda name: name or without, help=help, **changing)

    left, right = st.columns([2, 5], gap="medium")
    with left, st.container(gap="xsmall"):
        if corpus.texts is not None:
            st.multiselect(
                "Text columns",
                names,
                layout.text_columns,
                help="What is clustered. Several columns are joined into one text.",
                **_changing(corpus, "text_columns", tuple),
            )
        with st.container(horizontal=True, wrap=False):
            scoring = "Known classes. They score the clusters and never shape them."
            one_column("Label", "label_column", "None", scoring)
            one_column("Id", "id_column", "Row number", "What a document is called.")
        st.multiselect(
            "Metadata columns",
            names,
            layout.metadata_columns,
            placeholder="None",
            help="Columns to cross with the clusters, such as a year or a region.",
            **_changing(corpus, "metadata_columns", tuple),
        )
        if corpus.texts is not None:
            st.number_input(
                "Words in a passage",
                0,
                100_000,
                layout.passage_words,
                step=50,
                help="Cuts long documents at the ends of sentences. 0 keeps them whole.",
                **_changing(corpus, "passage_words", int),
            )
        row_filter(corpus, "keep", "Use only rows where", "is one of")
    with right:
        show_rows(corpus, list(range(len(corpus.table))), height=440, key="preview")


def row_filter(corpus: Corpus, field: str, column_label: str, values_label: str) -> None:
    current: RowFilter | None = getattr(corpus.layout, field)
    names = list(corpus.source.table.columns)
    key = f"filter-{field}-{corpus.source.name}-{names}"
    if current and st.session_state.get(key) != current.column:
        st.session_state[key] = current.column

    def column_changed() -> None:
        if current:
            _set(corpus, field, None)

    column = st.selectbox(
        column_label, names, None, key=key, on_change=column_changed, placeholder="Choose a column"
    )
    if column is None:
        return
    chosen = current.values if current else ()
    counts = corpus.source.table[column].str.strip().value_counts()
    common = [value for value in counts.index[:_MOST_VALUES] if len(value) <= _PREVIEW_CHARACTERS]
    st.multiselect(
        values_label,
        sorted({*common, *chosen}),
        chosen,
        format_func=lambda value: f"{value or '(blank)'} ({counts.get(value, 0):,})",
        placeholder="Choose values",
        **_changing(
            corpus, field, lambda picked: RowFilter(column, tuple(picked)) if picked else None
        ),
    )


def show_rows(corpus: Corpus, rows: list[int], height: int, key: str) -> None:
    """The first of `rows`, with the columns in use first and marked."""
    shown, roles = rows[:_PREVIEW_ROWS], _roles(corpus.layout)
    names = list(dict.fromkeys([*roles, *corpus.table.columns]))[:_PREVIEW_COLUMNS]
    cells = corpus.table[names].iloc[shown].apply(lambda each: each.str[:_PREVIEW_CHARACTERS])
    columns: dict[str, Any] = {}
    for place, name in enumerate(names):
        role = roles.get(name, "")
        title = f"{name} · {role}" if role not in ("", name.lower()) else name
        columns[str(place)] = st.column_config.TextColumn(
            title, width=420 if role == "text" else None
        )
    source = corpus.source
    if source.counts is not None:
        counts = source.counts[shown][:, :_PREVIEW_COLUMNS].toarray()
        cells = pd.concat([cells, pd.DataFrame(counts, cells.index)], axis=1)
        for place, word in enumerate(source.words[:_PREVIEW_COLUMNS], start=len(names)):
            columns[str(place)] = st.column_config.NumberColumn(word)
    cells = cells.set_axis(list(columns), axis=1).set_axis(cells.index + 1)
    height = min(height, 35 * len(shown) + 38)
    # A key for each corpus, or the columns would keep the widths of the last one's.
    st.dataframe(cells, column_config=columns, height=height, key=f"{key}-{corpus.fingerprint}")
    if len(rows) > len(shown):
        text.caption(f"The first {len(shown)} of {counted(len(rows), 'row')}. Export has them all.")


def _roles(layout: Layout) -> dict[str, str]:
    named = {layout.id_column: "id", layout.label_column: "label"}
    named |= dict.fromkeys(layout.text_columns, "text")
    named |= {name: "metadata" for name in layout.metadata_columns if name not in named}
    return {name: role for name, role in named.items() if name}
