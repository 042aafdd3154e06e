"""Finds a table's header row among titles and empty rows, and makes the table a Source."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise, zip_longest

import pandas as pd

from coclust.corpus.layout import ID_NAMES, LABEL_NAMES, TEXT_NAMES, prose_words
from coclust.corpus.model import ReadOptions, Source
from coclust.corpus.read.unpacking import check_shape
from coclust.errors import InputError
from coclust.messages import counted, listed

Row = Sequence[str]

SAMPLE_ROWS = 200
_MOST_TITLE_ROWS = 30
_KNOWN_NAMES = TEXT_NAMES | ID_NAMES | set(LABEL_NAMES)
_NUMBER = re.compile(r"[+-]?\d[\d.,]*")
_FENCE = re.compile(r"```\w*")
_SERIAL = re.compile(r"(\D*)\d+")


def is_known_name(cell: str) -> bool:
    return cell.strip().lower() in _KNOWN_NAMES


def is_filled(row: Row) -> bool:
    """A code fence, copied along with a table, is no more a row than a blank line is."""
    return any(cell.strip() for cell in row) and not (len(row) == 1 and _FENCE.fullmatch(row[0]))


def filled_rows(name: str, rows: Iterable[Row]) -> tuple[list[Row], tuple[str, ...]]:
    """The rows that hold something, read no further than the limits, and a note on the rest."""
    kept: list[Row] = []
    seen = cells = 0
    for seen, row in enumerate(rows, start=1):
        # A quoted empty cell alone on its line is a blank answer, not an empty row.
        if is_filled(row) or (row == [""] and kept and len(kept[-1]) == 1):
            kept.append(row)
        cells += len(row)
        check_shape(name, max(len(kept) - 1, seen // 4), cells)
    if not kept:
        raise InputError(f"{name} is empty.")
    empty = seen - len(kept)
    return kept, (f"Skipped {counted(empty, 'empty row')}.",) if empty else ()


def find_header(rows: Sequence[Row], choice: str = "") -> tuple[int, bool]:
    """Where the table starts, and whether that row holds column names."""
    sample = rows[:SAMPLE_ROWS]
    filled = [{place for place, cell in enumerate(row) if cell.strip()} for row in sample]
    uses = Counter(place for places in filled for place in places)
    used = {place for place, times in uses.items() if times > max(1, len(sample) / 10)} or set(uses)
    top = range(min(len(sample), _MOST_TITLE_ROWS))
    if len(used) == 1:
        named = (row for row in top[:5] if any(map(is_known_name, sample[row])))
        start = next(named, 0)
    else:
        # A header fills the columns that the table uses, except perhaps the corner.
        start = max(top, key=lambda row: len(filled[row] & used - {min(used)}))
        if start and not _names_columns(sample[start], sample[start + 1 :]):
            # The fullest row is data, so the header above it has gaps.
            wide = (row for row in top[:start] if 2 * len(filled[row] & used) > len(used))
            above = [row for row in wide if _names_columns(sample[row], sample[row + 1 :])]
            start = (
                above[-1]
                if above
                else next(row for row in top if len(filled[row]) > 1 or row == start)
            )
    has_names = _names_columns(sample[start], sample[start + 1 :])
    return start, {"yes": True, "no": False}.get(choice, has_names)


def _names_columns(row: Row, body: Sequence[Row]) -> bool:
    """A row is a header unless it resembles the rows below it and nothing marks it as one."""
    cells = [cell.strip() for cell in row]
    numbers = [int(cell) for cell in cells[1:] if cell.isdecimal() and len(cell) < 10]
    if len(numbers) == len(cells) - 1 > 2 and all(b - a == 1 for a, b in pairwise(numbers)):
        return True  # years, or numbered columns
    resembles = False
    for place, cell in enumerate(cells):
        below = [each[place].strip() for each in body if place < len(each) and each[place].strip()]
        if not below:
            continue
        numeric = sum(bool(_NUMBER.fullmatch(each)) for each in below) > 0.8 * len(below)
        if not cell:
            if place == 0 and len(below) == len(body):
                return True
        elif below.count(cell) > 1 or (numeric and _NUMBER.fullmatch(cell)):
            resembles = True
        elif numeric or is_known_name(cell) or cell.endswith("?"):
            return True
        else:
            serial = _SERIAL.fullmatch(cell)
            resembles |= bool(serial and all(each.startswith(serial[1]) for each in below))
            resembles |= prose_words(cell) >= (4 if len(cells) == 1 else 15)
    return not resembles


def grid_source(
    name: str, rows: Sequence[Row], options: ReadOptions, notes: tuple[str, ...]
) -> Source:
    """A sheet's or a CSV file's filled rows, as a Source."""
    start, has_names = find_header(rows, options.header)
    if start:
        titles = [" ".join(row).strip() for row in rows[:start]]
        notes += (f"Skipped {counted(start, 'row')} above the table: “{listed(titles, 3)}”.",)
    header, body = (rows[start], rows[start + 1 :]) if has_names else ([], rows[start:])
    if not has_names:
        notes += ("The first row was read as data, not as column names.",)
    elif len(header) > 1 and header in body:
        notes += (f"Skipped {counted(body.count(header), 'repeat')} of the header row.",)
        body = [row for row in body if row != header]
    blank = ("",) * len(body)
    columns = [
        (title or "", cells or blank)
        for title, cells in zip_longest(header, zip_longest(*body, fillvalue=""))
        if title or (cells and is_filled(cells))
    ]
    return table_source(name, columns, options, notes)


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


def unique_names(names: Sequence[str]) -> list[str]:
    typed = {name.strip() for name in names}
    given: dict[str, None] = {}
    copies: Counter[str] = Counter()
    for place, name in enumerate(names, start=1):
        base = unique = name.strip() or f"column {place}"
        while unique in given or (unique != name.strip() and unique in typed):
            copies[base] += 1
            unique = f"{base} ({copies[base] + 1})"
        given[unique] = None
    return list(given)
