"""CSV and its relatives."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import cast

from coclust.corpus.model import SEPARATORS, ReadOptions, Source
from coclust.corpus.read.dialects import Dialect, find_dialect, first_rows, other_quotings
from coclust.corpus.read.header import Grid, filled_grid, grid_source, is_filled
from coclust.corpus.read.header_rules import Row, find_header
from coclust.corpus.read.unpacking import File
from coclust.errors import InputError
from coclust.messages import listed
from coclust.progress import OnStep, Step

_REPORT_EVERY = 5000


class _MisfitError(InputError):
    """The rows do not line up under a dialect. They may under another."""


def read_delimited(file: File, options: ReadOptions, on_step: OnStep) -> Source:
    encoding = file.encoding(options.encoding)
    dialect = find_dialect(file, encoding, options.separator)

    def parsed(dialect: Dialect, mends: bool = False) -> Source:
        grid = _Parser(file, encoding, dialect, on_step, mends).grid(options.header)
        separator = next(name for name, each in SEPARATORS.items() if each == dialect.separator)
        used = ReadOptions(encoding=encoding, separator=separator)
        return grid_source(file.name, replace(grid, used=used), options)

    with suppress(_MisfitError):
        return parsed(dialect)
    for other in other_quotings(file, encoding, dialect):
        with suppress(_MisfitError):
            return parsed(other)
    return parsed(dialect, mends=True)


def delimited_top(file: File, options: ReadOptions) -> dict[int, Row]:
    encoding = file.encoding(options.encoding)
    return first_rows(file, encoding, find_dialect(file, encoding, options.separator))


@dataclass
class _Parser:
    file: File
    encoding: str
    dialect: Dialect
    on_step: OnStep
    mends: bool  # whether a line with a stray quotation mark is read on its own
    width: int = 0
    mended: list[str] = field(default_factory=list)

    def grid(self, header_choice: str) -> Grid:
        sample = first_rows(self.file, self.encoding, self.dialect)
        if not sample:
            raise InputError(f"{self.file.name} is empty.")
        rows, numbers = list(sample.values()), list(sample)
        is_from_r = self.dialect.separator == " " and not header_choice
        header = range(1) if is_from_r else find_header(rows, numbers, header_choice)
        first, body = rows[header.start], rows[header.stop :]
        is_spaced = len(first) > 1 and all(cell.startswith(" ") for cell in first[1:])
        self.dialect = replace(self.dialect, skips_spaces=self.dialect.skips_spaces or is_spaced)
        usual = Counter(map(len, rows)).most_common(1)[0][0]
        self.width = max((len(rows[place]) for place in header), default=usual)
        # R writes no name above the column of row names.
        lacks_corner = len(header) == 1 and set(map(len, body)) == {self.width + 1}
        lacks_corner = lacks_corner and all(row[-1] for row in body)
        self.width += lacks_corner

        grid = filled_grid(self.file.name, self._rows(numbers[header.start]))
        if lacks_corner:
            grid.rows[header.start] = ["", *grid.rows[header.start]]
        grid = replace(grid, notes=grid.notes + self._end_notes(grid.rows[header.stop :]))
        if self.mended:
            note = f"Read a stray quotation mark as text, at line {listed(self.mended, 10)}."
            grid = replace(grid, notes=(*grid.notes, note))
        return grid

    def _rows(self, first: int) -> Iterator[tuple[int, Row]]:
        for number, (line, row) in enumerate(self._parsed(), start=1):
            # Without quotes no cell spans lines, so a short row shows that some did after all.
            is_broken = not self.dialect.quote and is_filled(row) and 2 * len(row) <= self.width
            if number > first and (is_filled(row[self.width :]) or is_broken):
                raise _MisfitError(
                    f"Line {line:,} of {self.file.name} has {len(row)} cells, but the table has "
                    f"{self.width} columns. Put double quotes around text that holds the separator."
                )
            yield number, row

    def _parsed(self) -> Iterator[tuple[int, Row]]:
        """Each row, and the line at which it starts."""
        stream = self.file.lines(self.encoding)
        lines = list(stream) if self.mends else []
        done = 0
        while True:
            start = done
            rest = map(lines.__getitem__, range(start, len(lines))) if self.mends else stream
            reader = self.dialect.reader(rest, strict=True)
            with suppress(csv.Error):
                for number, row in enumerate(reader):
                    if number % _REPORT_EVERY == 0:
                        self.on_step(
                            Step(
                                "Reading",
                                cast(io.BytesIO, stream.buffer).tell() / len(self.file.data),
                            )
                        )
                    if start + reader.line_num > done + 1 and self._has_swallowed_rows(row):
                        raise csv.Error
                    yield done + 1, row
                    done = start + reader.line_num
                return
            yield done + 1, self._mended(lines[done : done + 2], done + 1)
            done += 1

    def _has_swallowed_rows(self, row: Row) -> bool:
        """Two stray quotes make one cell of the rows between them, which still have their ids."""
        separator = self.dialect.separator
        lines = separator.join(row).splitlines()
        return (
            self.width > 1
            and len(lines) > 1
            and all(
                line.partition(separator)[0].isdecimal() and line.count(separator) >= self.width - 1
                for line in lines
            )
        )

    def _mended(self, lines: list[str], line: int) -> Row:
        """The first of `lines` as a whole row, if it is one and the next line starts another."""
        followers = [row for row in islice(self.dialect.reader(lines[1:]), 1) if row]
        if lines and all(2 * len(row) > self.width for row in followers):
            text = lines[0].rstrip("\r\n")
            is_open = text == lines[0] and text.count(self.dialect.quote) % 2
            for row in () if is_open else _lenient_rows(text, self.dialect):
                if len(row) == self.width:
                    self.mended.append(f"{line:,}")
                    return row
        raise _MisfitError(
            f"A quotation mark in the row at line {line:,} of {self.file.name} is never closed, or "
            "is followed by more text. The file is cut off, or a quote in a cell needs doubling."
        )

    def _end_notes(self, body: list[Row]) -> tuple[str, ...]:
        """A short last row without a line break may be whole or cut off, so it is read and
        reported. It is whole if it ends on a closed quote, or lacks only cells that earlier rows
        leave out too. It is cut off if it ends on a separator, which promises more."""
        tail = self.file.data[-8:].replace(b"\0", b"")
        if not body or tail.endswith((b"\n", b"\r")):
            return ()
        size, last = len(body[-1]), body[-1][-1]
        if not self.dialect.quote and last.count('"') % 2 and last[0] == '"':
            raise _MisfitError("The last cell's quotation mark is never closed.")
        is_closed = tail.endswith((self.dialect.quote or '"').encode())
        if size >= self.width or is_closed or any(not is_filled(row[size:]) for row in body[:-1]):
            return ()
        lack = f"last line has {size} of {self.width} cells"
        if not last:
            raise InputError(
                f"{self.file.name} looks cut off: its {lack}. "
                "If nothing is missing, end that line with a line break."
            )
        return (f"The {lack}, and the rest were read as blank. Check that it is not cut off.",)


def _lenient_rows(line: str, dialect: Dialect) -> Iterator[Row]:
    """The ways to read a line with a stray quote: as text that a cell starts with, as a quote
    within a quoted cell that was not doubled, or with every quote on the line as text."""
    quote, separator = dialect.quote, dialect.separator or "\n"
    edge = re.escape(separator)
    padding = " *" if dialect.skips_spaces else ""
    apostrophe = r"|\b'\b" if quote == "'" else ""  # within a word it closes nothing
    well_quoted = f"{quote}((?:[^{quote}]|{quote}{quote}{apostrophe})*){quote}{edge}"
    # In prose a space follows the comma, which tells nothing where one follows every separator.
    undoubled = f"{quote}(.*?){quote}{edge}{'' if padding else '(?! )'}"
    for quoted in (well_quoted, undoubled, "((?!))"):
        cells = re.finditer(f"{padding}(?:{quoted}|([^{edge}]*){edge})", line + separator)
        yield [cell[2] if cell[1] is None else cell[1].replace(2 * quote, quote) for cell in cells]
