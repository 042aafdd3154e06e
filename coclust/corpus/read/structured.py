"""Workbooks, JSON and Parquet."""

import io
import json
import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, reduce
from itertools import chain
from typing import Any

from coclust.corpus.model import OnProgress, ReadOptions, Source
from coclust.corpus.read.cells import cell_text
from coclust.corpus.read.header import filled_rows, grid_source, is_known_name, table_source
from coclust.corpus.read.unpacking import File, check_shape, check_unpacked_size
from coclust.errors import InputError
from coclust.messages import encoding_notes, listed

_REPORT_EVERY = 5000
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d+)"[^<>/]*>')
_JSON = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False)


def read_workbook(file: File, options: ReadOptions, on_progress: OnProgress) -> Source:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if file.suffix in (".xlsx", ".xlsm"):
        _check_extent(file)
    book = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    names = tuple(each.name for each in sheets)
    if options.sheet and options.sheet not in names:
        raise InputError(
            f"{file.name} has no sheet called “{options.sheet}”. Its sheets are: {listed(names)}."
        )
    visible = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
    candidates = [options.sheet] if options.sheet else visible
    grids = {}
    for number, name in enumerate(candidates):
        on_progress("Reading", number / len(candidates))
        sheet = book.get_sheet_by_name(name)
        check_shape(file.name, sheet.height - 1, sheet.height * sheet.width)
        grids[name] = [[cell_text(cell) for cell in row] for row in sheet.to_python()]
    # Cover notes and summaries come first as often as not; the data is the fullest sheet.
    name = max(grids, key=lambda each: sum(map(len, chain.from_iterable(grids[each]))))
    rows, notes = filled_rows(f"Sheet “{name}” of {file.name}", grids[name])
    if len(names) > 1:
        notes = (f"Read the sheet “{name}”. The workbook has: {listed(names)}.", *notes)
    return replace(grid_source(file.name, rows, replace(options, sheet=name), notes), sheets=names)


def _check_extent(file: File) -> None:
    """A sheet is held as a full rectangle, so one stray far-off cell could exhaust the memory."""
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        for name in archive.namelist():
            if "worksheets/" in name:
                rows = width = 0
                for cell in _FILLED_CELL.finditer(archive.read(name)):
                    rows, width = max(rows, int(cell[2])), max(width, _column_number(cell[1]))
                check_shape(file.name, 0, rows * width)


@cache
def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("@"), letters, 0)


def read_parquet(file: File, options: ReadOptions, on_progress: OnProgress) -> Source:
    from pyarrow.parquet import ParquetFile

    parquet = ParquetFile(io.BytesIO(file.data))
    shape = parquet.metadata
    check_shape(file.name, shape.num_rows, shape.num_rows * shape.num_columns)
    groups = (shape.row_group(number) for number in range(shape.num_row_groups))
    check_unpacked_size(file.name, sum(group.total_byte_size for group in groups))
    columns: list[tuple[str, list[str]]] = [(name, []) for name in parquet.schema_arrow.names]
    size = 0
    for batch in parquet.iter_batches(batch_size=256):
        on_progress("Reading", len(columns[0][1]) / shape.num_rows)
        size += batch.nbytes  # a value stored once may be repeated in every row
        check_unpacked_size(file.name, size)
        for (_, cells), values in zip(columns, batch.columns, strict=True):
            cells.extend(map(cell_text, values.to_pylist()))
    return table_source(file.name, columns, options)


def read_json(file: File, options: ReadOptions, on_progress: OnProgress) -> Source:
    """One JSON value, or one on each line."""
    check_shape(file.name, 0, file.data.count(b","))  # before parsing fills the memory
    encoding = file.encoding(options.encoding)
    values = _json_values(file, file.lines(encoding).read(), on_progress)
    first = [value for _, value in zip(range(2), values, strict=False)]
    records = _records(first[0]) if len(first) == 1 else chain(first, values)
    return table_source(file.name, _columns(file, records), options, encoding_notes(encoding))


def _json_values(file: File, text: str, on_progress: OnProgress) -> Iterator[Any]:
    content = re.compile(r"[^\s\ufeff]")
    end = number = 0
    while start := content.search(text, end):
        if number % _REPORT_EVERY == 0:
            on_progress("Reading", end / len(text))
        try:
            value, end = _JSON.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise InputError(
                f"{file.name} is cut off or is not valid JSON, at line {error.lineno:,}, "
                f"column {error.colno:,} ({error.msg})."
            ) from error
        number += 1
        yield value


def _records(value: Any) -> Iterable[Any]:
    """The rows of a JSON document, in the shapes that pandas and web services write."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    parts = list(value.values())
    lists = [part for part in parts if isinstance(part, list)]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return (dict(zip(value["columns"], row, strict=True)) for row in value["data"])
    if tables := [part for part in lists if part and isinstance(part[0], dict)]:
        return max(tables, key=len)
    if len(lists) == len(parts) and len(set(map(len, lists))) == 1:
        return (dict(zip(value, row, strict=True)) for row in zip(*lists, strict=True))
    if parts and all(isinstance(part, dict) for part in parts):
        if len(parts[0]) > len(parts) and all(key.isdecimal() for key in parts[0]):
            return ({name: part.get(row) for name, part in value.items()} for row in parts[0])
        return _records(parts[0]) if len(parts) == 1 else ({"key": k} | v for k, v in value.items())
    if all(isinstance(part, str) for part in parts) and not any(map(is_known_name, value)):
        return ({"id": key, "text": text} for key, text in value.items())
    return [value]


def _columns(file: File, records: Iterable[Any]) -> list[tuple[str, list[str]]]:
    columns: dict[str, list[str]] = {}
    for number, record in enumerate(records):
        if isinstance(record, list):
            record = {f"column {place}": cell for place, cell in enumerate(record, start=1)}
        fields = dict(_flattened(record)) if isinstance(record, dict) else {"text": record}
        for name in fields:
            if name not in columns:
                columns[name] = [""] * number
        check_shape(file.name, number + 1, (number + 1) * len(columns))
        for name, cells in columns.items():
            cells.append(cell_text(fields.get(name)))
    return [(cell_text(name), cells) for name, cells in columns.items()]


def _flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value
