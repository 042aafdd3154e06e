"""What the readers of workbooks share: a sheet's filled cells, and the strays among them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from coclust import limits
from coclust.errors import InputError

Place = tuple[int, int]  # row and column, from 0

# A cell is a stray if it is one of a few, and far further off than any gap within a table.
_MOST_STRAYS = 5
_FAR_ROWS = 100
_FAR_COLUMNS = 10
# A sheet is read as a full rectangle, at some 40 bytes a cell, filled or not.
_MOST_EMPTY_CELLS = 10_000_000
_LEAST_FILLED = 0.01


@dataclass
class Sheet:
    rows: dict[int, list[str]]  # the filled ones, by their places
    number_formats: dict[int, str] = field(default_factory=dict)
    merged: list[tuple[Place, Place]] = field(default_factory=list)  # first and last cell
    strays: list[Place] = field(default_factory=list)  # left out of `rows`
    hidden_rows: set[int] = field(default_factory=set)  # by hand or by a filter
    hidden_columns: set[int] = field(default_factory=set)


def cell_name(row: int, column: int) -> str:
    letters, number = "", column + 1
    while number:
        number, letter = divmod(number - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"


def table_end(name: str, places: Iterable[Place]) -> Place:
    """The last row and column of a sheet's table. Any filled cell past them is a stray."""
    rows: Counter[int] = Counter()
    columns: Counter[int] = Counter()
    furthest = (0, 0)
    for row, column in places:
        rows[row] += 1
        columns[column] += 1
        if (row + 1) * (column + 1) > (furthest[0] + 1) * (furthest[1] + 1):
            furthest = row, column
    if not rows:
        return furthest
    end = _last_line(rows, max(_FAR_ROWS, len(rows))), _last_line(columns, _FAR_COLUMNS)
    size = (end[0] - min(rows) + 1) * (end[1] - min(columns) + 1)
    most = min(limits.MAX_CELLS, max(_MOST_EMPTY_CELLS, int(rows.total() / _LEAST_FILLED)))
    if size > most:
        raise InputError(
            f"{name} reaches to cell {cell_name(*furthest)}, which makes more than the limit of "
            f"{most:,} cells. Delete what lies far from the table, or choose another sheet "
            "(--sheet)."
        )
    return end


def _last_line(cells: Counter[int], far: int) -> int:
    lines = sorted(cells, reverse=True)
    last, beyond = lines[0], 0
    for line, before in pairwise(lines):
        beyond += cells[line]
        if beyond > _MOST_STRAYS:
            break
        if line - before > far:
            last = before
    return last
