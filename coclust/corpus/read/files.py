"""Uploads, paths and pasted text to a Source."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path, PurePosixPath

from coclust.corpus import model
from coclust.corpus.model import GUESS_ALL, ReadOptions, Source
from coclust.corpus.read import formats
from coclust.corpus.read.count_tables import with_counts
from coclust.corpus.read.extra_rows import with_extra_rows
from coclust.corpus.read.formats import FORMATS, MATRIX_SUFFIXES, DocumentFormat, TableFormat
from coclust.corpus.read.header_rules import MOST_TITLE_ROWS, Row
from coclust.corpus.read.matrix_files import COMPANIONS, read_matrix
from coclust.corpus.read.signatures import check_signature
from coclust.corpus.read.stacking import stacked
from coclust.corpus.read.units import Document, documents_source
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
from coclust.messages import counted, encoding_notes, listed
from coclust.progress import OnStep, Step, ignore_step

Files = Sequence[tuple[str, bytes]]

PASTED = "Pasted text"
_ABOUT_THE_DATA = ("readme", "license", "licence")
_JUDGED_FILES = 20
_CHOICES = {"kind": model.KINDS, "unit": model.UNITS, "separator": tuple(model.SEPARATORS)}


def read_files(
    files: Files,
    options: ReadOptions = GUESS_ALL,
    on_step: OnStep = ignore_step,
    name: str = "",
) -> Source:
    """Read (name, content) pairs. Several documents, or several tables, make one Source.

    `name` is that of the folder or the file that they stand for, if they came from a path.
    """
    for option, choices in _CHOICES.items():
        if getattr(options, option) not in ("", *choices):
            raise InputError(f"The {option} (--{option}) must be one of {', '.join(choices)}.")
    if not name:
        if not files:
            raise InputError("Choose a file to read.")
        name = files[0][0] if len(files) == 1 else counted(len(files), "file")
        check_file_size(name, sum(len(data) for _, data in files))
    on_step(Step("Reading", 0.0))
    members, clutter = _unpacked(files)
    source, read = _read(name, members, options, on_step)
    notes = encoding_notes(source.used.encoding) + source.notes
    if skipped := [file.name for file in members if file.name not in read] + clutter:
        notes += (f"Skipped {counted(len(skipped), 'file')}: {listed(skipped, 50)}.",)
    return replace(source, name=name, options=options, notes=notes)


def path_files(path: Path) -> list[tuple[str, bytes]]:
    """A file, with any that belong to it, or the files of a folder. A visitor never names one."""
    try:
        if path.is_dir():
            name, paths = path.resolve().name, [each for each in path.rglob("*") if each.is_file()]
            check_shape(name, len(paths))
            check_unpacked_size(name, sum(each.stat().st_size for each in paths))
            return [(each.relative_to(path).as_posix(), each.read_bytes()) for each in paths]
        check_file_size(path.name, path.stat().st_size)
        beside = [Path(f"{path}{suffix}") for suffix in COMPANIONS]
        beside += [path.with_suffix(suffix) for suffix in COMPANIONS]
        found = {each.suffix: each for each in beside[::-1] if each.is_file()}
        paths = [path, *(found.values() if path.suffix.lower() in MATRIX_SUFFIXES else ())]
        return [(each.name, each.read_bytes()) for each in paths]
    except OSError as error:
        raise InputError(f"Cannot open {error.filename}: {error.strerror}.") from error


def read_path(
    path: Path, options: ReadOptions = GUESS_ALL, on_step: OnStep = ignore_step
) -> Source:
    """Read a file or a folder. For the command line only: a visitor must never name a path."""
    name = path.resolve().name if path.is_dir() else path.name
    return read_files(path_files(path), options, on_step, name)


def pasted_files(text: str) -> list[tuple[str, bytes]]:
    if not text.strip():
        raise InputError("Paste some text first.")
    # The byte order mark settles the encoding, whenever the text is read again.
    return [(PASTED, text.replace("\0", " ").encode("utf-8-sig", "replace"))]


def read_pasted(text: str) -> Source:
    """A document for each line or paragraph, or a table copied from a spreadsheet."""
    return read_files(pasted_files(text))


def top_rows(files: Files, options: ReadOptions) -> dict[int, Row]:
    """The first rows of the first table by their numbers, among which to choose the header."""
    for file, table in _tables(_unpacked(files)[0], options):
        if table.top:
            with reading(file.name):
                return dict(islice(table.top(file, options).items(), MOST_TITLE_ROWS))
    return {}


def _unpacked(files: Files) -> tuple[list[File], list[str]]:
    """The files out of their archives, and the names of those that are no part of the data."""
    unpacker = Unpacker()
    members = []
    for file in (File(*each) for each in files):
        if len(files) == 1 and not file.data.strip():
            raise InputError(f"{file.name} is empty.")
        if file.suffix == ".zip":
            prefix = f"{file.name[:-4]}/" if len(files) > 1 else ""  # each zip is then a folder
            members += [File(prefix + each.name, each.data) for each in unpacker.members(file)]
        else:
            members.append(file)
    clutter = [file.name for file in members if len(members) > 1 and _is_clutter(file)]
    wanted = {file.name for file in members} - set(clutter)
    members = sorted((each for each in members if each.name in wanted), key=lambda each: each.name)
    return [unpacker.opened(file) for file in members], clutter


def _is_clutter(file: File) -> bool:
    return is_system_file(file.name) or PurePosixPath(file.name).stem.lower() in _ABOUT_THE_DATA


def _tables(files: list[File], options: ReadOptions) -> list[tuple[File, TableFormat]]:
    """The files of rows. Plain text is looked into, unless a few files show it to be prose."""
    named = [(file, formats.format_named(file)) for file in files]
    plain = [file for file, each in named if each is formats.PLAIN_TEXT]

    def within(file: File) -> TableFormat | None:
        with suppress(InputError), reading(file.name):  # a fault is reported when it is read
            check_signature(file)
            return formats.table_within(file, options)
        return None

    judged = plain[:: max(1, len(plain) // _JUDGED_FILES)]
    found = {file.name: within(file) for file in judged}
    if 2 * sum(map(bool, found.values())) >= len(judged):
        found |= {file.name: within(file) for file in plain if file.name not in found}
        named = [(file, found.get(file.name) or each) for file, each in named]
    return [(file, each) for file, each in named if isinstance(each, TableFormat)]


def _read(
    name: str, files: list[File], options: ReadOptions, on_step: OnStep
) -> tuple[Source, set[str]]:
    """The Source from the kind of file that most of them are, and the names of those read."""
    tables = _tables(files, options)
    in_tables = {file.name for file, _ in tables}
    matrices = [file for file in files if file.suffix in MATRIX_SUFFIXES]
    named = ((file, formats.format_named(file)) for file in files if file.name not in in_tables)
    documents = [(file, each) for file, each in named if isinstance(each, DocumentFormat)]

    if len(documents) > max(len(tables), len(matrices)):
        source = _read_documents(name, documents, options, on_step)
        return source, {file.name for file, _ in documents}
    if len(matrices) > 1:
        raise InputError(f"Give one matrix at a time: {listed([each.name for each in matrices])}.")
    if matrices:
        companions = [file for file in files if file.suffix in COMPANIONS]
        with reading(matrices[0].name):
            check_signature(matrices[0])
            source = read_matrix(matrices[0], options, companions)
        return source, {file.name for file in matrices + companions}
    if not tables:
        raise InputError(f"Nothing in {name} can be read. These formats can: {FORMATS}.")
    sources = []
    for file, table in tables:
        with reading(file.name):
            check_signature(file)
            sources.append(with_extra_rows(table.read(file, options, on_step)))
    return with_counts(stacked(name, sources)), in_tables


def _read_documents(
    name: str,
    files: list[tuple[File, DocumentFormat]],
    options: ReadOptions,
    on_step: OnStep,
) -> Source:
    documents, failures = [], []
    for number, (file, kind) in enumerate(files):
        on_step(Step("Reading", number / len(files)))
        try:
            with reading(file.name):
                check_signature(file)
                documents.append((file.name, kind.read(file, options.encoding)))
        except InputError as error:
            documents.append((file.name, Document("")))
            failures.append(str(error))
    if len(failures) == len(files):
        raise InputError(failures[0])
    if len(failures) > 10:
        failures[10:] = [f"{counted(len(failures) - 10, 'more file')} could not be read."]
    source = documents_source(name, documents, options)
    return replace(source, notes=(*failures, *source.notes))
