"""Several tables as one."""

from dataclasses import replace

import pandas as pd

from coclust.corpus.joined_files import spelt_alike, with_declarations
from coclust.corpus.model import Source
from coclust.corpus.read.header import unique_names
from coclust.corpus.read.unpacking import check_shape
from coclust.errors import InputError


def stacked(name: str, sources: list[Source]) -> Source:
    """The tables one below the other, and the file that each row came from."""
    first = sources[0]
    if len(sources) == 1:
        return first
    sources = spelt_alike(sources)
    # An export of records has a column only for the fields that its records happen to use.
    are_records = all(set(each.text_columns) & set(first.text_columns) for each in sources)
    for other in sources[1:]:
        if not are_records and set(other.table.columns) != set(first.table.columns):
            raise InputError(
                f"{first.name} and {other.name} have different columns, so they cannot be "
                "joined. Read one of them, or give them the same columns."
            )
    rows = sum(len(each.table) for each in sources)
    check_shape(name, rows, rows * len({column for each in sources for column in each.table}))
    table = pd.concat([each.table for each in sources], ignore_index=True).fillna("")
    origin = unique_names([*table.columns, "source file"])[-1]
    table[origin] = [each.name for each in sources for _ in range(len(each.table))]
    encodings = dict.fromkeys(each.used.encoding for each in sources if each.used.encoding)
    joined = replace(
        first,
        name=name,
        table=table,
        header=(*first.header, *table.columns[len(first.header) :]),
        notes=tuple(f"{each.name}: {note}" for each in sources for note in each.notes),
        sheets=tuple(sheet for sheet in first.sheets if all(sheet in s.sheets for s in sources)),
        used=replace(first.used, encoding=", ".join(encodings)),
        text_columns=max((each.text_columns for each in sources), key=len),
        lines=None,
    )
    return with_declarations(joined, sources)
