"""OpenDocument workbooks, cell by cell. calamine lays every sheet out in full as it opens the
file, so that one far-off cell in a kilobyte of file takes gigabytes."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import compress
from xml.etree.ElementTree import Element, iterparse

from coclust.corpus.read.cells import GENERAL, cell_text
from coclust.corpus.read.sheets import Place, Sheet, table_end
from coclust.corpus.read.unpacking import File, check_shape, check_unpacked_size

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_FORMATS = {"float": GENERAL, "currency": GENERAL, "date": GENERAL, "percentage": "0%"}
_MOST_SPACES = 100


@dataclass
class OdsSheet:
    is_visible: bool = True
    cells: dict[Place, str] = field(default_factory=dict)
    sheet: Sheet = field(default_factory=lambda: Sheet({}))
    columns: list[tuple[int, bool]] = field(default_factory=list)  # so many, and whether hidden

    def laid_out(self, name: str) -> Sheet:
        end = table_end(name, self.cells)
        left = min((column for _, column in self.cells), default=0)
        sheet = Sheet({}, {at - left: each for at, each in self.sheet.number_formats.items()})
        sheet.merged = [((a, b - left), (c, d - left)) for (a, b), (c, d) in self.sheet.merged]
        hidden = (is_hidden for number, is_hidden in self.columns for _ in range(number))
        sheet.hidden_columns = set(compress(range(-left, end[1] + 1 - left), hidden))
        sheet.hidden_rows = self.sheet.hidden_rows
        for (row, column), text in sorted(self.cells.items()):
            if row > end[0] or column > end[1]:
                sheet.strays.append((row, column))
                continue
            if row not in sheet.rows:
                sheet.rows[row] = [""] * (end[1] - left + 1)
            sheet.rows[row][column - left] = text
        return sheet


def ods_sheets(file: File) -> dict[str, OdsSheet]:
    sheets, hidden = {}, set()
    sheet, row, cells, size = OdsSheet(), 0, 0, 0
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive, archive.open("content.xml") as xml:
        for _, element in iterparse(xml):
            if element.tag == f"{_TABLE}table-row":
                rows = range(row, row := row + _number(element, "rows-repeated"))
                for columns, cell, text in _filled_cells(element):
                    cells += len(rows) * len(columns)
                    size += len(rows) * len(columns) * len(text)
                    check_shape(file.name, len(rows), cells)
                    check_unpacked_size(file.name, size)
                    _keep(sheet, rows, columns, cell, text)
                    sheet.sheet.hidden_rows.update(rows if _is_hidden(element) else ())
                element.clear()
            elif element.tag == f"{_TABLE}table-column":
                sheet.columns.append((_number(element, "columns-repeated"), _is_hidden(element)))
            elif element.tag == f"{_STYLE}style":
                if any(each.get(f"{_TABLE}display") == "false" for each in element):
                    hidden.add(element.get(f"{_STYLE}name"))
            elif element.tag == f"{_TABLE}table":
                sheet.is_visible = element.get(f"{_TABLE}style-name") not in hidden
                sheets[element.get(f"{_TABLE}name", "")] = sheet
                sheet, row = OdsSheet(), 0
    return sheets


def _number(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _is_hidden(line: Element) -> bool:
    return line.get(f"{_TABLE}visibility", "visible") != "visible"


def _filled_cells(row: Element) -> Iterator[tuple[range, Element, str]]:
    column = 0
    for cell in row:
        columns = range(column, column := column + _number(cell, "columns-repeated"))
        if text := _cell_text(cell):
            yield columns, cell, text


def _keep(sheet: OdsSheet, rows: range, columns: range, cell: Element, text: str) -> None:
    sheet.cells |= {(row, column): text for row in rows for column in columns}
    if number_format := _FORMATS.get(cell.get(f"{_OFFICE}value-type", "")):
        sheet.sheet.number_formats |= dict.fromkeys(columns, number_format)
    if (span := _number(cell, "rows-spanned")) > 1:
        sheet.sheet.merged.append(((rows[0], columns[0]), (rows[0] + span - 1, columns[0])))


def _cell_text(cell: Element) -> str:
    shown = "\n".join(map(_text, cell.iterfind(f"{_TEXT}p")))
    if date := cell.get(f"{_OFFICE}date-value"):
        return cell_text(datetime.datetime.fromisoformat(date))
    if (number := cell.get(f"{_OFFICE}value")) and not re.fullmatch(r"0\d+", shown):
        return cell_text(float(number))
    return shown or cell.get(f"{_OFFICE}string-value", "")


def _text(element: Element) -> str:
    if element.tag in _SPACES:
        return _SPACES[element.tag] * min(int(element.get(f"{_TEXT}c", 1)), _MOST_SPACES)
    return (element.text or "") + "".join(_text(each) + (each.tail or "") for each in element)
