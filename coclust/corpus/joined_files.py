"""Several files as one table: their headings, and what they declare about rows and columns."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import accumulate

from coclust.corpus.model import ColumnType, Source


def spelt_as(known: Collection[str], headings: Collection[str]) -> dict[str, str]:
    """For each heading, the known one that differs only in case or in spaces, or else itself."""

    def plain(heading: str) -> str:
        return " ".join(heading.casefold().split())

    absent = {plain(name): name for name in known if name not in headings}
    return {name: name if name in known else absent.pop(plain(name), name) for name in headings}


def spelt_alike(sources: Sequence[Source]) -> list[Source]:
    """Each heading as the first file that has it spells it."""
    known: dict[str, None] = {}
    alike = []
    for source in sources:
        now = spelt_as(known, list(source.table))
        known |= dict.fromkeys(now.values())
        alike.append(_renamed(source, now))
    return alike


def _renamed(source: Source, now: dict[str, str]) -> Source:
    return replace(
        source,
        table=source.table.rename(columns=now),
        text_columns=tuple(now[name] for name in source.text_columns if name in now),
        column_types=tuple(
            replace(each, column=now[each.column])
            for each in source.column_types
            if each.column in now
        ),
        weight_column=now.get(source.weight_column, ""),
        hidden_columns=tuple(now[name] for name in source.hidden_columns if name in now),
    )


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
