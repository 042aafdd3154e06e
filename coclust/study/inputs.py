"""What a user gives, as waves; and waves with a layout, as a corpus."""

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
from coclust.corpus.layout import carried_layout, chosen_layout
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
from coclust.corpus.samples import load_sample, sample_key_of
from coclust.errors import InputError
from coclust.messages import listed
from coclust.progress import OnStep, ignore_step
from coclust.study.waves import joined_waves
from coclust.workspace.parts import Ref
from coclust.workspace.records import Files, Inputs, Wave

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
        if isinstance(value, Mapping):
            if len(value) != 1:
                raise InputError(f"Choose rows by one column, as in {name}={{'consent': ['yes']}}.")
            [(column, values)] = value.items()
            is_one = isinstance(values, str) or not isinstance(values, Iterable)
            changes[name] = RowFilter(str(column), (values,) if is_one else tuple(values))
    return chosen_layout(source, layout, **changes)


def read_wave(data: Data, options: ReadOptions = GUESS_ALL, on_step: OnStep = ignore_step) -> Wave:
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
    data: Data | Corpus, additional_data: Data | None, given: Mapping[str, Any]
) -> tuple[Corpus, Wave | None]:
    """A new study's corpus. Choices that are not `given` follow the sample, or are guessed."""
    options = changed_options(GUESS_ALL, **{k: v for k, v in given.items() if k in READ_OPTIONS})
    columns = {name: value for name, value in given.items() if name in LAYOUT_OPTIONS}
    text_is_chosen = bool(columns.keys() & {"text", "text_columns"})
    if isinstance(data, Corpus):
        wave, source = None, data.source
    else:
        kind = options.kind or ("text" if text_is_chosen else "")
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
    for question in open_questions(corpus, text_is_chosen, in_python=True):
        warnings.warn(question, stacklevel=3)
    return corpus, wave


def inputs_of(corpus: Corpus, waves: tuple[Wave, ...] = (), wave_column: str = "") -> Inputs:
    waves = waves or (Wave(corpus.source.name, Ref.to(corpus.source)),)
    return Inputs(waves, Ref.to(corpus), corpus.fingerprint, wave_column)


def remade(inputs: Inputs, layout: Layout, additional: Source | None) -> Inputs:
    """The same rows under other choices."""
    corpus = build.remade(inputs.corpus.get(), layout, additional)
    return replace(inputs, corpus=Ref.to(corpus), fingerprint=corpus.fingerprint)


def with_waves(inputs: Inputs, waves: tuple[Wave, ...]) -> Inputs:
    """Other rows under the same choices, as far as the columns allow."""
    old, source, column = inputs.corpus.get(), waves[0].source.get(), ""
    if len(waves) > 1:
        source, column = joined_waves(waves, old.layout)
    layout = carried_layout(old.layout, old.source, source)
    if column and not inputs.wave_column:
        metadata = tuple(dict.fromkeys([*layout.metadata_columns, column]))
        layout = replace(layout, metadata_columns=metadata)
    corpus = build.make_corpus(source, layout, old.additional_source)
    if old.texts and corpus.texts and layout.text_columns != old.layout.text_columns:
        was, now = listed(old.layout.text_columns), listed(layout.text_columns)
        note = f"The text was in “{was}”, which is not all there now. It is taken from “{now}”."
        corpus = replace(corpus, notes=(note, *corpus.notes))
    if waves[0].source.get().name == inputs.waves[0].source.get().name:
        corpus = replace(corpus, title=old.title, credit=old.credit)
    return replace(inputs_of(corpus, waves, column), additional_files=inputs.additional_files)
