"""What some rows and columns of a corpus must take along, to give the same figures elsewhere."""

from dataclasses import replace

import numpy as np
import pandas as pd

from coclust.corpus.categories import value_key
from coclust.corpus.columns import column_type
from coclust.corpus.model import CATEGORY, ColumnType, Corpus, Layout, Source
from coclust.corpus.repeats import RESPONDENT, independent_units


def counted_alike(
    corpus: Corpus, rows: np.ndarray, source: Source, layout: Layout
) -> tuple[Source, Layout]:
    """`source` holds these `rows` of `corpus`. It gains their weights and its columns' kinds.

    Where rows are not independent it also gains a number for each respondent, which is nobody's id.
    """
    added, weight = {}, corpus.layout.weight_column
    if weight:
        added[weight] = corpus.table[weight].iloc[rows].tolist()
    if (units := independent_units(corpus)) is not None and RESPONDENT not in source.table:
        added[RESPONDENT] = list(map(str, pd.factorize(units[rows])[0] + 1))
    table = source.table.assign(**added)
    types = [
        _for_cells(corpus, name, cells)
        for name, cells in source.table.items()
        if name not in layout.text_columns
    ]
    starts = np.searchsorted(corpus.source_rows[rows], corpus.source.file_starts)
    source = replace(
        source,
        table=table,
        header=(*source.header, *table.columns[len(source.header) :]),
        column_types=tuple(each for each in types if each != ColumnType(each.column)),
        file_starts=tuple(np.unique(starts).tolist()),
    )
    # Two rows can look like one record once the columns that told them apart are gone.
    return source, replace(layout, weight_column=weight, bring_in=("repeats",))


def _for_cells(corpus: Corpus, name: str, cells: pd.Series) -> ColumnType:
    """The column's type, naming no value that only the other rows hold."""
    whole = column_type(corpus.source, corpus.layout, name)
    written = "\n".join(map(value_key, cells.unique()))
    merged = tuple(pair for pair in whole.merged if value_key(pair[0]) in written)
    written += "".join(f"\n{value_key(new)}" for _, new in merged)

    def is_held(value: str) -> bool:
        return value_key(value) in written or value.lstrip("-").isdigit()

    return replace(
        whole,
        merged=merged,
        order=tuple(filter(is_held, whole.order)),
        missing=tuple(filter(is_held, whole.missing)) or ("",) * bool(whole.missing),
        numbers=tuple(
            pair for pair in whole.numbers if whole.kind != CATEGORY and is_held(pair[0])
        ),
    )
