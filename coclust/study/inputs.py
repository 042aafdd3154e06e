"""What a user gives, as waves; and waves with a layout, as a corpus."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from coclust.corpus.build import make_corpus
from coclust.corpus.layout import guess_layout
from coclust.corpus.model import (
    GUESS_ALL,
    Corpus,
    Layout,
    OnProgress,
    ReadOptions,
    RowFilter,
    Source,
    ignore_progress,
)
from coclust.corpus.read import path_files, read_files
from coclust.corpus.read.header import table_source, unique_names
from coclust.corpus.read.unpacking import check_shape
from coclust.corpus.samples import load_sample
from coclust.errors import InputError
from coclust.messages import listed
from coclust.store.parts import Ref
from coclust.store.records import Files, Inputs, Wave

Uploads = Sequence[tuple[str, bytes]]
Data: TypeAlias = str | PathLike | pd.DataFrame | Iterable[str] | Uploads | Source

READ_OPTIONS = tuple(each.name for each in fields(ReadOptions))
# The short names that Study takes for a Layout's fields.
ROLES = {
    "text": "text_columns",
    "label": "label_column",
    "id": "id_column",
    "metadata": "metadata_columns",
}
LAYOUT_OPTIONS = (*ROLES, *(each.name for each in fields(Layout)))


def read_wave(
    data: Data, options: ReadOptions = GUESS_ALL, on_progress: OnProgress = ignore_progress
) -> Wave:
    files = None
    if isinstance(data, Source):
        source = data
    elif isinstance(data, str) and data.startswith("sample:"):
        source = load_sample(data.removeprefix("sample:")).source
    elif isinstance(data, str | PathLike):
        found = path_files(Path(data))
        source = read_files(found, options, on_progress, name=Path(data).resolve().name)
        files = Files(*zip(*found, strict=True))
    elif isinstance(data, pd.DataFrame):
        source = _frame_source("Table", data)
    elif isinstance(data, Iterable) and not isinstance(data, bytes | dict):
        items: list[Any] = list(data)
        if items and all(isinstance(each, tuple) for each in items):
            source = read_files(items, options, on_progress)
            files = Files(*zip(*items, strict=True))
        else:
            source = _frame_source("Texts", pd.DataFrame({"text": pd.Series(items, dtype=object)}))
    else:
        raise InputError(f"Give a path, a DataFrame or a list of texts, not {type(data).__name__}.")
    return Wave(source.name, Ref.to(source), Ref.to(files) if files else None, options)


def read_again(wave: Wave, options: ReadOptions, on_progress: OnProgress) -> Wave:
    if wave.files is None:
        raise InputError(
            f"The study does not hold the file behind {wave.name}. Replace it with that file first."
        )
    files = wave.files.get()
    source = read_files(list(zip(files.names, files.contents, strict=True)), options, on_progress)
    return replace(
        wave, source=Ref.to(replace(source, name=wave.source.get().name)), options=options
    )


def digest_of(wave: Wave) -> str:
    """The same for the same files under the same names; "" without files."""
    if wave.files is None:
        return ""
    files = wave.files.get()
    parts = [
        (name, hashlib.sha256(data).hexdigest())
        for name, data in zip(files.names, files.contents, strict=True)
    ]
    return hashlib.sha256(repr(sorted(parts)).encode()).hexdigest()


def _frame_source(name: str, frame: pd.DataFrame) -> Source:
    frame = frame.reset_index(drop=not any(frame.index.names), allow_duplicates=True)
    check_shape(name, len(frame), frame.size)
    columns = [
        (str(title), cells.convert_dtypes().astype("str").fillna("").tolist())
        for title, cells in frame.items()
    ]
    return table_source(name, columns, GUESS_ALL)


def changed_layout(layout: Layout, **given: Any) -> Layout:
    """A text column gives up any other role that it was only guessed to have."""
    changes = {ROLES.get(name, name): value for name, value in given.items()}
    for name, value in changes.items():
        if name.endswith("_columns"):
            changes[name] = (value,) if isinstance(value, str) else tuple(value or ())
        elif name.endswith("_column"):
            changes[name] = value or ""
        elif isinstance(value, dict):
            [(column, values)] = value.items()
            changes[name] = RowFilter(
                column, (values,) if isinstance(values, str) else tuple(map(str, values))
            )
    texts = changes.get("text_columns", ())
    freed: dict[str, Any] = {
        name: "" for name in ("label_column", "id_column") if getattr(layout, name) in texts
    }
    freed["metadata_columns"] = tuple(each for each in layout.metadata_columns if each not in texts)
    return replace(layout, **freed | changes)


def carried_layout(layout: Layout, source: Source) -> Layout:
    """The choices whose columns `source` still has. The text is guessed again if it is gone."""
    columns, guessed = set(source.table.columns), guess_layout(source)
    if layout.keep and layout.keep.column not in columns:
        raise InputError(
            f"{source.name} has no column “{layout.keep.column}”, which chooses the rows to use. "
            "Remove the row filter first."
        )
    has_text = source.counts is None and layout.text_columns and columns >= set(layout.text_columns)
    return replace(
        layout,
        text_columns=layout.text_columns if has_text else guessed.text_columns,
        label_column=layout.label_column
        if layout.label_column in {"", *columns}
        else guessed.label_column,
        id_column=layout.id_column if layout.id_column in {"", *columns} else guessed.id_column,
        metadata_columns=tuple(each for each in layout.metadata_columns if each in columns),
        additional=layout.additional
        if layout.additional and layout.additional.column in columns
        else None,
    )


def inputs_of(corpus: Corpus, waves: tuple[Wave, ...] = (), wave_column: str = "") -> Inputs:
    waves = waves or (Wave(corpus.source.name, Ref.to(corpus.source)),)
    return Inputs(waves, Ref.to(corpus), corpus.fingerprint, wave_column)


def remade(inputs: Inputs, layout: Layout, additional: Source | None) -> Inputs:
    """The same rows under other choices."""
    old = inputs.corpus.get()
    corpus = replace(
        make_corpus(old.source, layout, additional), title=old.title, credit=old.credit
    )
    return replace(inputs, corpus=Ref.to(corpus), fingerprint=corpus.fingerprint)


def with_waves(inputs: Inputs, waves: tuple[Wave, ...]) -> Inputs:
    """Other rows under the same choices, as far as the columns allow."""
    old, source, column = inputs.corpus.get(), waves[0].source.get(), ""
    layout = carried_layout(old.layout, source) if len(waves) == 1 else old.layout
    if len(waves) > 1:
        source, column = _stacked(waves, old.layout)
        layout = carried_layout(old.layout, source)
        layout = replace(
            layout, metadata_columns=tuple(dict.fromkeys([*layout.metadata_columns, column]))
        )
    corpus = make_corpus(source, layout, old.additional_source)
    if waves[0].source.is_same(inputs.waves[0].source):
        corpus = replace(corpus, title=old.title, credit=old.credit)
    return inputs_of(corpus, waves, column)


def _stacked(waves: Sequence[Wave], layout: Layout) -> tuple[Source, str]:
    """The waves one below the other, and the added column that says which each row came in."""
    first = waves[0].source.get()
    if any(wave.source.get().counts is not None for wave in waves):
        raise InputError("Waves are for texts. A count table cannot take or be one.")
    tables = [first.table, *(_aligned(wave, layout) for wave in waves[1:])]
    table = pd.concat(tables, ignore_index=True).fillna("").astype("str")
    check_shape(first.name, len(table), table.size)
    column = unique_names([*table.columns, "wave"])[-1]
    table[column] = [
        wave.name for wave, each in zip(waves, tables, strict=True) for _ in range(len(each))
    ]
    header = (*first.header, *table.columns[len(first.header) :])
    name = f"{len(waves)} files"
    return Source(
        name, table, header, notes=tuple(note for wave in waves for note in wave.source.get().notes)
    ), column


def _aligned(wave: Wave, layout: Layout) -> pd.DataFrame:
    """A later wave's table, with its text under the study's own text columns."""
    table, ours = wave.source.get().table, layout.text_columns
    theirs = wave.text_columns or ours
    if missing := [each for each in theirs if each not in table.columns]:
        raise InputError(
            f"{wave.name} has no column “{missing[0]}”. Say which holds its text: "
            f"{listed(list(table.columns), 50)}."
        )
    if layout.keep and layout.keep.column not in table.columns:
        raise InputError(
            f"{wave.name} has no column “{layout.keep.column}”, which chooses the rows to use."
        )
    if theirs == ours:
        return table
    cells = zip(*(table[each] for each in theirs), strict=True)
    texts = dict.fromkeys(ours, "") | {ours[0]: ["\n\n".join(filter(None, row)) for row in cells]}
    return table.drop(columns=list(theirs)).assign(**texts)
