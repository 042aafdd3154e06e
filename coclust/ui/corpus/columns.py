"""What each column is for, which rows take part, and a preview."""

from collections import Counter
from typing import Any

import pandas as pd
import streamlit as st

from coclust.corpus.ambiguities import swappable_date
from coclust.corpus.build import commonest_spellings, filter_cells
from coclust.corpus.columns import typed_column
from coclust.corpus.layout import hidden_columns
from coclust.corpus.model import DETECTED_LANGUAGE, Corpus, RowFilter
from coclust.messages import counted
from coclust.study import data
from coclust.study.open_study import OpenStudy
from coclust.ui import forms, loading, text
from coclust.ui.corpus.ambiguities import DATE_ORDERS, choose_text
from coclust.ui.corpus.changes import changing
from coclust.ui.corpus.kinds import KINDS

_PREVIEW_ROWS = 200
_PREVIEW_COLUMNS = 40
_PREVIEW_CHARACTERS = 400
_MOST_VALUES = 1000


def columns_panel(study: OpenStudy, corpus: Corpus) -> None:
    layout, names = corpus.layout, tuple(corpus.source.table.columns)

    def role(field: str) -> dict[str, Any]:
        value = getattr(layout, field)
        return changing(
            study,
            field,
            list(value) if isinstance(value, tuple) else value,
            lambda chosen, _: data.use_columns(study, **{field: chosen}),
            names,
        )

    def one_column(label: str, field: str, without: str, help: str) -> None:
        options = ["", *names]
        forms.selectbox(
            label, options, format_func=lambda name: name or without, help=help, **role(field)
        )

    left, right = st.columns([2, 5], gap="medium")
    with left, st.container(gap="xsmall"):
        if corpus.texts is not None:
            _text_columns(study, corpus)
        with st.container(horizontal=True, wrap=False):
            scoring = "Known classes. They score the clusters and never shape them."
            one_column("Label", "label_column", "None", scoring)
            one_column("Id", "id_column", "Row number", "What a document is called.")
        forms.multiselect(
            "Metadata columns",
            names,
            placeholder="None",
            help="Columns to cross with the clusters, such as a year or a region.",
            **role("metadata_columns"),
        )
        weighting = "Every share and mean is then weighted. Bases stay numbers of rows."
        one_column("Survey weight", "weight_column", "None", weighting)
        if layout.date_order and swappable_date(corpus):
            forms.selectbox(
                "Dates",
                DATE_ORDERS,
                format_func=DATE_ORDERS.__getitem__,
                help="For dates such as 03/04/2025, whose column does not show which comes first.",
                **role("date_order"),
            )
        if corpus.texts is not None:
            st.number_input(
                "Words in a passage",
                0,
                max(100_000, layout.passage_words),
                step=50,
                help="Cuts long documents at the ends of sentences. 0 keeps them whole.",
                **role("passage_words"),
            )
        row_filter(study, corpus, "keep", "Use only rows where", "is one of")
    with right:
        show_rows(corpus, list(range(len(corpus.table))), height=440, key="preview")


def _text_columns(study: OpenStudy, corpus: Corpus) -> None:
    """The box may be emptied on the way to another column, which changes nothing yet."""
    names, in_use = tuple(corpus.source.table.columns), list(corpus.layout.text_columns)
    emptied = f"no-text-{study.id}-{corpus.fingerprint}"
    state = st.session_state
    arguments = changing(
        study,
        "text_columns",
        [] if state.get(emptied) else in_use,
        lambda chosen, _: choose_text(study, tuple(chosen)),
        names,
    )
    change = arguments["on_change"]

    def changed() -> None:
        state[emptied] = not state[arguments["key"]]
        change()

    forms.multiselect(
        "Text columns",
        names,
        placeholder="Choose a column",
        help="What is clustered. Each column has its own themes, and several are read as one.",
        **arguments | {"on_change": changed},
    )


def row_filter(
    study: OpenStudy, corpus: Corpus, field: str, column_label: str, values_label: str
) -> None:
    """Choosing a column filters nothing until it has values, so until then only the tab knows."""
    current: RowFilter | None = getattr(corpus.layout, field)
    names = tuple(corpus.source.table.columns)
    if corpus.texts is not None and DETECTED_LANGUAGE not in names:
        names += (DETECTED_LANGUAGE,)
    key = f"filter-{field}-{study.id}-{hash(names)}"
    is_changing = key in st.session_state and st.session_state[key][1].active
    column = current.column if current and not is_changing else st.session_state.get(key, ("",))[0]

    def use(rows: RowFilter | None) -> None:
        if rows != getattr(study.corpus.layout, field):
            data.use_columns(study, **{field: rows})

    def column_chosen(chosen: str) -> None:
        st.session_state[key] = chosen, loading.start(lambda _: use(None))

    forms.selectbox(
        column_label,
        ["", *names],
        format_func=lambda name: name or "Choose a column",
        **forms.synced(f"{key}-column", column, column_chosen),
    )
    if not column:
        return
    chosen = list(current.values) if current and current.column == column else []
    cells = filter_cells(corpus.source, corpus.layout, column)
    spelt = commonest_spellings([*cells, *chosen])
    counts = Counter(spelt[: len(cells)])
    common = [
        value for value, _ in counts.most_common(_MOST_VALUES) if len(value) <= _PREVIEW_CHARACTERS
    ]
    chosen = list(dict.fromkeys(spelt[len(cells) :]))
    titles = {
        value: f"{value or '(blank)'} ({counts[value]:,})" for value in sorted({*common, *chosen})
    }
    forms.multiselect(
        values_label,
        titles,
        format_func=titles.__getitem__,
        placeholder="Choose values",
        **changing(
            study,
            f"{field}-values",
            chosen,
            lambda picked, _: use(RowFilter(column, tuple(picked)) if picked else None),
            (column, *titles.values()),
        ),
    )


def show_rows(corpus: Corpus, rows: list[int], height: int, key: str) -> None:
    """The first of `rows`, with the columns in use first and marked."""
    shown, roles = rows[:_PREVIEW_ROWS], _roles(corpus)
    hidden = hidden_columns(corpus.source, corpus.layout)
    names = [name for name in dict.fromkeys([*roles, *corpus.table]) if name not in hidden]
    names = names[:_PREVIEW_COLUMNS]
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


def _roles(corpus: Corpus) -> dict[str, str]:
    layout = corpus.layout
    named = {layout.id_column: "id", layout.label_column: "label"}
    named |= dict.fromkeys(layout.text_columns, "text") | {layout.weight_column: "weight"}
    named |= {
        name: KINDS[typed_column(corpus, name).shown_kind].lower()
        for name in layout.metadata_columns
        if name not in named
    }
    return {name: role for name, role in named.items() if name}
