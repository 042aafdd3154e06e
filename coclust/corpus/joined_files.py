"""What several files declare about their rows and columns, once they are one table."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from coclust.corpus.model import ColumnType, Source


def with_declarations(joined: Source, sources: Sequence[Source]) -> Source:
    """`joined` holds the rows of `sources`, one file below the other."""
    sizes = [len(each.table) for each in sources]
    types: dict[str, ColumnType] = {}
    for declared in (each for source in sources for each in source.column_types):
        types[declared.column] = _both(types.get(declared.column, declared), declared)
    reasons = [
        reason
        for source, size in zip(sources, sizes, strict=True)
        for reason in source.row_reasons or ("",) * size
    ]
    return replace(
        joined,
        column_types=tuple(types.values()),
        weight_column=next((each.weight_column for each in sources if each.weight_column), ""),
        row_reasons=tuple(reasons) if any(reasons) else (),
        hidden_columns=tuple(dict.fromkeys(n for each in sources for n in each.hidden_columns)),
        file_starts=tuple(
            offset + start
            for source, offset in zip(sources, accumulate(sizes, initial=0), strict=False)
            for start in source.file_starts or (0,)
        ),
    )


def _both(first: ColumnType, later: ColumnType) -> ColumnType:
    return replace(
        first,
        order=tuple(dict.fromkeys(first.order + later.order)),
        numbers=tuple((dict(later.numbers) | dict(first.numbers)).items()),
        missing=tuple(dict.fromkeys(first.missing + later.missing)),
    )
