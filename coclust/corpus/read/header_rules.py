"""Finds the rows that name a table's columns, among titles, survey tools' extras and data."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from coclust.corpus.column_names import is_known_name, is_question
from coclust.corpus.read import survey_headers
from coclust.corpus.text.no_answer import is_no_answer
from coclust.corpus.text_columns import prose_words
from coclust.errors import InputError

Row = Sequence[str]

SAMPLE_ROWS = 200
MOST_TITLE_ROWS = 30
_JUDGED_COLUMNS = 100
_MOSTLY = 0.8  # leaves room for typing slips, and for a second header row above a short table
_SENTENCE = 4  # words from which the only cell of a row is an answer, not a name
_LONG_SENTENCE = 15  # the same beside other cells, where names are often whole statements
_SHAPE = re.compile(
    r"(?P<date>\d{1,4}[-/.]\w{1,9}[-/.]\d{1,4}\b.{0,25})|(?P<number>[+-]?\d[\d.,]*)"
)
_SERIAL = re.compile(r"(\D*)\d+")
_CHOSEN_ROWS = re.compile(r"([1-9]\d{0,6})(?:-([1-9]\d{0,6}))?")


@dataclass
class _Evidence:
    """How a row's cells compare with the columns beneath them."""

    clashes: int = 0  # a word above numbers or dates
    names: int = 0  # "id", "text" and the like
    questions: int = 0  # a question above cells that ask nothing
    corner: bool = False  # nothing above a full first column, as pandas and R write their index
    typed: int = 0  # a number above numbers, or a date above dates
    repeats: int = 0  # a value that the column holds again, or one more of its serial numbers
    values: int = 0  # a number or a date above words: a title's "Wave 3", never a name
    sentences: int = 0
    strangers: int = 0  # the only value of its kind above a few that all repeat

    @property
    def fits(self) -> int:
        return self.typed + self.repeats

    @property
    def marks(self) -> int:
        return self.clashes + self.names + self.corner + (0 if self.fits else self.questions)

    @property
    def score(self) -> int:
        return self.marks - self.fits - self.values

    @property
    def names_columns(self) -> bool:
        """A row is a header unless it resembles the rows below it and nothing marks it as one."""
        return bool(self.marks) or not (self.fits or (self.sentences and not self.strangers))


def find_header(rows: Sequence[Row], numbers: Sequence[int], choice: str = "") -> range:
    """The places in `rows` of the header rows; with none, an empty range where the data starts.

    `numbers` are the rows' numbers in their sheet, by which `choice` may name them.
    """
    if choice not in ("", "yes", "no"):
        return _chosen(rows, numbers, choice)
    rows = [[cell.strip() for cell in row[:_JUDGED_COLUMNS]] for row in rows[:SAMPLE_ROWS]]
    if choice != "no" and (block := survey_headers.marked_block(rows[:MOST_TITLE_ROWS])):
        return block
    start = _table_start(rows, numbers)
    if choice == "no" or not (choice or _evidence(rows, start).names_columns):
        return range(start, start)
    for upper in (start - 1, start):
        if 0 <= upper < len(rows) - 2 and _goes_on(rows, upper):
            return range(upper, upper + 2)
    return range(start, start + 1)


def _chosen(rows: Sequence[Row], numbers: Sequence[int], choice: str) -> range:
    if not (match := _CHOSEN_ROWS.fullmatch(choice)):
        raise InputError(
            f"The header (--header) must be yes, no, a row's number such as 4, or rows such as "
            f"1-2, not “{choice}”."
        )
    first, last = int(match[1]), int(match[2] or match[1])
    places = [place for place, number in enumerate(numbers[:last]) if first <= number <= last]
    if not places:
        raise InputError(f"Row {choice} is empty, so it cannot name the columns (--header).")
    return range(places[0], places[-1] + 1)


def _table_start(rows: Sequence[Row], numbers: Sequence[int]) -> int:
    filled = [{place for place, cell in enumerate(row) if cell} for row in rows]
    uses = Counter(place for places in filled for place in places)
    # A title's stray cell does not make a column; a tenth of the rows do.
    used = {place for place, times in uses.items() if times > max(1, len(rows) / 10)} or set(uses)
    top = range(min(len(rows), MOST_TITLE_ROWS))
    after_gap = {row for row in top[1:] if numbers[row] > numbers[row - 1] + 1}
    if len(used) <= 1:
        # One column has no width to tell a title by: it takes a usual name, or a set-off question.
        asking = {row for row in after_gap if any(map(is_question, rows[row]))}
        named = (row for row in top[:5] if any(map(is_known_name, rows[row])))
        is_asked = any(map(is_question, rows[0]))
        return next(named, 0 if is_asked else min(asking & set(top[:5]), default=0))

    # A header fills the columns that the table uses, except perhaps the corner.
    width = [len(filled[row] & used - {min(used)}) for row in top]
    fullest = width.index(max(width))
    ranks = {}
    for row in (row for row in top if row == fullest or 2 * len(filled[row] & used) > len(used)):
        evidence, is_form = _evidence(rows, row), _is_label_and_value(rows[row])
        is_set_off = row in after_gap or (row > 0 and _is_label_and_value(rows[row - 1]))
        if evidence.names_columns if row <= fullest else _is_clear_header(evidence, is_set_off):
            # Between equals, the one nearer the data wins only if something sets it apart.
            is_apart = is_set_off or evidence.strangers > 1
            ranks[row] = (not is_form, evidence.score, width[row], row if is_apart else 0)
        if row >= fullest and evidence.fits and not (is_form or evidence.marks):
            break  # the data has begun
    if ranks:
        return max(ranks, key=ranks.__getitem__)
    return next(
        row for row in top if row == fullest or len(filled[row]) > 1 or _evidence(rows, row).typed
    )


def _is_clear_header(evidence: _Evidence, is_set_off: bool) -> bool:
    """Below a full row, only clear signs show that the full row was a title after all."""
    signs = evidence.score + is_set_off + (0 if evidence.fits else evidence.strangers)
    return not evidence.typed and (evidence.clashes > 0 or signs >= 2)


def _is_label_and_value(row: Row) -> bool:
    """A title block's "Client:", "Acme", "Wave:", "3"."""
    colons = [cell.endswith(":") for cell in row if cell]
    return len(colons) > 1 and all(colons[::2]) and not any(colons[1::2])


def _goes_on(rows: Sequence[Row], upper: int) -> bool:
    """Whether a row and the next are one header: questions over choices, or codes over wording."""
    lower = _evidence(rows, upper + 1)
    if lower.typed or not _evidence(rows, upper).names_columns:
        return False
    if survey_headers.are_choices(rows[upper], rows[upper + 1], rows[upper + 2 :]):
        return True
    signs = lower.clashes + min(lower.questions, lower.clashes)
    return not lower.repeats and survey_headers.are_codes(rows[upper], rows[upper + 1], signs)


def _evidence(rows: Sequence[Row], row: int) -> _Evidence:
    cells, body, found = rows[row], rows[row + 1 :], _Evidence()
    if len(cells) > 1 and body.count(cells) < len(body) / 4:  # a header on every printed page
        body = [each for each in body if each != cells]
    if _counts_up(cells[1:]):
        return _Evidence(clashes=len(cells))
    for place, cell in enumerate(cells):
        column = [each[place] for each in body if place < len(each) and each[place]]
        below = [each for each in column if _shape(each) or not is_no_answer(each)]
        if not cell:
            found.corner |= place == 0 and len(column) == len(body) > 0
        elif not below:
            found.names += is_known_name(cell)
        else:
            _compare(cell, below, found, is_alone=len(cells) == 1)
    return found


def _compare(cell: str, below: Sequence[str], found: _Evidence, is_alone: bool) -> None:
    shape, times = Counter(map(_shape, below)).most_common(1)[0]
    shape = shape if times > _MOSTLY * len(below) else ""
    serial = _SERIAL.fullmatch(cell)
    if shape and shape == _shape(cell):
        found.typed += 1
    elif below.count(cell) > 1 or below.count(cell.lower()) > 2:
        found.repeats += 1
    elif is_known_name(cell):
        found.names += 1
        found.clashes += bool(shape)
    elif shape:
        found.clashes += not is_no_answer(cell)
    elif is_question(cell) and sum(map(is_question, below)) <= len(below) / 2:
        found.questions += 1
    elif _shape(cell):
        found.values += 1
    elif serial and all(each.startswith(serial[1]) for each in below):
        found.repeats += 1
    else:
        kinds = Counter(below)
        found.strangers += cell not in kinds and min(kinds.values()) > 2 and not is_no_answer(cell)
        found.sentences += prose_words(cell) >= (_SENTENCE if is_alone else _LONG_SENTENCE)


def _shape(cell: str) -> str:
    match = _SHAPE.fullmatch(cell)
    return str(match.lastgroup) if match else ""


def _counts_up(cells: Row) -> bool:
    """Years, or numbered columns."""
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10]
    return len(numbers) == len(cells) > 2 and all(b - a == 1 for a, b in pairwise(numbers))
