"""A DataFrame as a Source."""

from dataclasses import replace

import pandas as pd
from pandas.api import types

from coclust.corpus.model import ReadOptions, Source
from coclust.corpus.read.cells import GENERAL, cell_text
from coclust.corpus.read.count_tables import with_counts
from coclust.corpus.read.extra_rows import with_extra_rows
from coclust.corpus.read.header import table_source
from coclust.corpus.read.structured import with_orders
from coclust.corpus.read.unpacking import check_shape


def read_frame(name: str, frame: pd.DataFrame, options: ReadOptions) -> Source:
    """An index becomes a column, unless it only numbers the rows."""
    names_rows = any(frame.index.names) or not types.is_integer_dtype(frame.index)
    frame = frame.reset_index(drop=not names_rows, allow_duplicates=True)
    check_shape(name, len(frame), frame.size)
    columns = [(cell_text(str(title)), _texts(cells)) for title, cells in frame.items()]
    source = table_source(name, columns, options)
    typed = (
        column
        for column, kind in zip(source.table, frame.dtypes, strict=True)
        if types.is_numeric_dtype(kind) or types.is_datetime64_any_dtype(kind)
    )
    orders = {
        at: kind.categories
        for at, kind in enumerate(frame.dtypes)
        if getattr(kind, "ordered", False)
    }
    source = replace(with_orders(source, orders), number_formats=dict.fromkeys(typed, GENERAL))
    return with_counts(with_extra_rows(source))


def _texts(cells: pd.Series) -> list[str]:
    return [
        "" if is_missing else cell_text(cell.tolist() if hasattr(cell, "shape") else cell)
        for cell, is_missing in zip(cells.tolist(), cells.isna().tolist(), strict=True)
    ]
