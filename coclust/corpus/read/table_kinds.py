"""Tells a table of texts from a table of counts."""

import re

import pandas as pd

from coclust.corpus.column_names import ID_NAMES, ends_in_id, has_text_name, is_question
from coclust.corpus.text_columns import filled_sample, prose_words

NUMBER = re.compile(
    r"[-+−(]?[\d.,][\d.,\s']*(e[-+]?\d+)?\)?|[-+]?(nan?|#?n/a|null|inf(inity)?)", re.I
)

_SAMPLE_ROWS = 200
_MOST = 0.8
_PHRASE = 2.5  # words a cell; the names of rows and of classes have fewer
_LONG_NAME = 8  # words that a row's name may have, such as an occupation's
_MANY_COLUMNS = 5
_VOCABULARY = 20  # columns; with so many, one called "text" or "review" is just another word
_TOP_OF_SCALE = 10
_SPARSE = 1 / 3  # the least share of zeros among word counts; ratings have next to none
_NUMBERING = ("document", "docno", "no", "nr", "number", "index")  # words too, if values repeat
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")

Columns = dict[str, list[str]]


def sampled(table: pd.DataFrame) -> Columns:
    """Some filled cells of each column, however few it has."""
    rows = table.iloc[:: max(1, len(table) // _SAMPLE_ROWS)]
    columns = {}
    for name, column in rows.items():
        cells = [cell.strip() for cell in column.tolist() if cell.strip()]
        columns[str(name)] = cells if 2 * len(cells) > len(rows) else filled_sample(table[name])[0]
    return columns


def is_numeric(cells: list[str]) -> bool:
    """Mostly numbers. A stray word or two is a faulty count to report; more are answers."""
    words = [cell for cell in cells if not NUMBER.fullmatch(cell)]
    return len(words) <= 0.4 * len(cells) and len(set(words)) <= 2


def numbers_rows(name: str, cells: list[str], is_first: bool) -> bool:
    """Whether a column names or numbers the rows, rather than counting something."""
    if not (is_first or name.lower() in ("", "id") or ends_in_id(name)):
        return False
    if ends_in_id(name) or (is_first and name.lower() in (*ID_NAMES, "year")):
        return True
    numbers = pd.to_numeric(pd.Series(cells), errors="coerce").dropna()
    if len(numbers) <= 4:  # too few for their order to mean anything
        return is_first and not name and len(set(cells)) == len(cells)
    # Counts differ in size, where ids all have the same many digits.
    are_codes = len(set(map(len, cells))) == 1 and len(cells[0]) > 4 and cells[0].isdecimal()
    is_serial = numbers.is_monotonic_increasing or are_codes or name.lower() in _NUMBERING
    return numbers.is_unique and (is_serial or (is_first and not name))


def guess_kind(table: pd.DataFrame) -> str:
    columns = sampled(table)
    first = table.columns[0]
    worded = {name: cells for name, cells in columns.items() if not is_numeric(cells)}
    numeric = {name: cells for name, cells in columns.items() if cells and name not in worded}
    counts = {n: cells for n, cells in numeric.items() if not numbers_rows(n, cells, n == first)}
    are_triples = _are_triples(table, columns, worded)
    for name, cells in worded.items():
        words = sum(map(prose_words, cells)) / len(cells)
        is_named = has_text_name(name) and name.lower() != "document" and len(numeric) < _VOCABULARY
        if is_named or is_question(name):
            return "text"
        is_full = (table[name] == "").sum() <= 1  # a row of totals has no title
        names_rows = name == first and is_full and len(set(cells)) == len(cells)
        if words > _PHRASE:
            is_long_name = names_rows and words <= _LONG_NAME and len(numeric) >= _MANY_COLUMNS
            is_title = is_full and _count_words(table, counts)
            if not is_title and (not is_long_name or _are_ratings(counts)):
                return "text"
        elif words and not (names_rows or are_triples) and _are_answers(table, counts, is_full):
            return "text"
    if are_triples:
        return "triples"
    return "counts" if len(numeric) >= max(2, 2 * len(worded)) else "text"


def _are_answers(table: pd.DataFrame, counts: Columns, is_full: bool) -> bool:
    """A word or two a row is an answer if people skipped it or rated things beside it, or if
    the other columns are numbered questions. Otherwise it is a count table's class."""
    asks = sum(is_question(name) or bool(re.match(r"Q\d", name)) for name in counts)
    is_skipped = not is_full and _share_of_zeros(table, counts) < _SPARSE
    return _are_ratings(counts) or 2 * asks > len(counts) or is_skipped


def _are_ratings(counts: Columns) -> bool:
    """Most columns keep to a short scale, on which zero is rare. An age may stand among them."""

    def is_scale(cells: list[str]) -> bool:
        given = [int(cell) for cell in cells if cell.isdecimal() and len(cell) <= 2]
        rated = sum(1 <= value <= _TOP_OF_SCALE for value in given)
        return rated > (1 - _SPARSE) * len(cells)

    return 2 * sum(map(is_scale, counts.values())) > len(counts)


def _share_of_zeros(table: pd.DataFrame, counts: Columns) -> float:
    cells = table[list(counts)].iloc[:: max(1, len(table) // _SAMPLE_ROWS)].to_numpy(object).ravel()
    return sum(cell in ("", "0", "0.0") for cell in cells) / max(len(cells), 1)


def _count_words(table: pd.DataFrame, counts: Columns) -> bool:
    """Columns that are named by words and are often zero. Tick boxes are too, but never pass 1."""
    words = sum(bool(_WORD.fullmatch(name)) for name in counts)
    if len(counts) < _MANY_COLUMNS or words < _MOST * len(counts):
        return False
    passing_one = sum(not set(each) <= {"0", "1"} for each in counts.values())
    is_ticked = 2 * passing_one < len(counts) < _VOCABULARY
    return _share_of_zeros(table, counts) >= _SPARSE and not is_ticked and not _are_ratings(counts)


def _are_triples(table: pd.DataFrame, columns: Columns, worded: Columns) -> bool:
    if len(columns) != 3 or table.columns[2] in worded:
        return False
    repeats = all(table[name].duplicated().any() for name in table.columns[:2])
    rows, columns_named, counts = columns.values()
    # Three columns of numbers are triples only if they number distinct cells that are not zero.
    numbers_cells = (
        all(cell.isdecimal() for cell in columns_named)
        and (table.columns[0] in worded or all(cell.isdecimal() for cell in rows))
        and "0" not in counts
        and not table.duplicated(list(table.columns[:2])).any()
    )
    return repeats and (numbers_cells or table.columns[1] in worded)
