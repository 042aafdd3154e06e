"""Recognises a table of counts, wide or as triples, and reads its numbers."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.sparse import coo_array, csr_array

from coclust.corpus.layout import ID_NAMES, LABEL_NAMES, has_text_name, prose_words
from coclust.corpus.model import Source
from coclust.corpus.read.header import unique_names
from coclust.corpus.read.unpacking import check_width
from coclust.errors import InputError
from coclust.messages import counted, shortened

_SAMPLE_ROWS = 200
_NUMBER = re.compile(
    r"[-+−(]?[\d.,][\d.,\s']*(e[-+]?\d+)?\)?|[-+]?(nan?|#?n/a|null|inf(inity)?)", re.I
)
_GROUPED_BY_COMMAS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_TOTALS = ("total", "totals", "grand total", "sum", "all")


def with_counts(source: Source) -> Source:
    """The source as a count table, if it is one or its options say so."""
    sample = source.table.iloc[:: max(1, len(source.table) // _SAMPLE_ROWS)]
    cells = {
        str(name): [cell.strip() for cell in column.tolist()] for name, column in sample.items()
    }
    kind = source.options.kind or _guess_kind(cells, source.table)
    source = replace(source, options=replace(source.options, kind=kind))
    if kind == "counts":
        return _from_wide(source, cells)
    return _from_triples(source) if kind == "triples" else source


def checked_counts(
    name: str, counts: csr_array, rows: Sequence[str], words: Sequence[str]
) -> csr_array:
    """The counts in canonical form, or an error that names the first impossible cell."""
    counts = csr_array(counts, dtype=np.float64)
    counts.sum_duplicates()
    counts.eliminate_zeros()
    cells = counts.tocoo()
    for bad in np.flatnonzero(~np.isfinite(cells.data) | (cells.data < 0))[:1]:
        raise _bad_cell(name, f"{cells.data[bad]:g}", rows[cells.row[bad]], words[cells.col[bad]])
    return counts


def _bad_cell(name: str, cell: str, row: str, column: str) -> InputError:
    return InputError(
        f"In {name}, row “{shortened(row)}”, column “{shortened(column)}” holds "
        f"“{shortened(cell)}”. A count must be a finite number, zero or more."
    )


def _is_numeric(cells: list[str]) -> bool:
    """Mostly numbers: a stray word is a faulty count to report, not a sign of text."""
    filled = [cell for cell in cells if cell]
    return sum(bool(_NUMBER.fullmatch(cell)) for cell in filled) >= 0.6 * len(filled)


def _guess_kind(columns: dict[str, list[str]], table: pd.DataFrame) -> str:
    worded = [name for name, cells in columns.items() if not _is_numeric(cells)]
    numeric = sum(any(cells) for name, cells in columns.items() if name not in worded)
    for name in worded:
        filled = [cell for cell in columns[name] if cell]
        words = sum(map(prose_words, filled)) / len(filled)
        # Beside many counts, the first column may hold long names; anywhere else, it is text.
        most = 8 if name == table.columns[0] and numeric >= 5 else 2.5
        if words > most or (has_text_name(name) and name.lower() != "document" and numeric < 20):
            return "text"
    if len(columns) == 3 and table.columns[2] not in worded:
        repeats = all(table[name].duplicated().any() for name in table.columns[:2])
        rows, columns_named, counts = columns.values()
        # Three columns of numbers are triples only if they number distinct cells that are not zero.
        numbers_cells = (
            all(cell.isdecimal() for cell in columns_named)
            and (table.columns[0] in worded or all(cell.isdecimal() for cell in rows))
            and "0" not in counts
            and not table.duplicated(list(table.columns[:2])).any()
        )
        if repeats and (numbers_cells or table.columns[1] in worded):
            return "triples"
    return "counts" if numeric >= max(2, 2 * len(worded)) else "text"


def _from_wide(source: Source, sample: dict[str, list[str]]) -> Source:
    table = source.table
    typed = dict(zip(sample, source.header, strict=True))
    numbering = [
        name
        for place, name in enumerate(sample)
        if _numbers_rows(typed[name].strip().lower(), sample[name], is_first=place == 0)
    ]
    others = [name for name in sample if name not in numbering and not _is_numeric(sample[name])]
    # Classes may be numbers too. Only at the table's edge, since "label" is also a word.
    others += [name for name in list(sample)[:2] + list(sample)[-1:] if name.lower() == "label"]
    described = list(dict.fromkeys(numbering + others))
    words = [name for name in sample if name not in described]
    if not words:
        raise InputError(f"{source.name} has no column of numbers, so it is not a count table.")
    header = [typed[name] for name in described]
    rows = table[described]
    if not described or described[0].lower() in LABEL_NAMES:
        title = unique_names([*described, "row"])[-1]
        rows.insert(0, title, pd.Series(range(1, len(rows) + 1)).astype("str"))
        header.insert(0, title)
    names = rows.iloc[:, 0].tolist()

    cells = table[words].to_numpy(object)
    values = _numbers(source.name, cells, lambda row, column: (names[row], words[column]))
    notes = source.notes
    if blank := int((cells == "").sum()):
        notes += (f"Read {counted(blank, 'blank cell')} as zero.",)
    if _ends_in_total(words, values.T):
        notes += (f"Set aside the column of totals, “{words.pop()}”.",)
        values = values[:, :-1]
    if _ends_in_total(names, values):
        notes += (f"Set aside the row of totals, “{names[-1]}”.",)
        values, rows = values[:-1], rows.iloc[:-1]
    counts = checked_counts(source.name, csr_array(values), names, words)
    return replace(
        source, table=rows, header=tuple(header), counts=counts, words=tuple(words), notes=notes
    )


def _numbers_rows(name: str, cells: list[str], is_first: bool) -> bool:
    """Whether a column names or numbers the rows, rather than counting something."""
    if not (is_first or name in ("", "id")):
        return False
    if is_first and (name in ID_NAMES or name == "year"):
        return True
    numbers = pd.to_numeric(pd.Series(cells), errors="coerce").dropna()
    if len(numbers) <= 4:
        return is_first and not name and len(set(cells)) == len(cells)
    return numbers.is_unique and (numbers.is_monotonic_increasing or (is_first and not name))


def _ends_in_total(names: Sequence[str], lines: np.ndarray) -> bool:
    return names[-1].strip().lower() in _TOTALS and np.allclose(lines[:-1].sum(0), lines[-1])


def _from_triples(source: Source) -> Source:
    if source.table.shape[1] != 3:
        raise InputError(
            f"Triples need three columns (row, column, count), and {source.name} has "
            f"{source.table.shape[1]}."
        )
    rows, columns, cells = (column.str.strip() for _, column in source.table.items())
    values = _numbers(
        source.name, cells.to_numpy(object)[:, None], lambda at, _: (rows[at], columns[at])
    )
    row_ids, names = pd.factorize(rows)
    column_ids, words = pd.factorize(columns)
    check_width(source.name, len(words))
    counts = csr_array(coo_array((values[:, 0], (row_ids, column_ids))))
    return replace(
        source,
        table=pd.DataFrame({rows.name: names}, dtype="str"),
        header=source.header[:1],
        counts=checked_counts(source.name, counts, names, words),
        words=tuple(words),
    )


def _numbers(
    name: str, cells: np.ndarray, place: Callable[[int, int], tuple[str, str]]
) -> np.ndarray:
    """A grid of typed numbers as floats. The whole grid decides what a comma means."""
    codes, distinct = pd.factorize(cells.ravel())
    typed = [re.sub(r"[\s']", "", cell) or "0" for cell in distinct]

    def where(code: int) -> tuple[str, str]:
        return place(*divmod(int(np.argmax(codes == code)), cells.shape[1]))

    with_comma = [cell for cell in typed if "," in cell and _NUMBER.fullmatch(cell)]
    if not all(map(_GROUPED_BY_COMMAS.fullmatch, with_comma)):
        typed = [re.sub(r"\.(?=\d{3}(?!\d))", "", cell).replace(",", ".") for cell in typed]
    elif any("." in cell or cell.count(",") > 1 for cell in typed):
        typed = [cell.replace(",", "") for cell in typed]
    elif with_comma:
        row, column = where(typed.index(with_comma[0]))
        raise InputError(
            f"In {name}, row “{row}”, column “{column}” holds “{with_comma[0]}”, and the comma "
            "could mark decimals or thousands. Save the numbers without thousands separators, "
            "or with decimal points."
        )
    values = pd.to_numeric(pd.Series(typed), errors="coerce").to_numpy(float)
    for bad in np.flatnonzero(~np.isfinite(values) | (values < 0))[:1]:
        raise _bad_cell(name, distinct[bad], *where(bad))
    return values[codes].reshape(cells.shape)
