"""What a user gives, as a wave, and a new study's corpus."""

import hashlib
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, fields, replace
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from coclust.corpus import build
from coclust.corpus.ambiguities import open_questions
from coclust.corpus.layout import chosen_layout
from coclust.corpus.model import (
    GUESS_ALL,
    SEPARATORS,
    Corpus,
    Layout,
    ReadOptions,
    RowFilter,
    Source,
)
from coclust.corpus.read import path_files, read_files
from coclust.corpus.read.frames import read_frame
from coclust.corpus.read.unpacking import File
from coclust.corpus.samples import load_sample, sample_key_of
from coclust.errors import InputError
from coclust.progress import OnStep, ignore_step
from coclust.store.codebook_layouts import codebook_entries
from coclust.store.refi_qda import qdc_entries
from coclust.workspace.parts import Ref
from coclust.workspace.records import Files, Wave

Uploads = Sequence[tuple[str, bytes]]
Given: TypeAlias = str | PathLike | pd.DataFrame | Iterable[str] | Uploads | Source

READ_OPTIONS = tuple(each.name for each in fields(ReadOptions))
# The short names that Study takes for a Layout's fields.
ROLES = {
    "text": "text_columns",
    "label": "label_column",
    "id": "id_column",
    "metadata": "metadata_columns",
    "weight": "weight_column",
}
LAYOUT_OPTIONS = (*ROLES, *(each.name for each in fields(Layout)))


def changed_options(options: ReadOptions, **given: Any) -> ReadOptions:
    """Takes them as Python spells them too: `header=4` or `False`, and `separator=";"`."""
    if isinstance(given.get("header"), bool):
        given["header"] = "yes" if given["header"] else "no"
    for name, sign in SEPARATORS.items():
        if sign and given.get("separator") == sign:
            given["separator"] = name
    return replace(options, **{k: "" if v is None else str(v) for k, v in given.items()})


def changed_layout(source: Source, layout: Layout | None, **given: Any) -> Layout:
    """`layout`, or else the guess, with roles chosen by the names that Study takes."""
    changes = {ROLES.get(name, name): value for name, value in given.items()}
    for name, value in changes.items():
        if isinstance(value, Mapping) and name != "column_types":
            if len(value) != 1:
                raise InputError(f"Choose rows by one column, as in {name}={{'consent': ['yes']}}.")
            [(column, values)] = value.items()
            is_one = isinstance(values, str) or not isinstance(values, Iterable)
            changes[name] = RowFilter(str(column), (values,) if is_one else tuple(values))
    return chosen_layout(source, layout, **changes)


def read_wave(data: Given, options: ReadOptions = GUESS_ALL, on_step: OnStep = ignore_step) -> Wave:
    if isinstance(data, str) and data.startswith("sample:"):
        data = load_sample(data.removeprefix("sample:")).source
    if isinstance(data, str | PathLike):
        if data == "":  # which as a path would be the whole current folder
            raise InputError("The path is empty. Give a file, a folder or sample:KEY.")
        path = Path(data)
        name = path.resolve().name if path.is_dir() else path.name
        return _wave_of_files(path_files(path), options, on_step, name)
    if isinstance(data, Source | pd.DataFrame):
        source = data if isinstance(data, Source) else read_frame("Table", data, options)
    elif isinstance(data, Iterable) and not isinstance(data, bytes | Mapping):
        items: list[Any] = list(data)
        if items and all(isinstance(each, tuple) for each in items):
            return _wave_of_files(items, options, on_step)
        source = read_frame("Texts", pd.DataFrame({"text": items}), ReadOptions(kind="text"))
    else:
        raise InputError(f"Give a path, a DataFrame or a list of texts, not {type(data).__name__}.")
    return Wave(source.name, Ref.to(source), None, options)


def _wave_of_files(files: Uploads, options: ReadOptions, on_step: OnStep, name: str = "") -> Wave:
    source = read_files(files, options, on_step, name)
    return Wave(source.name, Ref.to(source), Ref.to(Files(*zip(*files, strict=True))), options)


def uploads_of(files: Ref[Files]) -> Uploads:
    return list(zip(files.get().names, files.get().contents, strict=True))


def read_again(wave: Wave, options: ReadOptions, on_step: OnStep) -> Wave:
    if wave.files is None:
        raise InputError(
            f"The study does not hold the file behind {wave.name}. Replace it with that file first."
        )
    source = read_files(uploads_of(wave.files), options, on_step, wave.source.get().name)
    return replace(wave, source=Ref.to(source), options=options)


def digest_of(wave: Wave) -> str:
    """The same for the same files under the same names; "" without files."""
    if wave.files is None:
        return ""
    parts = [(name, hashlib.sha256(data).hexdigest()) for name, data in uploads_of(wave.files)]
    return hashlib.sha256(repr(sorted(parts)).encode()).hexdigest()


def opened(
    data: Given | Corpus, additional_data: Given | None, given: Mapping[str, Any]
) -> tuple[Corpus, Wave | None]:
    """A new study's corpus. Choices that are not `given` follow the sample, or are guessed."""
    options = changed_options(GUESS_ALL, **{k: v for k, v in given.items() if k in READ_OPTIONS})
    columns = {name: value for name, value in given.items() if name in LAYOUT_OPTIONS}
    chosen = {ROLES.get(name, name) for name in columns}
    if isinstance(data, Corpus):
        wave, source = None, data.source
    else:
        kind = options.kind or ("text" if "text_columns" in chosen else "")
        wave = read_wave(data, replace(options, kind=kind))
        source = wave.source.get()
    has_files = bool(wave and wave.files)
    unused = [name for name, value in asdict(options).items() if value and not has_files]
    if unused and not (unused == ["kind"] and isinstance(data, pd.DataFrame)):
        raise InputError(f"{unused[0]} is for files, and this data has been read already.")

    key = "" if has_files else sample_key_of(source)
    ready = data if isinstance(data, Corpus) else load_sample(key) if key else None
    if ready and not columns and additional_data is None:
        return ready, wave
    related = ready.additional_source if ready else None
    if additional_data is not None:
        related = read_wave(additional_data).source.get()
    layout = changed_layout(source, ready.layout if ready else None, **columns)
    if ready:
        return build.remade(ready, layout, related), wave
    corpus = build.make_corpus(source, layout, related)
    for question in open_questions(corpus, chosen, in_python=True):
        warnings.warn(question, stacklevel=3)
    return corpus, wave


def read_codebook(data: Given) -> list[dict[str, Any]]:
    """The arguments of the edit `import_codebook`."""
    if isinstance(data, str | PathLike) and Path(data).is_file():
        data = path_files(Path(data))
    first = data[0] if isinstance(data, list) and data else None
    if isinstance(first, tuple) and File(*first).suffix in (".qdc", ".xml"):
        return qdc_entries(File(*first))
    return codebook_entries(
        read_wave(data, ReadOptions(kind="text", header="yes")).source.get().table
    )
