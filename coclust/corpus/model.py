"""The data that reading a file gives."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array


@dataclass(frozen=True)
class ReadOptions:
    """Choices that a file leaves open. Empty means "work it out"."""

    sheet: str = ""
    kind: str = ""  # "text", "counts" or "triples"
    encoding: str = ""
    header: str = ""  # "yes", "no", or the rows of column names as a sheet numbers them: "4", "1-2"
    unit: str = ""  # what part of a text file is one document: one of UNITS
    separator: str = ""  # what parts a row's cells: a key of SEPARATORS


GUESS_ALL = ReadOptions()
KINDS = ("text", "counts", "triples")
UNITS = ("file", "paragraph", "line", "turn", "article")
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " ", "none": ""}
DETECTED_LANGUAGE = "language (detected)"  # no column of the file: it is read off the texts
DATE_ORDERS = ("dmy", "mdy")
_LATER_PASSAGE = re.compile(r"#(?:[2-9]|[1-9]\d+)$")  # how the id of any but a text's first ends
NUMBER, ORDERED, CATEGORY, SEVERAL, DATE = COLUMN_KINDS = (
    "number",
    "ordered",
    "category",
    "several",
    "date",
)


@dataclass(frozen=True)
class ColumnType:
    """What a file declares about a column, or its user has chosen. Empty means "work it out".

    Every value is written as it stands in the table's cells.
    """

    column: str
    kind: str = ""  # one of COLUMN_KINDS
    order: tuple[str, ...] = ()  # the values, first to last
    numbers: tuple[tuple[str, float], ...] = ()  # each label, and the code behind it
    missing: tuple[str, ...] = ()  # the values that stand for no answer
    merged: tuple[tuple[str, str], ...] = ()  # a value, and the one that it counts as

    def under(self, chosen: "ColumnType") -> "ColumnType":
        """With all that `chosen` says laid over it."""
        said = {name: each for name, each in vars(chosen).items() if each}
        return replace(replace(self, **said), order=tuple(dict.fromkeys(chosen.order + self.order)))


@dataclass(frozen=True, eq=False)
class Source:
    """What a file held, before any choice about its columns."""

    name: str  # the file's name, or "sample:KEY"
    table: pd.DataFrame  # every cell a str as typed; column names made unique
    header: tuple[str, ...]  # the column names as typed, which may repeat
    counts: csr_array | None = None  # a count table's cells, a row for each row of `table`
    words: tuple[str, ...] = ()  # a count table's column names
    options: ReadOptions = GUESS_ALL  # as they were asked for
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()  # a workbook's sheets, or a MATLAB file's matrices
    used: ReadOptions = GUESS_ALL  # as asked for or worked out; empty where one does not apply
    text_columns: tuple[str, ...] = ()  # where the format itself says that its text is
    codes: Mapping[str, str] = field(default_factory=dict)  # a survey's "Q2", and its column
    # The columns of a workbook that held numbers or dates, each with its format in Excel's terms.
    number_formats: Mapping[str, str] = field(default_factory=dict)
    # How far below the header each row stood, if a workbook had blank rows between them.
    lines: np.ndarray | None = None
    column_types: tuple[ColumnType, ...] = ()  # as the file declares them
    weight_column: str = ""  # the file's own survey weight
    # For each row, "" or why it is no answer: HIDDEN_ROW, PREVIEW or FOOTER. Empty if all are.
    row_reasons: tuple[str, ...] = ()
    hidden_columns: tuple[str, ...] = ()
    file_starts: tuple[int, ...] = ()  # where several files were joined, the first row of each


@dataclass(frozen=True)
class RowFilter:
    """The rows whose `column` holds one of `values`. The column may be DETECTED_LANGUAGE."""

    column: str
    values: tuple[str, ...]


@dataclass(frozen=True)
class Layout:
    """What each column of a Source is for, and which rows take part."""

    text_columns: tuple[str, ...] = ()
    label_column: str = ""
    id_column: str = ""
    metadata_columns: tuple[str, ...] = ()
    passage_words: int = 0  # cut texts into passages of about this many words; 0 keeps them whole
    keep: RowFilter | None = None
    additional: RowFilter | None = None  # rows that serve as additional documents instead
    date_order: str = ""  # one of DATE_ORDERS, for dates whose day and month can be swapped
    weight_column: str = ""  # of survey weights
    column_types: tuple[ColumnType, ...] = ()  # the user's choices, which lie over the file's
    bring_in: tuple[str, ...] = ()  # the keys of SET_ASIDE for what takes part after all

    def type_of(self, column: str) -> ColumnType:
        """What the user has chosen for it."""
        return next(
            (each for each in self.column_types if each.column == column), ColumnType(column)
        )

    def sets_aside(self, reason: str) -> bool:
        return any(each == reason and key not in self.bring_in for key, each in SET_ASIDE.items())


@dataclass(frozen=True, eq=False)
class Corpus:
    """Documents in input order: one for each row of the Source, or for each passage."""

    title: str
    source: Source
    layout: Layout
    additional_source: Source | None
    table: pd.DataFrame  # the Source's columns, a row for each document
    texts: tuple[str, ...] | None  # None for a count table
    ids: tuple[str, ...]
    labels: tuple[str, ...] | None  # "" where a label is missing; for scoring only
    left_out: tuple[str, ...]  # why a document takes no part, or ""
    additional_texts: tuple[str, ...]
    fingerprint: str  # of the content and the layout, never of the file's name
    notes: tuple[str, ...] = ()
    credit: str = ""

    @cached_property
    def source_rows(self) -> np.ndarray:
        """The Source's row behind each document."""
        if not self.layout.passage_words:
            return np.arange(len(self.table))
        return np.cumsum([not _LATER_PASSAGE.search(each) for each in ("", *self.ids[1:])]) - 1

    @cached_property
    def digest(self) -> str:
        """Of all that a fit reads, worked out from the content. Shared caches go by this: a
        stored fingerprint is only a claim, and changes with columns that no fit reads."""
        digest = hashlib.sha256()
        for strings in (self.texts or (), self.left_out, self.additional_texts):
            digest.update(np.array([len(strings), *map(len, strings)], "<i8").tobytes())
            for each in strings:
                digest.update(each.encode("utf-8", "surrogatepass"))
        for source in (self.source, self.additional_source):
            if source and (counts := source.counts) is not None:
                digest.update(repr((counts.shape, counts.nnz, source.words)).encode())
                for array in (counts.indptr, counts.indices, counts.data):
                    digest.update(array.astype("<f8").tobytes())
        return digest.hexdigest()


@dataclass(frozen=True, eq=False)
class TermMatrix:
    """Counts, documents x words, with no empty column. A row may be empty."""

    counts: csr_array
    rows: np.ndarray  # the Corpus document behind each row
    words: tuple[str, ...]  # each column's commonest written form
    terms: tuple[str, ...]  # each column's stem
    status: tuple[str, ...]  # for each Corpus document: of TAKING_PART, or why it was left out
    language: str  # as chosen or detected; "" for a count table
    stop_words: tuple[str, ...]  # the list that was applied
    additional: csr_array | None = None  # the additional documents, in the same columns
    additional_rows: np.ndarray | None = None  # their places in Corpus.additional_texts
    notes: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()  # each Corpus document's, where they differ; else empty

    @cached_property
    def column_of_term(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms)}


CLUSTERED = "clustered"
NOTHING_TO_SAY = "nothing to say"  # in the matrix and the base, but with no words and no theme
TAKING_PART = (CLUSTERED, NOTHING_TO_SAY)

# Why a document takes no part.
FILTERED_OUT = "left out by the row filter"
ADDITIONAL = "used as an additional document"
NO_TEXT = "no text"
NO_ANSWER = "no answer"
NO_WORDS = "only stop words, numbers or signs"
NO_KEPT_WORDS = "no word within the frequency limits"
ALL_ZERO = "all counts are zero"

# What is set aside unless the user brings it back in.
REPEAT = "repeats an earlier record"
HIDDEN_ROW = "hidden in the spreadsheet"
PREVIEW = "a preview or test of the survey"
FOOTER = "a footer below the table"
HIDDEN_COLUMN = "columns hidden in the spreadsheet"
SET_ASIDE = {
    "repeats": REPEAT,
    "hidden-rows": HIDDEN_ROW,
    "previews": PREVIEW,
    "footers": FOOTER,
    "hidden-columns": HIDDEN_COLUMN,
}
