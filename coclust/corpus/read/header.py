"""Rows of cells, and the header among them, to a Source."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

import numpy as np
import pandas as pd

from coclust.corpus.model import HIDDEN_ROW, ReadOptions, Source
from coclust.corpus.read.header_rules import Row, find_header
from coclust.corpus.read.survey_headers import column_titles
from coclust.corpus.read.unpacking import check_shape
from coclust.errors import InputError
from coclust.messages import counted, listed

_FENCE = re.compile(r"```\w*")


@dataclass(frozen=True)
class Grid:
    """The filled rows of a sheet or a delimited file."""

    rows: list[Row]
    numbers: list[int]  # of each row, as a spreadsheet would show it
    notes: tuple[str, ...] = ()
    used: ReadOptions = field(default_factory=ReadOptions)
    number_formats: Mapping[int, str] = field(default_factory=dict)  # by the column's place
    sheets: tuple[str, ...] = ()
    hidden_rows: Container[int] = ()  # by their numbers
    hidden_columns: Container[int] = ()  # by their places


def is_filled(row: Row) -> bool:
    """A code fence, copied along with a table, is no more a row than a blank line is."""
    return any(cell.strip() for cell in row) and not (len(row) == 1 and _FENCE.fullmatch(row[0]))


def filled_grid(name: str, rows: Iterable[tuple[int, Row]]) -> Grid:
    """The numbered rows that hold something, read no further than the limits."""
    kept: list[Row] = []
    numbers = []
    cells = 0
    for seen, (number, row) in enumerate(rows, start=1):
        # A quoted empty cell alone on its line is a blank answer, not an empty row.
        if is_filled(row) or (row == [""] and kept and len(kept[-1]) == 1):
            kept.append(row)
            numbers.append(number)
        cells += len(row)
        check_shape(name, max(len(kept) - 1, seen // 4), cells)
    if not kept:
        raise InputError(f"{name} is empty.")
    empty = numbers[-1] - numbers[0] + 1 - len(kept)
    return Grid(kept, numbers, (f"Skipped {counted(empty, 'empty row')}.",) if empty else ())


def grid_source(name: str, grid: Grid, options: ReadOptions) -> Source:
    header = find_header(grid.rows, grid.numbers, options.header)
    head, notes = grid.rows[header.start : header.stop], grid.notes
    if header.start:
        above = [" ".join(row).strip() for row in grid.rows[: header.start]]
        notes += (f"Skipped {counted(len(above), 'row')} above the table: “{listed(above, 3)}”.",)
    if len(head) != 1:
        notes += (
            f"Read {len(head)} rows as the header."
            if head
            else "The first row was read as data, not as column names.",
        )
    below = range(header.stop, len(grid.rows))
    places = [at for at in below if len(grid.rows[at]) == 1 or grid.rows[at] not in head]
    if repeats := len(below) - len(places):
        notes += (f"Skipped {counted(repeats, 'repeat')} of the header row.",)

    titles, codes = column_titles(head) if head else ([], ())
    cells = zip_longest(*(grid.rows[at] for at in places), fillvalue="")
    columns = {
        place: (title or "", column or ("",) * len(places))
        for place, (title, column) in enumerate(zip_longest(titles, cells))
        if title or (column and is_filled(column))
    }
    source = table_source(name, list(columns.values()), options, notes)
    names = dict(zip(columns, source.table.columns, strict=True))
    ends = dict.fromkeys(str(grid.numbers[at]) for at in (*header[:1], *header[-1:]))
    top = grid.numbers[header[-1]] if header else grid.numbers[places[0]] - 1
    lines = np.array([grid.numbers[at] - top for at in places])
    reasons = tuple(HIDDEN_ROW if grid.numbers[at] in grid.hidden_rows else "" for at in places)
    return replace(
        source,
        row_reasons=reasons if any(reasons) else (),
        hidden_columns=tuple(name for at, name in names.items() if at in grid.hidden_columns),
        sheets=grid.sheets,
        used=replace(grid.used, header="-".join(ends) or "no"),
        codes={code.strip(): names[at] for at, code in enumerate(codes) if at in names},
        number_formats={names[at]: each for at, each in grid.number_formats.items() if at in names},
        lines=lines if grid.sheets and lines[-1] > len(lines) else None,
    )


def table_source(
    name: str,
    columns: Sequence[tuple[str, Sequence[str]]],
    options: ReadOptions,
    notes: tuple[str, ...] = (),
) -> Source:
    """Named columns as a Source. A blank or repeated name gets one of its own."""
    if not columns or not len(columns[0][1]):
        raise InputError(f"{name} has no rows of data.")
    header = tuple(title for title, _ in columns)
    table = pd.DataFrame(
        {title: cells for title, (_, cells) in zip(unique_names(header), columns, strict=True)},
        dtype="str",
    )
    return Source(name, table, header, options=options, notes=notes)


def records_source(
    name: str, records: Iterable[Mapping[str, str]], options: ReadOptions, texts: Sequence[str] = ()
) -> Source:
    """Records as a Source, with a column for every field. The text is in those of `texts`."""
    columns: dict[str, list[str]] = {}
    for number, record in enumerate(records):
        for title in record:
            if title not in columns:
                columns[title] = [""] * number
        check_shape(name, number + 1, (number + 1) * len(columns))
        for title, cells in columns.items():
            cells.append(record.get(title, ""))
    source = table_source(name, list(columns.items()), options)
    return replace(source, text_columns=tuple(each for each in texts if any(columns.get(each, ()))))


def unique_names(names: Sequence[str]) -> list[str]:
    """A name for each column that is its own, and on one line so that it can be typed."""
    names = [re.sub(r"\s*[\r\n]\s*", " ", name.strip()) for name in names]
    typed = set(names)
    given: dict[str, None] = {}
    copies: Counter[str] = Counter()
    for place, name in enumerate(names, start=1):
        base = unique = name or f"column {place}"
        while unique in given or (unique != name and unique in typed):
            copies[base] += 1
            unique = f"{base} ({copies[base] + 1})"
        given[unique] = None
    return list(given)
