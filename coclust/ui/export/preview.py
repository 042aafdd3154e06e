"""The start of an exported table."""

import pandas as pd
import streamlit as st

from coclust.corpus.model import Corpus
from coclust.corpus.read.header import unique_names
from coclust.messages import counted
from coclust.ui import text

_ROWS, _CHARACTERS = 100, 300
_OWN_COLUMNS, _ADDED_COLUMNS = 20, 10
_ROW_PIXELS = 33


def preview(table: pd.DataFrame, corpus: Corpus) -> None:
    first = f"The first {_ROWS} of " if len(table) > _ROWS else ""
    text.caption(f"{first}{counted(len(table), 'row')}. The added columns are on the right.")
    shown = table.head(_ROWS).set_axis(unique_names(list(table.columns)), axis=1)
    shown = shown.drop(columns=shown.columns[_OWN_COLUMNS:-_ADDED_COLUMNS])
    for name in shown.select_dtypes("str"):
        shown[name] = shown[name].str.slice(0, _CHARACTERS)
    widths = {name: st.column_config.Column(width=340) for name in corpus.layout.text_columns}
    height = _ROW_PIXELS * (min(len(shown), 8) + 1) + 2
    st.dataframe(shown, hide_index=True, height=height, column_config=widths, placeholder="")
