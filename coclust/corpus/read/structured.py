"""Tables whose cells have types: Parquet, SPSS and Stata."""

import io
from dataclasses import replace

from coclust.corpus.model import ReadOptions, Source
from coclust.corpus.read.cells import GENERAL, cell_text
from coclust.corpus.read.header import table_source
from coclust.corpus.read.unpacking import File, check_shape, check_unpacked_size
from coclust.progress import OnStep, Step


def read_parquet(file: File, options: ReadOptions, on_step: OnStep) -> Source:
    from pyarrow.parquet import ParquetFile

    parquet = ParquetFile(io.BytesIO(file.data))
    shape = parquet.metadata
    check_shape(file.name, shape.num_rows, shape.num_rows * shape.num_columns)
    groups = (shape.row_group(number) for number in range(shape.num_row_groups))
    check_unpacked_size(file.name, sum(group.total_byte_size for group in groups))
    columns: list[tuple[str, list[str]]] = [(name, []) for name in parquet.schema_arrow.names]
    size = 0
    for batch in parquet.iter_batches(batch_size=256):
        on_step(Step("Reading", len(columns[0][1]) / shape.num_rows))
        size += batch.nbytes  # a value stored once may be repeated in every row
        check_unpacked_size(file.name, size)
        for (_, cells), values in zip(columns, batch.columns, strict=True):
            cells.extend(map(cell_text, values.to_pylist()))
    return table_source(file.name, columns, options)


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
    columns, formats = [], {}
    for name, values in data.items():
        labels = about.variable_value_labels.get(name, {})
        columns.append((name, [cell_text(labels.get(value, value)) for value in values]))
        if not labels and about.readstat_variable_types[name] != "string":
            formats[name] = GENERAL
    wording = {label: name for name, label in about.column_names_to_labels.items() if label}
    source = table_source(file.name, columns, options)
    return replace(source, codes=wording, number_formats=formats)
