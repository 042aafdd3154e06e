"""Tables whose cells have types: Parquet, SPSS and Stata."""

import datetime
import io
import struct
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from coclust.corpus.model import CATEGORY, DATE, NUMBER, ORDERED, ColumnType, ReadOptions, Source
from coclust.corpus.read.cells import GENERAL, cell_text
from coclust.corpus.read.header import table_source
from coclust.corpus.read.unpacking import File, check_shape, check_unpacked_size
from coclust.progress import OnStep, Step

_MEASURES = {"scale": NUMBER, "ordinal": ORDERED, "nominal": CATEGORY}
_SPSS_HEADER_BYTES = 176


def read_parquet(file: File, options: ReadOptions, on_step: OnStep) -> Source:
    from pyarrow.parquet import ParquetFile

    parquet = ParquetFile(io.BytesIO(file.data))
    shape = parquet.metadata
    check_shape(file.name, shape.num_rows, shape.num_rows * shape.num_columns)
    groups = (shape.row_group(number) for number in range(shape.num_row_groups))
    check_unpacked_size(file.name, sum(group.total_byte_size for group in groups))
    columns: list[tuple[str, list[str]]] = [(name, []) for name in parquet.schema_arrow.names]
    size, orders = 0, {}
    for batch in parquet.iter_batches(batch_size=256):
        on_step(Step("Reading", len(columns[0][1]) / shape.num_rows))
        size += batch.nbytes  # a value stored once may be repeated in every row
        check_unpacked_size(file.name, size)
        for place, values in enumerate(batch.columns):
            columns[place][1].extend(map(cell_text, values.to_pylist()))
            if getattr(values.type, "ordered", False):
                orders[place] = values.dictionary
    source = table_source(file.name, columns, options)
    return with_orders(source, {place: each.to_pylist() for place, each in orders.items()})


def with_orders(source: Source, orders: Mapping[int, Iterable[Any]]) -> Source:
    """The source with the ordered categories of the columns at some places."""
    types = (
        ColumnType(source.table.columns[place], ORDERED, tuple(map(cell_text, values)))
        for place, values in orders.items()
    )
    return replace(source, column_types=tuple(types))


def read_labelled(file: File, options: ReadOptions, on_step: OnStep) -> Source:
    """SPSS and Stata store a code for each answer, and the answers' wording beside the data."""
    import pyreadstat

    read = pyreadstat.read_dta if file.suffix == ".dta" else pyreadstat.read_sav
    _, about = read(io.BytesIO(file.data), metadataonly=True, output_format="dict")
    rows = about.number_rows or 0
    check_shape(file.name, rows, rows * len(about.column_names))
    # SPSS's "missing" codes have labels too, such as "Refused".
    data, about = read(
        io.BytesIO(file.data),
        encoding=options.encoding or None,
        user_missing=True,
        output_format="dict",
    )
    columns, types, formats = [], [], {}
    for name, values in data.items():
        cells, declared = _labelled(name, values, about)
        columns.append((name, cells))
        types.append(declared)
        if not declared.order and about.readstat_variable_types[name] != "string":
            formats[name] = GENERAL
    numeric = [name for name in data if about.readstat_variable_types[name] != "string"]
    weight = _weight_place(file.data)
    return replace(
        table_source(file.name, columns, options),
        codes={label: name for name, label in about.column_names_to_labels.items() if label},
        number_formats=formats,
        column_types=tuple(each for each in types if each != ColumnType(each.column)),
        weight_column="" if weight is None else numeric[weight],
    )


def _labelled(name: str, values: Sequence[Any], about: Any) -> tuple[list[str], ColumnType]:
    """A column's cells, with a label in place of each code that has one, and what it declares."""
    labels = about.variable_value_labels.get(name, {})
    labels = {code: label.strip() for code, label in labels.items() if label.strip()}
    uses = Counter(labels.values())
    extended = about.missing_user_values.get(name, ())  # Stata's .a to .z, as bare letters
    written = {code: f".{code}" for code in extended} | {
        code: cell_text(label if uses[label] == 1 else f"{label} ({cell_text(code)})")
        for code, label in labels.items()
    }
    present = {value for value in values if cell_text(value)}
    ranges = about.missing_ranges.get(name, ())
    missing = {
        written.get(code) or cell_text(code)
        for code in {*present, *labels}
        if (isinstance(code, str) and about.readstat_variable_types[name] != "string")
        or any(
            type(each["lo"]) is type(code) and each["lo"] <= code <= each["hi"] for each in ranges
        )
    }
    codes = sorted(code for code in labels if not isinstance(code, str))
    is_dated = any(isinstance(value, datetime.date) for value in present)
    declared = ColumnType(
        name,
        DATE if is_dated else _MEASURES.get(about.variable_measure.get(name), ""),
        order=tuple(written[code] for code in codes),
        numbers=tuple((written[code], float(code)) for code in codes),
        missing=tuple(sorted(missing)),
    )
    return [written.get(value) or cell_text(value) for value in values], declared


def _weight_place(data: bytes) -> int | None:
    """Which of an SPSS file's numeric variables it is weighted by. pyreadstat does not tell.

    The header gives the number of the variable's record. A long string takes several records.
    """
    if not data.startswith(b"$FL"):
        return None
    byte_order = "<" if data[64] else ">"  # the layout code there is 2 or 3
    at, numeric = _SPSS_HEADER_BYTES, 0
    for _ in range(struct.unpack_from(f"{byte_order}i", data, 76)[0]):
        _, width, has_label, missing_values = struct.unpack_from(f"{byte_order}4i", data, at)
        at += 32
        if has_label:
            at += 4 + (struct.unpack_from(f"{byte_order}i", data, at)[0] + 3) // 4 * 4
        at += 8 * abs(missing_values)
        numeric += width == 0
    return numeric - 1 if numeric else None
