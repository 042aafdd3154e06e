"""Tables as files in which text stays text."""

import io
from collections.abc import Mapping

import pandas as pd

from coclust.errors import InputError

_LOOKS_LIKE_FORMULA = r"(?:[\t\r]|\s*[=+\-@＝＋－＠])"
_PLAIN_NUMBER = r" *[+-]?(?:[0-9][0-9.,]*|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?%? *"
_EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CHARACTERS = 1_048_576, 16_384, 32_767


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """UTF-8 with the mark that Excel needs. A named index becomes the first column."""
    frame = _with_index(frame)
    guarded = pd.DataFrame({place: _guard(cells) for place, (_, cells) in enumerate(frame.items())})
    header = _guard(pd.Series([str(name) for name in frame.columns])).tolist()
    return guarded.to_csv(index=False, header=header, lineterminator="\r\n").encode("utf-8-sig")


def excel_bytes(sheets: Mapping[str, pd.DataFrame]) -> bytes:
    """A workbook whose text cells are exactly as given, and never formulas or links."""
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        bold = book.add_format({"bold": True})
        for name, given in sheets.items():
            frame = _with_index(given)
            _check_fits_excel(frame)
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, frame.shape[1] - 1, 18)
            for column, (heading, cells) in enumerate(frame.items()):
                sheet.write_string(0, column, str(heading), bold)
                for row, cell in enumerate(cells.tolist(), start=1):
                    if isinstance(cell, int | float) and not pd.isna(cell):
                        sheet.write(row, column, cell)
                    elif not pd.isna(cell) and cell != "":
                        sheet.write_string(row, column, str(cell))
    return file.getvalue()


def _with_index(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.reset_index(drop=not any(frame.index.names), allow_duplicates=True)


def _guard(cells: pd.Series) -> pd.Series:
    """Put an apostrophe before text that a spreadsheet would run."""
    if pd.api.types.is_numeric_dtype(cells):
        return cells
    text = cells.astype("str").fillna("")
    risky = text.str.match(_LOOKS_LIKE_FORMULA) & ~text.str.fullmatch(_PLAIN_NUMBER)
    return text.mask(risky, "'" + text)


def _check_fits_excel(frame: pd.DataFrame) -> None:
    if len(frame) >= _EXCEL_ROWS or frame.shape[1] > _EXCEL_COLUMNS:
        raise InputError("This table is too large for an Excel sheet. The CSV file holds it all.")
    for heading, cells in frame.select_dtypes(exclude="number").items():
        lengths = cells.astype("str").str.len()
        if lengths.max() > _EXCEL_CHARACTERS:
            raise InputError(
                f"Row {lengths.idxmax() + 1:,} of the column {heading} is longer than the "
                f"{_EXCEL_CHARACTERS:,} characters that an Excel cell holds. "
                "The CSV file keeps it whole."
            )
