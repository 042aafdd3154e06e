"""Finding a corpus's documents again in another, and taking the user's work along."""

from collections import defaultdict, deque
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import TypeVar

import numpy as np

from coclust.corpus.model import Corpus
from coclust.themes.model import Themes

T = TypeVar("T")
GONE = -1
_RESEMBLANCE = 0.6  # difflib's usual bound for a close match
_COMPARED = 500  # characters


def matched_rows(old: Corpus, new: Corpus) -> np.ndarray:
    """Each old document's row in `new`, or GONE. No two share a row.

    The surest evidence goes first: the id with the text, the text with the other cells, the id,
    the text alone, and last a similar text at the same place between two known neighbours.
    """
    same_cut = old.layout.passage_words == new.layout.passage_words
    same_file = old.source is new.source or (
        old.texts is not None and old.source.table.equals(new.source.table)
    )
    if same_file and (
        not (old.layout.passage_words or new.layout.passage_words) or old.texts == new.texts
    ):
        return np.arange(len(old.ids))
    rows = np.full(len(old.ids), GONE)
    before, after = contents(old), contents(new)
    same_ids = old.layout.id_column == new.layout.id_column
    if same_ids and (same_file or old.layout.id_column):
        _pair(rows, list(zip(old.ids, before, strict=True)), list(zip(new.ids, after, strict=True)))
    # Ids that were given out afresh, as by another export, say nothing.
    trusted = same_ids and (same_file or 2 * (rows != GONE).sum() >= min(len(before), len(after)))
    shared = [name for name in old.table if name in new.table]
    _pair(rows, _with_cells(old, before, shared), _with_cells(new, after, shared))
    if trusted:
        _pair(rows, old.ids, new.ids)
    _pair(rows, before, after)
    if trusted and not same_cut:  # a text and its first passage stand for each other
        _pair(rows, *([name.partition("#")[0] for name in each.ids] for each in (old, new)))
    _pair_corrected(rows, before, after)
    return rows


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


def carried(themes: Themes, new_row_of_old: np.ndarray) -> Themes:
    """`themes` with every document under its new row. What was said of a GONE one goes with it."""
    rows = new_row_of_old.tolist()

    def moved(by_row: Mapping[int, T]) -> dict[int, T]:
        return {rows[row]: value for row, value in by_row.items() if rows[row] != GONE}

    return replace(
        themes,
        starred=tuple(moved(dict.fromkeys(themes.starred))),
        placed=moved(themes.placed),
        added_mentions=moved(themes.added_mentions),
        removed_mentions=moved(themes.removed_mentions),
        set_aside=moved(themes.set_aside),
        checks=tuple(
            replace(check, document=rows[check.document])
            for check in themes.checks
            if rows[check.document] != GONE
        ),
    )


def _with_cells(corpus: Corpus, texts: Sequence[str], columns: list[str]) -> list[Hashable]:
    return list(zip(texts, *(corpus.table[name].tolist() for name in columns), strict=True))


def _pair(rows: np.ndarray, old: Sequence[Hashable], new: Sequence[Hashable]) -> None:
    """Match, in order, the documents that are still free and have equal keys."""
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for row in np.setdiff1d(np.arange(len(new)), rows).tolist():
        waiting[new[row]].append(row)
    for row in np.flatnonzero(rows == GONE).tolist():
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
