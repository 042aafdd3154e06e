"""Tables as files in which text stays text."""

import codecs
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, time
from functools import cache
from itertools import zip_longest
from typing import Any

import pandas as pd

from coclust.errors import InputError

# What lets a formula do harm: a call, or a link to another program or file. In a cell without one,
# a tweet's "@name" is safe as it is, though a spreadsheet still makes an error of "- late".
_CAN_ACT = re.compile(r"\w\(|[+\-@＋－＠]\w[\w.]{0,40}\s+\(|[|\]][\s\S]{0,255}!|\\\\")
_STARTS = {True: "=+\\-@＝＋－＠", False: "=+\\-＝＋－"}
# A spreadsheet that splits on semicolons or tabs does not see our quotes, so for it a cell also
# starts after one of those, or after a line break.
_STARTS_INSIDE = {True: _STARTS[True], False: "=＝"}
_FORMULA_STARTS = {
    can_act: re.compile(
        rf'\A(?=[\t\r]|[\s"]*[{_STARTS[can_act]}])'
        rf'|(?<=[;\t\r\n])(?=(?:[^\S\t\r\n]|")*+[{_STARTS_INSIDE[can_act]}])'
    )
    for can_act in (True, False)
}
_PLAIN_NUMBER = r" *[+-]?(?:[0-9][0-9.,]*|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?%? *"
_EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CHARACTERS = 1_048_576, 16_384, 32_767
_NARROWEST, _WIDEST = 12, 50


@dataclass(frozen=True)
class Styled:
    """A cell of a workbook with a number format, such as "0%", or in bold."""

    value: Any
    number_format: str = "General"
    bold: bool = False


def csv_bytes(frame: pd.DataFrame, exact: bool = False) -> bytes:
    """UTF-8, with a byte-order mark if Excel would need one. A named index becomes a column.

    An `exact` file has no such mark and every cell as it is, so it is not safe in a spreadsheet.
    """
    frame = _with_index(frame)
    if exact:
        return frame.to_csv(index=False, lineterminator="\r\n").encode()
    guarded = pd.DataFrame({place: _guard(cells) for place, (_, cells) in enumerate(frame.items())})
    header = _guard(pd.Series([str(name) for name in frame.columns], dtype="str")).tolist()
    file = io.BytesIO()
    guarded.to_csv(file, index=False, header=header, lineterminator="\r\n")
    # Excel takes a file that starts with ID for another format, SYLK.
    data = re.sub(rb"\AID[^,\r]*", rb'"\g<0>"', file.getvalue())
    return data if data.isascii() else codecs.BOM_UTF8 + data


def excel_bytes(sheets: Mapping[str, pd.DataFrame]) -> bytes:
    """A workbook whose text cells are exactly as given, and never formulas or links.

    Text that is too long for one cell goes on in further columns, at the right.
    """
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        style = cache(lambda shape, bold: book.add_format({"num_format": shape, "bold": bold}))
        for name, frame in sheets.items():
            columns = _excel_columns(_with_index(frame))
            if len(frame) >= _EXCEL_ROWS or len(columns) > _EXCEL_COLUMNS:
                raise InputError("This table is too large for Excel. The CSV file holds it all.")
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            sheet.set_row(0, None, style("General", True))
            for column, cells in enumerate(columns):
                sheet.set_column(column, column, _width(cells))
                for row, cell in enumerate(cells):
                    if isinstance(cell, Styled):
                        _write(sheet, row, column, cell.value, style(cell.number_format, cell.bold))
                    else:
                        _write(sheet, row, column, cell)
    return file.getvalue()


def _with_index(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.reset_index(drop=not any(frame.index.names), allow_duplicates=True)


def _guard(cells: pd.Series) -> pd.Series:
    """Put an apostrophe before text that a spreadsheet would run."""
    if pd.api.types.is_numeric_dtype(cells):
        return cells
    text = cells.astype("str").fillna("")
    doubtful = text.str.contains("[=+\\-@＝＋－＠\t\r]") & ~text.str.fullmatch(_PLAIN_NUMBER)
    guarded = [
        _FORMULA_STARTS[bool(_CAN_ACT.search(cell))].sub("'", cell) if is_doubtful else cell
        for cell, is_doubtful in zip(text.tolist(), doubtful.tolist(), strict=True)
    ]
    return pd.Series(guarded, text.index, "str")


def _excel_columns(frame: pd.DataFrame) -> list[list[Any]]:
    """Each column's heading and cells."""
    columns, continued = [], []
    for heading, cells in frame.items():
        if pd.api.types.is_numeric_dtype(cells):
            columns.append([str(heading), *cells.tolist()])
            continue
        first, *rest = zip_longest(*map(_pieces, [str(heading), *cells.tolist()]))
        columns.append(list(first))
        continued += [
            [f"{heading} (part {number})", *more[1:]] for number, more in enumerate(rest, start=2)
        ]
    return columns + continued


def _pieces(cell: Any) -> list[Any]:
    # Excel counts an emoji as two characters.
    if not isinstance(cell, str) or len(cell.encode("utf-16-le")) <= 2 * _EXCEL_CHARACTERS:
        return [cell]
    size = _EXCEL_CHARACTERS // (2 if max(cell) > "\uffff" else 1)
    return [cell[start : start + size] for start in range(0, len(cell), size)]


def _width(cells: list[Any]) -> int:
    """In characters. A date that does not fit would show as ####."""
    first = (cell.value if isinstance(cell, Styled) else cell for cell in cells[:50])
    longest = max(len(str(cell)) for cell in first if not isinstance(cell, float))
    return min(max(longest + 2, _NARROWEST), _WIDEST)


def _write(sheet: Any, row: int, column: int, cell: Any, *style: Any) -> None:
    if type(cell) is int:  # most cells, where there is a column for each theme
        sheet.write_number(row, column, cell, *style)
    elif pd.isna(cell) is True or cell == "":
        return
    elif isinstance(cell, int | float | date | time):
        sheet.write(row, column, cell, *style)
    elif (text := str(cell)).startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would copy such a string into the file as XML.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *style)
    else:
        sheet.write_string(row, column, text, *style)
