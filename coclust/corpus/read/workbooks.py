"""Excel and OpenDocument workbooks."""

import io
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from coclust.corpus.model import ReadOptions, Source
from coclust.corpus.read.cells import GENERAL, cell_text
from coclust.corpus.read.header import Grid, filled_grid, grid_source
from coclust.corpus.read.header_rules import Row
from coclust.corpus.read.ods import ods_sheets
from coclust.corpus.read.sheets import Sheet, cell_name, table_end
from coclust.corpus.read.unpacking import File
from coclust.corpus.read.xlsx import surveyed
from coclust.errors import InputError
from coclust.messages import counted, listed
from coclust.progress import OnStep, Step, ignore_step

_PADDED = re.compile(r"0[0 -]*0")  # as for ids, postcodes and telephone numbers


@dataclass(frozen=True)
class _Book:
    names: tuple[str, ...]
    visible: list[str]
    sheet: Callable[[str, str], Sheet]  # given its name, and what to call it in a message


def read_workbook(file: File, options: ReadOptions, on_step: OnStep) -> Source:
    return grid_source(file.name, _grid(file, options.sheet, on_step), options)


def workbook_top(file: File, options: ReadOptions) -> dict[int, Row]:
    grid = _grid(file, options.sheet, ignore_step)
    return dict(zip(grid.numbers, grid.rows, strict=True))


def _grid(file: File, chosen: str, on_step: OnStep) -> Grid:
    book = _open_document(file) if b"opendocument.spreadsheet" in file.data else _excel(file)
    if chosen and chosen not in book.names:
        raise InputError(
            f"{file.name} has no sheet called “{chosen}”. Its sheets are: {listed(book.names)}."
        )
    candidates = [chosen] if chosen else book.visible or book.names
    sheets = {}
    for number, name in enumerate(candidates):
        on_step(Step("Reading", number / len(candidates)))
        sheets[name] = book.sheet(name, f"Sheet “{name}” of {file.name}")
    # Cover notes and summaries come first as often as not; the data is the fullest sheet.
    name = max(sheets, key=lambda each: sum(map(len, chain(*sheets[each].rows.values()))))
    sheet = sheets[name]
    _fill_merged(sheet)
    rows = ((place + 1, row) for place, row in sheet.rows.items())
    grid = filled_grid(f"Sheet “{name}” of {file.name}", rows)
    notes = grid.notes
    if strays := [cell_name(*place) for place in sheet.strays]:
        notes += (f"Left out {counted(len(strays), 'cell')} far from the table: {listed(strays)}.",)
    if len(book.names) > 1:
        notes = (f"Read the sheet “{name}”. The workbook has: {listed(book.names)}.", *notes)
    return replace(
        grid,
        notes=notes,
        used=ReadOptions(sheet=name),
        number_formats=sheet.number_formats,
        sheets=book.names,
        hidden_rows={place + 1 for place in sheet.hidden_rows},
        hidden_columns=sheet.hidden_columns,
    )


def _fill_merged(sheet: Sheet) -> None:
    """A label merged over several rows belongs to each. A title merged across stays one cell."""
    last_row = max(sheet.rows, default=0)
    for (top, column), (bottom, _) in sheet.merged:
        if 0 <= column < len(sheet.rows.get(top, ())):
            for row in filter(sheet.rows.__contains__, range(top + 1, min(bottom, last_row) + 1)):
                sheet.rows[row][column] = sheet.rows[top][column]


def _open_document(file: File) -> _Book:
    sheets = ods_sheets(file)
    visible = [name for name, sheet in sheets.items() if sheet.is_visible]
    return _Book(tuple(sheets), visible, lambda name, called: sheets[name].laid_out(called))


def _excel(file: File) -> _Book:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(file.data))

    def sheet(name: str, called: str) -> Sheet:
        if not file.data.startswith(b"PK"):  # .xls, whose sheets are small enough to lay out
            cells = book.get_sheet_by_name(name, load_merged_cells=True)
            return _without_strays(called, cells, _hidden_in_xls(file, name))
        known, data = surveyed(called, file.data, name)
        clean = book if data is file.data else CalamineWorkbook.from_filelike(io.BytesIO(data))
        return _as_text(clean.get_sheet_by_name(name, load_merged_cells=True), known)

    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    visible = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
    return _Book(tuple(each.name for each in sheets), visible, sheet)


def _as_text(cells: Any, known: Sheet) -> Sheet:
    """A calamine sheet's cells. Its columns count from the first that is used."""
    top, left = cells.start or (0, 0)
    formats = {column - left: each for column, each in known.number_formats.items()}
    padded = {at: each for at, each in formats.items() if _PADDED.fullmatch(each.replace("\\", ""))}
    sheet = Sheet({}, {at: each for at, each in formats.items() if at not in padded})
    for place, values in enumerate(cells.to_python(), start=top):
        if values.count("") < len(values):
            row = sheet.rows[place] = list(map(cell_text, values))
            for at, pattern in padded.items():
                if at < len(row) and not isinstance(values[at], str) and row[at].isdecimal():
                    row[at] = _padded(row[at], pattern.replace("\\", ""))
    sheet.merged = [((a, b - left), (c, d)) for (a, b), (c, d) in cells.merged_cell_ranges or ()]
    sheet.strays, sheet.hidden_rows = known.strays, known.hidden_rows
    sheet.hidden_columns = {column - left for column in known.hidden_columns}
    return sheet


def _padded(number: str, pattern: str) -> str:
    digits = number.zfill(pattern.count("0"))
    extra = len(digits) - pattern.count("0")
    return digits[:extra] + pattern.replace("0", "{}").format(*digits[extra:])


def _hidden_in_xls(file: File, name: str) -> Sheet:
    """calamine does not tell which rows and columns are hidden."""
    from xlrd import open_workbook

    options = {"formatting_info": True, "on_demand": True, "ignore_workbook_corruption": True}
    book = open_workbook(file_contents=file.data, logfile=io.StringIO(), **options)
    sheet = book.sheet_by_name(name)
    return Sheet(
        {},
        hidden_rows={at for at, row in sheet.rowinfo_map.items() if row.hidden},
        hidden_columns={at for at, column in sheet.colinfo_map.items() if column.hidden},
    )


def _without_strays(called: str, cells: Any, known: Sheet) -> Sheet:
    left = cells.start[1] if cells.start else 0
    typed = {
        left + at: GENERAL
        for values in cells.iter_rows()
        for at, value in enumerate(values)
        if not isinstance(value, str)
    }
    sheet = _as_text(cells, replace(known, number_formats=typed))
    places = [
        (row, left + at) for row, each in sheet.rows.items() for at, x in enumerate(each) if x
    ]
    last_row, last_column = table_end(called, places)
    sheet.strays = [(row, at) for row, at in places if row > last_row or at > last_column]
    rows = sheet.rows.items()
    sheet.rows = {row: each[: last_column - left + 1] for row, each in rows if row <= last_row}
    return sheet
