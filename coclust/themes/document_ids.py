"""Permanent ids for documents, and finding a document again when its file changes."""

import hashlib
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher

import numpy as np
import pandas as pd

from coclust.corpus.model import Corpus
from coclust.themes.model import Themes, rows_of

GONE = -1
_RESEMBLANCE = 0.6  # difflib's usual bound for a close match
_COMPARED = 500  # characters
_NAME, _WHOLE_NAME, _TEXT, _CELL = "name", "name of the whole text", "text", "cell:"

# What a document is known by: the hashes of its name, its text and each cell, a row a document.
Marks = Mapping[str, np.ndarray]


@dataclass(frozen=True, eq=False)
class DocumentIds:
    """Of every document that a question has ever read. An absent one leaves only its marks."""

    present: np.ndarray  # a row of the corpus each
    absent: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int64))
    absent_marks: Marks = field(default_factory=dict)

    @classmethod
    def first(cls, corpus: Corpus) -> "DocumentIds":
        return cls(new_ids(corpus.digest, len(corpus.ids)))

    def followed(self, old: Corpus, new: Corpus) -> "DocumentIds":
        """The ids of `new`, where these are the ids of `old`."""
        if _has_same_rows(old, new):
            return self
        known = np.append(self.present, self.absent)
        marks = _stacked(_marks(old), self.absent_marks)
        rows = _matched(old, new, marks)
        present = new_ids(f"{new.digest} {len(known)}", len(new.ids))
        present[rows[rows != GONE]] = known[rows != GONE]
        gone = rows == GONE
        return DocumentIds(present, known[gone], {name: each[gone] for name, each in marks.items()})


def new_ids(seed: str, count: int) -> np.ndarray:
    """Two copies of a study give the same file the same ids. They do not betray a row's place."""
    hashes = (hashlib.sha256(f"{seed} {row}".encode()).digest()[:8] for row in range(count))
    return np.frombuffer(b"".join(hashes), "<i8") >> 1 & (2**62 - 1)


def matched_rows(old: Corpus, new: Corpus) -> np.ndarray:
    """Each old document's row in `new`, or GONE, by their content alone."""
    return np.arange(len(old.ids)) if _has_same_rows(old, new) else _matched(old, new, _marks(old))


def with_ids_of(themes: Themes, own: Corpus, corpus: Corpus, ids: np.ndarray) -> Themes:
    """`themes`, which are on the corpus `own`, under the `ids` of `corpus`.

    They need it only if the two got their ids apart, as copies in an earlier format did.
    """
    if (rows_of(themes.documents, ids) >= 0).any():
        return themes
    rows = matched_rows(own, corpus)
    in_use = np.flatnonzero([not reason for reason in corpus.left_out])
    if len(own.ids) <= len(in_use) < len(corpus.ids):  # a shared copy has only rows that are in use
        found = _matched(own, corpus, _marks(own), among=in_use)
        rows = found if (found != GONE).sum() >= (rows != GONE).sum() else rows
    documents = np.where(rows == GONE, themes.documents, ids[rows])
    new = dict(zip(themes.documents.tolist(), documents.tolist(), strict=True))
    absent = {new.get(each, each): label for each, label in themes.absent.documents.items()}
    return replace(
        themes.with_ids(lambda old: np.array([new.get(each, each) for each in old.tolist()], int)),
        documents=documents,
        verdicts=tuple(
            each._replace(document=new.get(each.document, each.document))
            for each in themes.verdicts
        ),
        tones=tuple(
            each._replace(document=new.get(each.document, each.document)) for each in themes.tones
        ),
        absent=replace(themes.absent, documents=absent),
    )


def contents(corpus: Corpus) -> Sequence[str]:
    """Each document's text or, for a count table, its cells written out."""
    if corpus.texts is not None:
        return corpus.texts
    assert corpus.source.counts is not None
    cells, words = corpus.source.counts.tolil(), corpus.source.words
    return [
        " ".join(sorted(f"{words[column]}:{count:g}" for column, count in zip(*row, strict=True)))
        for row in zip(cells.rows, cells.data, strict=True)
    ]


def _has_same_file(old: Corpus, new: Corpus) -> bool:
    return old.source is new.source or (
        old.texts is not None and old.source.table.equals(new.source.table)
    )


def _has_same_rows(old: Corpus, new: Corpus) -> bool:
    is_cut = old.layout.passage_words or new.layout.passage_words
    return _has_same_file(old, new) and (not is_cut or old.texts == new.texts)


def _marks(corpus: Corpus) -> Marks:
    columns = {
        _NAME: corpus.ids,
        _WHOLE_NAME: [name.partition("#")[0] for name in corpus.ids],
        _TEXT: contents(corpus),
        **{f"{_CELL}{name}": cells.tolist() for name, cells in corpus.table.items()},
    }
    return {name: pd.util.hash_array(np.array(each, object)) for name, each in columns.items()}


def _stacked(first: Marks, second: Marks) -> Marks:
    """A column that one of the two lacks has no mark there."""

    def column(marks: Marks, name: str) -> np.ndarray:
        return marks.get(name, np.zeros(len(marks.get(_TEXT, ())), np.uint64))

    return {
        name: np.append(column(first, name), column(second, name)) for name in {**first, **second}
    }


def _matched(
    old: Corpus, new: Corpus, before: Marks, among: np.ndarray | None = None
) -> np.ndarray:
    """The row in `new`, or GONE, of each document in `before`, which starts with those of `old`.

    The surest evidence goes first: the name with the text, the text with the other cells, the name,
    the text alone, and last a similar text at the same place between two known neighbours.
    """
    after, rows = _marks(new), np.full(len(before[_TEXT]), GONE)
    free = np.arange(len(new.ids)) if among is None else among

    def pair(*names: str, only: np.ndarray | bool = True) -> None:
        old_keys, new_keys = (
            list(zip(*(each[name].tolist() for name in names), strict=True))
            for each in (before, after)
        )
        _pair(rows, old_keys, new_keys, only, free)

    same_file = _has_same_file(old, new)
    same_names = old.layout.id_column == new.layout.id_column
    if same_names and (same_file or old.layout.id_column):
        pair(_NAME, _TEXT)
    # Names that were given out afresh, as by another export, say nothing.
    fewest = min(len(old.ids), len(new.ids))
    trusted = same_names and (same_file or 2 * (rows != GONE).sum() >= fewest)
    pair(_TEXT, *(f"{_CELL}{name}" for name in old.table if name in new.table))
    if trusted:
        pair(_NAME)
    # With names to go by, one "Good" of several is not taken for another.
    uses = Counter(np.append(before[_TEXT], after[_TEXT]).tolist())
    pair(_TEXT, only=np.array([not trusted or uses[each] <= 2 for each in before[_TEXT].tolist()]))
    if trusted and old.layout.passage_words != new.layout.passage_words:
        pair(_WHOLE_NAME)  # a text and its first passage stand for each other
    _pair_corrected(rows, contents(old), contents(new))
    return rows


def _pair(
    rows: np.ndarray,
    old: Sequence[Hashable],
    new: Sequence[Hashable],
    only: np.ndarray | bool,
    among: np.ndarray,
) -> None:
    """Match, in order, the documents that are still free and have equal keys."""
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for row in np.setdiff1d(among, rows).tolist():
        waiting[new[row]].append(row)
    for row in np.flatnonzero((rows == GONE) & only).tolist():
        if queue := waiting.get(old[row]):
            rows[row] = queue.popleft()


def _pair_corrected(rows: np.ndarray, old: Sequence[str], new: Sequence[str]) -> None:
    """Match a free document with a free, similar one beside its neighbour's match."""
    free = set(range(len(new))) - set(rows.tolist())
    for step, expected in ((1, 0), (-1, len(new) - 1)):
        for row in range(len(old))[::step]:
            if rows[row] == GONE and expected in free and _resemble(old[row], new[expected]):
                rows[row] = expected
                free.remove(expected)
            if rows[row] != GONE:
                expected = int(rows[row]) + step


def _resemble(a: str, b: str) -> bool:
    matcher = SequenceMatcher(None, a[:_COMPARED], b[:_COMPARED], autojunk=False)
    return matcher.quick_ratio() >= _RESEMBLANCE and matcher.ratio() >= _RESEMBLANCE
