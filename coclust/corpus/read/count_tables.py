"""Reads the numbers of a table of counts, wide or as triples."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.sparse import coo_array, csr_array

from coclust.corpus.column_names import LABEL_NAMES, ends_in_id, is_id_name
from coclust.corpus.model import Source
from coclust.corpus.read.header import unique_names
from coclust.corpus.read.table_kinds import (
    NUMBER,
    Columns,
    guess_kind,
    is_numeric,
    numbers_rows,
    sampled,
)
from coclust.corpus.read.unpacking import check_width
from coclust.errors import InputError
from coclust.messages import counted, shortened

_GROUPED_BY_COMMAS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_CODE = re.compile(r"(?=.*\d)(?=.*[A-Za-z])\S+")  # such as d17; a date has no letter
_TOTALS = ("total", "totals", "grand total", "sum", "all")


def with_counts(source: Source) -> Source:
    """The source as a count table, if it is one or its options say so."""
    if source.text_columns:
        return source
    kind = source.options.kind or guess_kind(source.table)
    source = replace(source, used=replace(source.used, kind=kind))
    if kind == "text":
        return source
    counted_source = _from_wide(source) if kind == "counts" else _from_triples(source)
    described = counted_source.table
    formats = {name: each for name, each in source.number_formats.items() if name in described}
    # Every cell of a count table counts, hidden or not, and it has its own rule for totals.
    return replace(
        counted_source,
        number_formats=formats,
        lines=None,
        column_types=tuple(each for each in source.column_types if each.column in described),
        weight_column="",
        row_reasons=(),
        hidden_columns=(),
        file_starts=(),
    )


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


def _from_wide(source: Source) -> Source:
    table, sample = source.table, sampled(source.table)
    typed = dict(zip(sample, source.header, strict=True))
    numbering = [
        name
        for place, name in enumerate(sample)
        if numbers_rows(typed[name].strip(), sample[name], is_first=place == 0)
    ]
    others = [name for name in sample if name not in numbering and not is_numeric(sample[name])]
    # Classes may be numbers too. Only at the table's edge, since "label" is also a word.
    others += [name for name in list(sample)[:2] + list(sample)[-1:] if name.lower() == "label"]
    described = list(dict.fromkeys(numbering + _text_ids(sample, others) + others))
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
    if _ends_in_total(words[-1], values.T):
        notes += (f"Set aside the column of totals, “{words.pop()}”.",)
        values = values[:, :-1]
    last = next((cell for cell in rows.iloc[-1] if cell.strip()), "")  # a total may have no id
    if _ends_in_total(last, values):
        notes += (f"Set aside the row of totals, “{last}”.",)
        values, rows = values[:-1], rows.iloc[:-1]
    counts = checked_counts(source.name, csr_array(values), names, words)
    return replace(
        source, table=rows, header=tuple(header), counts=counts, words=tuple(words), notes=notes
    )


def _text_ids(sample: Columns, names: list[str]) -> list[str]:
    """The column that names the rows better than the first does, if any. Its cells all differ,
    and it is called an id, or it holds codes or file names where the first holds titles."""
    distinct = [name for name in names if len(set(sample[name])) == len(sample[name])]
    called = [name for name in distinct if name.lower() == "id" or ends_in_id(name)]
    if called or not names:
        return called[:1]
    titles = sample[names[0]]
    are_titles = names[0].lower() == "title" or 2 * sum(" " in each for each in titles) > len(
        titles
    )
    coded = [
        name for name in distinct if is_id_name(name) or all(map(_CODE.fullmatch, sample[name]))
    ]
    return coded[:1] if are_titles else []


def _ends_in_total(last_name: str, lines: np.ndarray) -> bool:
    return last_name.strip().lower() in _TOTALS and np.allclose(lines[:-1].sum(0), lines[-1])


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

    with_comma = [cell for cell in typed if "," in cell and NUMBER.fullmatch(cell)]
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
