"""What kind each column is, and its missing codes, merged values and order."""

from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from coclust.corpus import model
from coclust.corpus.account import column_table, other_columns
from coclust.corpus.columns import Column, typed_column
from coclust.corpus.model import ColumnType, Corpus
from coclust.study import data
from coclust.study.open_study import OpenStudy
from coclust.ui import forms, text
from coclust.ui.corpus.changes import change_button, changing

KINDS = {
    model.NUMBER: "Number",
    model.ORDERED: "Ordered category",
    model.CATEGORY: "Category",
    model.SEVERAL: "Several values",
    model.DATE: "Date",
}

_CHOSEN = "kinds-column"
_MOST_OFFERED, _MOST_SHOWN = 1000, 24


def kinds_panel(study: OpenStudy, corpus: Corpus) -> None:
    layout = corpus.layout
    if not (names := [name for name in other_columns(corpus) if name != layout.id_column]):
        text.notice("This corpus has no columns besides its text.")
        return
    name = st.session_state.get(_CHOSEN)
    column = typed_column(corpus, name if name in names else names[0])
    left, right = st.columns([2, 5], gap="medium")
    with left, st.container(gap="xsmall"):
        tied = forms.synced(
            f"{_CHOSEN}-box", column.name, lambda name: st.session_state.update({_CHOSEN: name})
        )
        forms.selectbox("Column", names, **tied)
        _choices(study, corpus, column)
    with right, st.container(gap="xsmall"):
        if not column.is_continuous:
            _values(corpus, column)
        main = {column.name, layout.label_column, *layout.metadata_columns}
        table = column_table(corpus, [name for name in names if name in main])
        table = table.assign(kind=table["kind"].map(KINDS)).reset_index()
        st.dataframe(table.rename(columns=str.capitalize), hide_index=True)


def _choices(study: OpenStudy, corpus: Corpus, column: Column) -> None:
    name, chosen = column.name, corpus.layout.type_of(column.name)
    values = _commonest(column, _MOST_OFFERED)

    def choose(choice: dict[str, Any] | None) -> None:
        data.use_columns(study, column_types={name: choice})

    def field(key: str, value: Any) -> dict[str, Any]:
        return changing(study, key, value, lambda each, _: choose({key: each}), name)

    forms.selectbox(
        "Kind",
        KINDS,
        format_func=KINDS.__getitem__,
        disabled=name == corpus.layout.label_column,
        help="A number has a mean. Several values are tick boxes, authors or keywords in one cell.",
        **field("kind", column.shown_kind),
    )
    missing = list(dict.fromkeys(column.missing))
    forms.multiselect(
        "Missing values",
        dict.fromkeys([*missing, *values]),
        placeholder="None",
        accept_new_options=True,
        help="Codes such as 999 or “Refused”. They count as blank, and in no mean.",
        **field("missing", missing),
    )
    if column.kind == "category":
        picked = st.multiselect(
            "Values to merge or reorder",
            values,
            placeholder="Choose values",
            accept_new_options=True,
            help="To merge values under a new name, type that name first.",
            key=f"kinds-picked-{study.id}-{hash(chosen)}",
        )
        merged = {old: picked[0] if new in picked else new for old, new in chosen.merged}
        buttons = {
            "Merge into the first": picked[1:]
            and {"merged": merged | dict.fromkeys(picked[1:], picked[0])},
            "Put first": picked and {"order": list(dict.fromkeys([*picked, *values]))},
        }
        with st.container(horizontal=True, gap="xsmall"):
            for label, choice in buttons.items():
                change_button(label, partial(choose, choice or {}), disabled=not choice)
    if chosen != ColumnType(name):
        change_button("Take back my changes", partial(choose, None))


def _commonest(column: Column, most: int) -> list[str]:
    """In the column's own order."""
    places = np.argsort(-column.table.sum(axis=0)[:-1], kind="stable")[:most]
    return [column.values[place] for place in np.sort(places)]


def _values(corpus: Corpus, column: Column) -> None:
    sizes = (np.array(corpus.left_out) == "").astype(int) @ column.table
    size_of = dict(zip(column.values, sizes.tolist(), strict=True))
    shown = [*_commonest(column, _MOST_SHOWN), *column.values[-1:] * bool(sizes[-1])]
    chips = " ".join(f"<span>{escape(each)} <b>{size_of[each]:,}</b></span>" for each in shown)
    text.heading(column.name, "Its values in order, each with its number of rows in use.")
    st.html(Path(__file__).with_name("corpus.css"))
    st.html(f'<div class="cc-after">{chips}</div>')
