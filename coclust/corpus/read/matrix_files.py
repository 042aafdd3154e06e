"""Matrix Market, SciPy's .npz, and the .mat files of MATLAB and of CLUTO."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse, load_npz

from coclust.corpus.model import ReadOptions, Source
from coclust.corpus.read.cells import cell_text
from coclust.corpus.read.count_tables import checked_counts
from coclust.corpus.read.header import table_source, unique_names
from coclust.corpus.read.unpacking import File, check_shape, check_width
from coclust.errors import InputError
from coclust.messages import counted, listed

# CLUTO keeps a matrix's names and classes in files beside it, one to a line.
COMPANIONS = (".clabel", ".rlabel", ".rclass")
_MATLAB_LABELS = ("labels", "label", "gnd", "y", "classes", "truelabel", "truelabels")


def read_matrix(file: File, options: ReadOptions, companions: Sequence[File] = ()) -> Source:
    # Version 4 has no heading. It starts with binary numbers, where CLUTO's files have digits.
    if file.data.startswith(b"MATLAB") or (file.suffix == ".mat" and b"\0" in file.data[:20]):
        return _read_matlab(file, options)
    if file.suffix == ".npz":
        matrix = load_npz(io.BytesIO(file.data))
    elif file.suffix == ".mtx":
        matrix = _read_matrix_market(file)
    else:
        matrix = _read_cluto(file)
    lists = {}
    for each in companions:
        lines = [line.strip() for line in each.text(options.encoding).rstrip().splitlines()]
        side, size = ("columns", 1) if each.suffix == ".clabel" else ("rows", 0)
        if len(lines) != matrix.shape[size]:
            raise InputError(
                f"{each.name} has {len(lines):,} lines, but {file.name} has "
                f"{matrix.shape[size]:,} {side}."
            )
        lists[each.suffix] = lines
    named = {"row": lists.get(".rlabel"), "label": lists.get(".rclass")}
    columns = {name: cells for name, cells in named.items() if cells}
    return _source(file, matrix, columns, lists.get(".clabel"), options)


def _check(file: File, rows: int, columns: int, cells: int) -> None:
    check_shape(file.name, rows, cells)
    check_width(file.name, columns)


def _source(
    file: File,
    matrix: Any,
    columns: Mapping[str, Sequence[str]],
    words: Sequence[str] | None,
    options: ReadOptions,
) -> Source:
    rows, width = matrix.shape
    _check(file, rows, width, 0)
    if np.iscomplexobj(matrix):
        raise InputError(f"{file.name} holds complex numbers, which are not counts.")
    if hasattr(matrix, "check_format"):
        matrix.check_format(full_check=True)
    columns = {"row": [str(row) for row in range(1, rows + 1)], **columns}
    words = unique_names(words or [""] * width)
    counts = checked_counts(file.name, csr_array(matrix), columns["row"], words)
    source = table_source(file.name, list(columns.items()), options)
    return replace(source, counts=counts, words=tuple(words))


def _read_matrix_market(file: File) -> Any:
    from scipy.io import mminfo, mmread

    _check(file, *mminfo(io.BytesIO(file.data))[:3])
    return mmread(io.BytesIO(file.data.rstrip() + b"\n"), spmatrix=False)


def _read_cluto(file: File) -> Any:
    """A line of sizes, then a line for each row: all its values, or (column, value) pairs."""
    first, *lines = file.text().lstrip().splitlines()
    sizes = first.split()
    if len(sizes) not in (2, 3) or not all(size.isdecimal() for size in sizes):
        raise InputError(f"{file.name} is neither a MATLAB file nor a CLUTO matrix.")
    rows, width = map(int, sizes[:2])
    stated = int(sizes[2]) if len(sizes) == 3 else rows * width
    _check(file, rows, width, stated)
    numbers = [np.array(line.split(), float) for line in lines[:rows]]
    numbers += [np.empty(0)] * (rows - len(numbers))
    values = np.concatenate(numbers)
    found = len(values) / 2 if len(sizes) == 3 else len(values)
    if found != stated:
        raise InputError(
            f"{file.name} looks cut off or damaged: it promises {stated:,} counts in {rows:,} "
            f"rows, and has {found:,.0f}."
        )
    if len(sizes) == 2:
        return np.array(numbers)
    row_ids = np.repeat(np.arange(rows), [len(row) // 2 for row in numbers])
    return csr_array((values[1::2], (row_ids, values[::2].astype(int) - 1)), shape=(rows, width))


def _read_matlab(file: File, options: ReadOptions) -> Source:
    if file.data.startswith(b"MATLAB 7.3"):
        raise InputError(f"{file.name} is in MATLAB's 7.3 format. Save it again with -v7.")
    variables, objects = _matlab_variables(file)
    matrices = tuple(
        name
        for name, value in variables.items()
        if value.ndim == 2 and min(value.shape) > 1 and value.dtype.kind in "biuf"
    )
    if not matrices:
        raise InputError(" ".join([f"{file.name} holds no matrix of numbers.", *objects]))
    name = options.sheet or max(matrices, key=lambda each: np.prod(variables[each].shape))
    if name not in matrices:
        raise InputError(f"{file.name} has no matrix called “{name}”. It has: {listed(matrices)}.")
    rows, width = variables[name].shape

    columns: dict[str, Sequence[str]] = {}
    words = None
    for title, value in variables.items():
        if issparse(value) or value.size != max(value.shape) or value.size not in (rows, width):
            continue
        cells = [cell_text(each.item()).strip() if each.size == 1 else "" for each in value.flat]
        if value.size == width and value.dtype.kind in "OU" and words is None:
            words = cells
        elif value.size == rows:
            is_label = title.lower() in _MATLAB_LABELS and "label" not in columns
            columns["label" if is_label else title] = cells
    source = _source(file, variables[name], columns, words, options)
    notes = (f"Read the matrix “{name}”, with its rows as documents.", *objects)
    return replace(source, sheets=matrices, notes=notes, used=ReadOptions(sheet=name))


def _matlab_variables(file: File) -> tuple[dict[str, Any], tuple[str, ...]]:
    """The variables that SciPy can read, each checked for size first, and a note on the others."""
    from scipy.io.matlab import loadmat, varmats_from_mat, whosmat

    whole = io.BytesIO(file.data)
    parts = [part for _, part in varmats_from_mat(whole)] if file.data[:6] == b"MATLAB" else [whole]
    variables: dict[str, Any] = {}
    objects = 0
    for part in parts:
        try:
            listing = whosmat(part)
        except TypeError:  # an object has no shape
            objects += 1
            continue
        for _, shape, kind in listing:
            check_shape(file.name, 0, max(shape) if kind == "sparse" else int(np.prod(shape)))
        variables |= loadmat(part, spmatrix=False)
    note = (
        f"Skipped {counted(objects, 'variable')} that only MATLAB can read, such as a string array "
        "or a table. Save names with cellstr() to keep them."
    )
    readable = {name: value for name, value in variables.items() if not name.startswith("__")}
    return readable, (note,) if objects else ()
