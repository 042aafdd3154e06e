"""Works out what parts the cells of a delimited file, and what quotes them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import dropwhile, islice
from typing import Any

from coclust import limits
from coclust.corpus.column_names import is_known_name
from coclust.corpus.model import SEPARATORS
from coclust.corpus.read.header import is_filled
from coclust.corpus.read.header_rules import SAMPLE_ROWS, Row
from coclust.corpus.read.unpacking import File, check_shape, check_width, plain_lines
from coclust.corpus.text_columns import prose_words

_USUAL = "\t;|,"  # in a tie the first wins, as the later ones are commoner within text
_NO_SEPARATOR = "\uffff"  # a noncharacter, for files of one column
_OPENING = 2**20
_NEARLY_ALL = 0.95
_MOST = 0.8
# R's write.table: quoted names parted by spaces, and then a row that starts with its quoted name.
_R_TABLE = re.compile(r'"[^"\n]*"(?:(?: "[^"\n]*")+ *\n| *\n"[^"\n]*" ")')

csv.field_size_limit(limits.MAX_UNPACKED_BYTES)


@dataclass(frozen=True)
class Dialect:
    separator: str  # "" for one column
    quote: str = '"'  # "" where quotation marks are just text
    escapes: bool = False  # a backslash goes before a quote or a separator in a cell
    skips_spaces: bool = False

    def reader(self, lines: Iterable[str], strict: bool = False) -> Any:
        if self.separator == " ":
            lines = (re.sub(r"(?<! ) +(?=[\r\n]*$)", "", line) for line in lines)
        if self.escapes:
            # Any other backslash is text, as in a path, and the csv module would drop it.
            marks = ("\\", self.quote, self.separator, "\r", "\n")
            lines = (
                re.sub(r"(?s)\\(.?)", lambda m: m[0] if m[1] in marks else f"\\{m[0]}", line)
                for line in lines
            )
        return csv.reader(
            lines,
            delimiter=self.separator or _NO_SEPARATOR,
            quotechar=self.quote or None,
            quoting=csv.QUOTE_MINIMAL if self.quote else csv.QUOTE_NONE,
            escapechar="\\" if self.escapes else None,
            skipinitialspace=self.skips_spaces,
            strict=strict,
        )


def first_rows(file: File, encoding: str, dialect: Dialect) -> dict[int, Row]:
    """The first filled rows, by their numbers."""
    rows = enumerate(islice(dialect.reader(file.lines(encoding)), 50 * SAMPLE_ROWS), start=1)
    sample = dict(islice(((number, row) for number, row in rows if is_filled(row)), SAMPLE_ROWS))
    check_width(file.name, len(next(iter(sample.values()), ())))
    return sample


def find_dialect(file: File, encoding: str, separator_name: str = "") -> Dialect:
    """The dialect under which the rows best line up; failing any, one column."""
    # Counting is quick, and parsing a file far past the limit would fill the memory first.
    check_shape(file.name, 0, max(file.data.count(each.encode()) for each in _USUAL))
    opening = plain_lines(file.lines(encoding).read(_OPENING))
    if separator_name:
        return _quoted(SEPARATORS[separator_name], opening)
    if _R_TABLE.match(opening):
        return Dialect(" ")
    dialects = [_quoted(separator, opening) for separator in _USUAL if separator in opening]
    fits = {each: _fit(file, encoding, each) for each in dialects}
    return max([Dialect(""), *fits], key=lambda each: fits.get(each, 0))


def other_quotings(file: File, encoding: str, dialect: Dialect) -> Iterator[Dialect]:
    """What else to try when the rows do not line up."""
    marks = [f"\\{mark}" for mark in (dialect.quote, dialect.separator) if mark]
    if any(mark in line for line in file.lines(encoding) for mark in marks):
        yield replace(dialect, escapes=True)
    if dialect.separator == "\t":  # tabs are rare in text, so such files often quote nothing
        yield replace(dialect, quote="")


def is_table(file: File, encoding: str) -> bool:
    """Whether plain text is a table after all."""
    dialect = find_dialect(file, encoding)
    rows = list(first_rows(file, encoding, dialect).values()) if dialect.separator else []
    if not rows or dialect.separator == " ":
        return bool(rows)
    if dialect.separator == "\t":  # unless the tabs only indent
        return sum(bool(row[0]) for row in rows) > len(rows) / 2
    # A line or two of prose may have as many commas by chance; three rows seldom do.
    lines_up = (
        len(rows) >= 3 and _evenness(rows) >= _MOST and not _is_prose(file, encoding, dialect)
    )
    # Chinese has no space after a comma, but a table has a column of ids or codes beside its text.
    has_codes = any(
        sum(map(prose_words, each)) < 2 * len(each) for each in zip(*rows, strict=False)
    )
    return (lines_up and (has_codes or dialect.separator != ",")) or (
        len(rows) > 1 and any(map(is_known_name, rows[0]))
    )


def _quoted(separator: str, opening: str) -> Dialect:
    """Apostrophes are quotes if they wrap more cells than double quotes do, and for a reason:
    they wrap a separator or a cell of the first line."""
    if not separator:
        return Dialect("")
    single, double = (_wrapped(mark, separator, opening) for mark in "'\"")
    first_line = len(opening.partition("\n")[0])
    has_reason = any(separator in cell[1] or cell.start() < first_line for cell in single)
    quote, cells = ("'", single) if len(single) > len(double) and has_reason else ('"', double)
    return Dialect(separator, quote, skips_spaces=_is_padded(separator, cells, opening))


def _is_padded(separator: str, quoted: list[re.Match[str]], opening: str) -> bool:
    """A space after nearly every separator, even before a quoted cell, is no part of the cells."""
    padded = f"{separator} "
    is_usual = opening.count(padded) > _NEARLY_ALL * opening.count(separator)
    return is_usual and any(cell[0].startswith(padded) for cell in quoted)


def _wrapped(mark: str, separator: str, text: str) -> list[re.Match[str]]:
    edge = re.escape(separator)
    return list(re.finditer(rf"(?m)(?:^|{edge}) ?{mark}(.{{0,2000}}?){mark}(?={edge}|$)", text))


def _fit(file: File, encoding: str, dialect: Dialect) -> float:
    """How well a separator makes a table: 0 if it does not, and more for a more regular one."""
    sample = list(first_rows(file, encoding, dialect).values())
    rows = list(dropwhile(lambda row: len(row) == 1, sample))
    titles = sample[: len(sample) - len(rows)]
    # Titles are few beside their table, and none is a column's name: that is a file of one column.
    if len(rows) <= len(titles) / 3 or any(is_known_name(row[0]) for row in titles):
        return 0
    even = _evenness(rows)
    split = sum(len(row) > 1 for row in rows) / len(rows)
    is_named = any(is_known_name(cell) for row in rows[:5] for cell in row[:50])
    is_prose = _is_prose(file, encoding, dialect)
    is_chance = is_prose and (bool(titles) or even < _NEARLY_ALL)
    if not is_named and (split < _MOST or is_chance):
        return 0
    regularity = even * split / (2 if is_prose else 1)
    # A usual column name outweighs any regularity; having fewer titles only breaks a tie.
    return is_named + regularity + len(rows) / len(sample) / 10


def _evenness(rows: list[Row]) -> float:
    return Counter(map(len, rows)).most_common(1)[0][1] / len(rows)


def _is_prose(file: File, encoding: str, dialect: Dialect) -> bool:
    """In prose a space follows the comma, and then a word rather than a quoted cell."""
    rows = first_rows(file, encoding, replace(dialect, skips_spaces=False)).values()
    later_cells = [cell for row in rows for cell in row[1:3]]
    spaced = sum(cell.startswith(" ") for cell in later_cells)
    quoted = sum(any(cell.startswith(f" {dialect.quote}") for cell in row[1:]) for row in rows)
    return spaced > _MOST * len(later_cells) and quoted < _MOST * len(rows)
