"""Guesses what each column of a table is for."""

import re
from dataclasses import dataclass

import pandas as pd

from coclust.corpus.model import Layout, Source

TEXT_NAMES = {"text", "texte", "texto", "body", "content", "contents", "document", "abstract"}
TEXT_NAMES |= {"comment", "comments", "answer", "response", "review", "feedback", "message"}
TEXT_NAMES |= {"description", "tweet", "sentence"}
LABEL_NAMES = ("label", "class", "category", "topic", "newsgroup", "folder", "target")
ID_NAMES = {"id", "key", "uuid", "file", "filename", "name", "row", "respondent", "doc"}

_SAMPLE_ROWS = 2000
_MOST_METADATA = 20
_FEW_DOCUMENTS = 4
_PASSAGE_WORDS = 100
_MOST_CATEGORIES = 100
_PROSE_WORD = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]{2}|[^\W\d_]{2,}")
_CODE = re.compile(r"\S*[\d/@_]\S*", re.ASCII)
_DATE = re.compile(r"\d{4}-\d\d|\d{1,4}[./ -](\d\d?|[A-Za-z]{3,9})[./ -]\d{1,4}([T ][\d:].{,20})?")


@dataclass(frozen=True)
class _Profile:
    """What a sample of one column looks like."""

    name: str
    key: str  # the name in lower case
    words: float  # words a row, blank rows included
    filled: int
    distinct: int
    is_dated: bool

    @property
    def prose(self) -> float:
        """Text is wordy and seldom repeats; a fitting name settles a close call."""
        named = 3 if has_text_name(self.name) else 1
        return named * self.words * (self.distinct / max(self.filled, 1)) ** 0.5

    @property
    def is_category(self) -> bool:
        return self.distinct <= _MOST_CATEGORIES and 1 < self.distinct < self.filled


def guess_layout(source: Source) -> Layout:
    sample = source.table.iloc[:: max(1, len(source.table) // _SAMPLE_ROWS)]
    columns = [_profile(str(name), cells) for name, cells in sample.items()]
    if source.counts is None:
        text = max(columns, key=lambda each: (each.key == "text" and each.words > 0, each.prose))
        columns.remove(text)
        texts: tuple[str, ...] = (text.name,)
        named = (each for each in columns if each.key in ID_NAMES or _ends_in_id(each.name))
        id_column = next((each.name for each in named if 2 * each.distinct > len(sample)), "")
    else:
        texts, id_column = (), columns[0].name
    columns = [each for each in columns if each.name != id_column]
    # A label is only ever guessed from its name: scores against a mere attribute would mislead.
    labels = (each for key in LABEL_NAMES for each in columns if each.key == key)
    label = next((each.name for each in labels if each.distinct > 1), "")
    metadata = [
        each.name for each in columns if each.name != label and (each.is_category or each.is_dated)
    ]
    passages = _PASSAGE_WORDS if texts and _is_few_and_long(source.table[texts[0]]) else 0
    return Layout(texts, label, id_column, tuple(metadata[:_MOST_METADATA]), passages)


def _is_few_and_long(texts: pd.Series) -> bool:
    """A report or two can only be clustered passage by passage."""
    return len(texts) <= _FEW_DOCUMENTS and texts.str.len().min() > 2000 * len(texts)


def has_text_name(name: str) -> bool:
    parts = re.split(r"[\W_]+", name.lower())
    return not TEXT_NAMES.isdisjoint(parts) and not _ends_in_id(name)


def prose_words(cell: str) -> int:
    """Roughly how many words open a cell. Codes, paths and addresses are not words."""
    return sum(
        len(_PROSE_WORD.findall(chunk)) if not chunk.isascii() else not _CODE.fullmatch(chunk)
        for chunk in cell[:2000].split()
    )


def _ends_in_id(name: str) -> bool:
    return bool(re.search(r"[\W_](?i:id)$|[a-z]I[Dd]$", name.strip()))


def _profile(name: str, column: pd.Series) -> _Profile:
    cells = [cell.strip() for cell in column.tolist()]
    filled = [cell for cell in cells if cell]
    few = filled[:: max(1, len(filled) // 200)]
    key = name.strip().lower()
    return _Profile(
        name,
        key,
        words=sum(map(prose_words, few)) / max(len(few), 1) * len(filled) / len(cells),
        filled=len(filled),
        distinct=len({cell.lower() for cell in filled}),
        is_dated=bool(few) and (key in ("year", "date") or all(map(_DATE.fullmatch, few))),
    )
