"""Uploads, paths and pasted text to a Source."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

import pandas as pd

from coclust.corpus.model import GUESS_ALL, KINDS, OnProgress, ReadOptions, Source, ignore_progress
from coclust.corpus.read.count_tables import with_counts
from coclust.corpus.read.delimited import is_table, read_delimited
from coclust.corpus.read.documents import document_text, documents_source, is_document, split_source
from coclust.corpus.read.header import unique_names
from coclust.corpus.read.matrix_files import COMPANIONS, read_matrix
from coclust.corpus.read.structured import read_json, read_parquet, read_workbook
from coclust.corpus.read.unpacking import (
    File,
    Unpacker,
    check_file_size,
    check_shape,
    check_unpacked_size,
    is_system_file,
    reading,
)
from coclust.errors import InputError
from coclust.messages import counted, listed

_TABLE_READERS = {
    **dict.fromkeys((".csv", ".tsv", ".tab"), read_delimited),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), read_workbook),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), read_json),
    ".parquet": read_parquet,
}
_MATRIX_SUFFIXES = (".mtx", ".npz", ".mat")
_ABOUT_THE_DATA = ("readme", "license", "licence")
FORMATS = (
    "CSV, TSV, Excel, JSON, JSONL, Parquet, text, Markdown, HTML, mail (.eml), PDF, Word (.docx), "
    "Matrix Market, .npz and .mat, also zipped or gzipped"
)


def read_files(
    files: Sequence[tuple[str, bytes]],
    options: ReadOptions = GUESS_ALL,
    on_progress: OnProgress = ignore_progress,
) -> Source:
    """Read (name, content) pairs. Several documents, or several tables, make one Source."""
    if not files:
        raise InputError("Choose a file to read.")
    name = files[0][0] if len(files) == 1 else counted(len(files), "file")
    check_file_size(name, sum(len(data) for _, data in files))
    on_progress("Reading", 0.0)
    unpacker = Unpacker()
    members = []
    for file in (File(*each) for each in files):
        if len(files) == 1 and not file.data.strip():
            raise InputError(f"{name} is empty.")
        if file.suffix == ".zip":
            prefix = f"{file.name[:-4]}/" if len(files) > 1 else ""  # each zip is then a folder
            members += [File(prefix + each.name, each.data) for each in unpacker.members(file)]
        else:
            members.append(file)
    return replace(_read(name, members, unpacker, options, on_progress), name=name)


def read_path(
    path: Path, options: ReadOptions = GUESS_ALL, on_progress: OnProgress = ignore_progress
) -> Source:
    """Read a file or a folder. For the command line only: a visitor must never name a path."""
    try:
        if not path.is_dir():
            beside = [Path(f"{path}{suffix}") for suffix in COMPANIONS]
            beside += [path.with_suffix(suffix) for suffix in COMPANIONS]
            found = {each.suffix: each for each in beside[::-1] if each.is_file()}
            paths = [path, *(found.values() if path.suffix.lower() in _MATRIX_SUFFIXES else ())]
            check_file_size(path.name, path.stat().st_size)
            files = [(each.name, each.read_bytes()) for each in paths]
            return replace(read_files(files, options, on_progress), name=path.name)
        name = path.resolve().name
        paths = [each for each in path.rglob("*") if each.is_file()]
        check_shape(name, len(paths))
        check_unpacked_size(name, sum(each.stat().st_size for each in paths))
        members = [File(each.relative_to(path).as_posix(), each.read_bytes()) for each in paths]
    except OSError as error:
        raise InputError(f"Cannot open {error.filename}: {error.strerror}.") from error
    return replace(_read(name, members, Unpacker(), options, on_progress), name=name)


def read_pasted(text: str) -> Source:
    """A document for each line or paragraph, or a table copied from a spreadsheet."""
    if not text.strip():
        raise InputError("Paste some text first.")
    files = [("Pasted text", text.replace("\0", " ").encode(errors="replace"))]
    return read_files(files, ReadOptions(encoding="utf-8"))


def _read(
    name: str, files: list[File], unpacker: Unpacker, options: ReadOptions, on_progress: OnProgress
) -> Source:
    if options.kind not in ("", *KINDS):
        raise InputError(f"The kind of table (--kind) must be one of {', '.join(KINDS)}.")
    skipped = [file.name for file in files if len(files) > 1 and _is_clutter(file)]
    unwanted = set(skipped)
    files = sorted(
        (each for each in files if each.name not in unwanted), key=lambda each: each.name
    )
    files = [unpacker.opened(file) for file in files]
    matrices = [file for file in files if file.suffix in _MATRIX_SUFFIXES]
    tables = [file for file in files if file.suffix in _TABLE_READERS]
    documents = [file for file in files if is_document(file)]

    if len(documents) > max(len(tables), len(matrices)):
        used = documents
        if len(files) == 1 and documents[0].suffix in ("", ".txt"):
            source = _read_lone_text(documents[0], options, on_progress)
        else:
            source = _read_documents(name, documents, options, on_progress)
    elif matrices:
        if len(matrices) > 1:
            raise InputError(f"Give one matrix at a time: {listed([m.name for m in matrices])}.")
        used = matrices + [file for file in files if file.suffix in COMPANIONS]
        with reading(matrices[0].name):
            source = read_matrix(matrices[0], options, used[1:])
    elif tables:
        used = tables
        source = with_counts(_stacked(name, [_read_table(t, options, on_progress) for t in tables]))
    else:
        raise InputError(f"Nothing in {name} can be read. These formats can: {FORMATS}.")

    read = {file.name for file in used}
    skipped = [file.name for file in files if file.name not in read] + skipped
    if skipped:
        note = f"Skipped {counted(len(skipped), 'file')}: {listed(skipped, 50)}."
        source = replace(source, notes=(*source.notes, note))
    return source


def _is_clutter(file: File) -> bool:
    return is_system_file(file.name) or PurePosixPath(file.name).stem.lower() in _ABOUT_THE_DATA


def _read_table(file: File, options: ReadOptions, on_progress: OnProgress) -> Source:
    with reading(file.name):
        return _TABLE_READERS[file.suffix](file, options, on_progress)


def _read_lone_text(file: File, options: ReadOptions, on_progress: OnProgress) -> Source:
    """Excel saves tab-separated tables as .txt, and pastes them the same way."""
    with reading(file.name):
        encoding = file.encoding(options.encoding)
        if is_table(file, encoding):
            return with_counts(read_delimited(file, options, on_progress))
        return split_source(file.name, file.text(encoding), options)


def _read_documents(
    name: str, files: list[File], options: ReadOptions, on_progress: OnProgress
) -> Source:
    texts, failures = [], []
    for number, file in enumerate(files):
        on_progress("Reading", number / len(files))
        try:
            with reading(file.name):
                texts.append((file.name, document_text(file, options.encoding)))
        except InputError as error:
            texts.append((file.name, ""))
            failures.append(str(error))
    if len(failures) == len(files):
        raise InputError(failures[0])
    if len(failures) > 10:
        failures[10:] = [f"{counted(len(failures) - 10, 'more file')} could not be read."]
    return replace(documents_source(name, texts, options), notes=tuple(failures))


def _stacked(name: str, sources: list[Source]) -> Source:
    """Tables with the same columns, one below the other, and the file that each row came from."""
    first = sources[0]
    if len(sources) == 1:
        return first
    for other in sources[1:]:
        if set(other.table.columns) != set(first.table.columns):
            raise InputError(
                f"{first.name} and {other.name} have different columns, so they cannot be "
                "joined. Read one of them, or give them the same columns."
            )
    check_shape(name, sum(len(each.table) for each in sources))
    table = pd.concat([each.table for each in sources], ignore_index=True)
    origin = unique_names([*table.columns, "source file"])[-1]
    table[origin] = [each.name for each in sources for _ in range(len(each.table))]
    notes = tuple(f"{each.name}: {note}" for each in sources for note in each.notes)
    options = replace(first.options, sheet="")
    return Source(name, table, (*first.header, origin), options=options, notes=notes)
