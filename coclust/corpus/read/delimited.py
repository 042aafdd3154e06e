"""CSV and its relatives."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile, islice
from typing import Any, cast

from coclust import limits
from coclust.corpus.model import OnProgress, ReadOptions, Source
from coclust.corpus.read.header import (
    SAMPLE_ROWS,
    Row,
    filled_rows,
    find_header,
    grid_source,
    is_filled,
    is_known_name,
)
from coclust.corpus.read.unpacking import File, check_shape, check_width
from coclust.errors import InputError
from coclust.messages import encoding_notes

_SEPARATORS = "\t;|,"
_NO_SEPARATOR = "\uffff"  # a noncharacter, for files of one column
_REPORT_EVERY = 5000

csv.field_size_limit(limits.MAX_UNPACKED_BYTES)


def read_delimited(file: File, options: ReadOptions, on_progress: OnProgress) -> Source:
    encoding = file.encoding(options.encoding)
    separator = _find_separator(file, encoding) or _NO_SEPARATOR
    sample = _sample(file, encoding, delimiter=separator)
    if not sample:
        raise InputError(f"{file.name} is empty.")
    start, has_names = find_header(sample, options.header)
    first = sample[start]
    dialect: dict[str, Any] = {
        "delimiter": separator,
        "skipinitialspace": len(first) > 1 and all(cell.startswith(" ") for cell in first[1:]),
    }
    if separator in ("\t", _NO_SEPARATOR) and _has_bare_quotes(file, encoding, separator):
        dialect["quoting"] = csv.QUOTE_NONE
    width = len(first) if has_names else Counter(map(len, sample)).most_common(1)[0][0]
    # R writes no name above the column of row names.
    lacks_corner = has_names and {len(row) for row in sample[start + 1 :]} == {width + 1}
    lacks_corner = lacks_corner and all(row[-1] for row in sample[start + 1 :])
    parsed = _rows(file, encoding, dialect, width + lacks_corner, on_progress)
    rows, notes = filled_rows(file.name, parsed)
    if lacks_corner:
        rows[start] = ["", *rows[start]]
    return grid_source(file.name, rows, options, encoding_notes(encoding) + notes)


def is_table(file: File, encoding: str) -> bool:
    """Whether plain text is a table after all: it has tabs between cells, or a usual header."""
    separator = _find_separator(file, encoding)
    if not separator:
        return False
    sample = _sample(file, encoding, delimiter=separator)
    if separator == "\t":
        return sum(bool(row[0]) for row in sample) > len(sample) / 2
    return any(map(is_known_name, sample[0]))


def _find_separator(file: File, encoding: str) -> str:
    """The separator under which the rows best line up below a header, or "" for one column."""
    # Counting is quick, and parsing a file far past the limit would fill the memory first.
    check_shape(file.name, 0, max(file.data.count(each.encode()) for each in _SEPARATORS))
    fits = {each: _fit(_sample(file, encoding, delimiter=each)) for each in _SEPARATORS}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] else ""


def _sample(file: File, encoding: str, **dialect: Any) -> list[Row]:
    rows = islice(csv.reader(file.lines(encoding), **dialect), 50 * SAMPLE_ROWS)
    sample: list[Row] = list(islice(filter(is_filled, rows), SAMPLE_ROWS))
    check_width(file.name, len(sample[0]) if sample else 0)
    return sample


def _fit(sample: list[Row]) -> float:
    rows = list(dropwhile(lambda row: len(row) == 1, sample))
    titles = sample[: len(sample) - len(rows)]
    if len(rows) <= len(titles) / 3 or any(is_known_name(row[0]) for row in titles):
        return 0
    is_named = any(is_known_name(cell) for row in rows[:5] for cell in row[:50])
    later_cells = [cell for row in rows for cell in row[1:3]]
    # In prose a space follows the comma.
    is_prose = sum(cell.startswith(" ") for cell in later_cells) > 0.8 * len(later_cells)
    even = Counter(map(len, rows)).most_common(1)[0][1] / len(rows)
    split = sum(len(row) > 1 for row in rows) / len(rows)
    if not is_named and (split < 0.8 or (is_prose and (titles or even < 0.95))):
        return 0
    return even * split * (0.5 if is_prose else 1) + is_named + len(rows) / len(sample) / 10


def _has_bare_quotes(file: File, encoding: str, separator: str) -> bool:
    """Tab-separated files are often written without quoting, so a quote is then just text."""
    try:
        for _ in csv.reader(file.lines(encoding), delimiter=separator, strict=True):
            pass
    except csv.Error as error:
        return "expected after" in str(error)
    return False


def _rows(
    file: File, encoding: str, dialect: dict[str, Any], width: int, on_progress: OnProgress
) -> Iterator[Row]:
    lines = file.lines(encoding)
    reader = csv.reader(lines, strict=True, **dialect)
    line, in_table = 1, False
    row: Row = []
    try:
        for number, row in enumerate(reader):
            if number % _REPORT_EVERY == 0:
                on_progress("Reading", cast(io.BytesIO, lines.buffer).tell() / len(file.data))
            if in_table and is_filled(row[width:]):
                raise InputError(
                    f"Line {line:,} of {file.name} has {len(row)} cells, but the table has "
                    f"{width} columns. Put double quotes around text that holds the separator."
                )
            in_table = in_table or len(row) == width
            yield row
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"A quotation mark in the row at line {line:,} of {file.name} is never closed, or is "
            "followed by more text. The file is cut off, or a quote in a cell needs doubling."
        ) from error
    if is_filled(row) and len(row) < width and not file.data.rstrip(b"\0").endswith((b"\n", b"\r")):
        raise InputError(
            f"{file.name} looks cut off: its last line has {len(row)} of {width} cells."
        )
