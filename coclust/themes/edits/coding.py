"""Coding: the user says all that a document speaks of, on a screen or in their own columns."""

from collections.abc import Mapping, Sequence

import numpy as np

from coclust.algorithms.model import OTHER
from coclust.analysis.coding.judged import ids_of, leaves
from coclust.analysis.coding.sample import random_sample
from coclust.corpus.categories import in_natural_order, split_cells, value_key
from coclust.errors import InputError
from coclust.messages import counted, listed
from coclust.run import Run
from coclust.themes.edits.codebook import found_or_started, with_only
from coclust.themes.edits.labels import (
    checked_rows,
    held_still,
    labels_of,
    leaf,
    relabelled,
    title,
    with_themes,
)
from coclust.themes.learning.examples import places
from coclust.themes.verdicts import coding

_YES = {"1", "1.0", "1,0", "yes", "y", "true", "x", "✓", "selected", "checked"}
_NO = {"0", "0.0", "0,0", "no", "n", "false", "not selected", "unchecked"}
_BLANK = {"", "na", "n/a", "nan"}
_NO_THEME = {"other", "none", "no theme", "no code", "-"}


def code(
    run: Run, documents: list[int], themes: list[list[int]], random: bool = False
) -> tuple[Run, str]:
    """`themes` has a list for each document, with its main theme first."""
    if not documents or len(themes) != len(documents):
        raise InputError("Give at least one document, and a list of themes for each.")
    checked_rows(run, documents)
    if blank := [row for row in documents if not _has_text(run, row)]:
        raise InputError(f"Document {blank[0]} has no text.")
    numbers = {each: leaf(run, each) for own in themes for each in own if each not in (None, OTHER)}
    codes = {
        row: list(dict.fromkeys(numbers[each] for each in own if each in numbers))
        for row, own in zip(documents, themes, strict=True)
    }
    after = _coded(run, codes, leaves(run), random)
    if len(codes) > 1:
        return after, f"Coded {counted(len(codes), 'document')}. {_on_the_sample(after)}"
    titles = [title(run, each) for each in codes[documents[0]]]
    return after, f"Coded 1 document: {'; '.join(titles) or 'no theme'}."


def import_codes(
    run: Run, columns: list[str], random: bool = False, only: bool = False
) -> tuple[Run, str]:
    """A column holds codes by name, or is named for one code and holds 0 and 1.

    A row is coded if any of the columns is filled in. A code without a theme gets a new one.
    """
    named, names = _read(run, columns)
    after, numbers = run, {}
    for key, name in names.items():
        after, theme = found_or_started(after, name, shown_in=run)
        numbers[key] = leaf(after, theme)
    if only:
        after, _ = with_only(after, numbers.values())
    codes = {row: list(dict.fromkeys(map(numbers.__getitem__, own))) for row, own in named.items()}
    after = _coded(after, codes, sorted({*numbers.values()}), random)
    new, bare = len(after.themes.records) - len(run.themes.records), [*codes.values()].count([])
    return after, (
        f"Took the codes of {counted(len(codes), 'document')} from {listed(columns)}; {bare:,} "
        f"of them have no theme. Added {counted(new, 'theme')}. {_on_the_sample(after)}"
    )


def _coded(run: Run, codes: Mapping[int, list[int]], among: list[int], random: bool) -> Run:
    run = held_still(run)
    themes, labels = run.themes, labels_of(run, "doc")
    by_id = dict(zip(themes.ids_of(codes), codes.values(), strict=True))
    is_whole = among == leaves(run)
    verdicts = coding(themes.verdicts, by_id, among, is_whole, bool(random))
    frame = np.union1d(themes.frame, ids_of(run)) if random else themes.frame
    for doc, own in zip(places(run, codes), codes.values(), strict=True):
        if doc >= 0 and (own or labels[doc] in among):
            labels[doc] = own[0] if own else OTHER
    return relabelled(with_themes(run, verdicts=verdicts, frame=frame), "doc", labels)


def _read(run: Run, columns: Sequence[str]) -> tuple[dict[int, list[str]], dict[str, str]]:
    """The codes of each coded row, by their keys, and each key's name as it was first written."""
    table = run.corpus.table
    if run.corpus.layout.passage_words:
        raise InputError("The texts are cut into passages, and a row's codes do not say of which.")
    if unknown := [each for each in columns if each not in table]:
        raise InputError(
            f"There is no column called “{unknown[0]}”. The columns are: {listed([*table], 50)}."
        )
    codes: dict[int, list[str]] = {}
    names: dict[str, str] = {}
    for column in columns:
        cells = [cell for cell in table[column].unique() if value_key(cell) not in _BLANK]
        if cells and {*map(value_key, cells)} <= _YES | _NO:
            lists = [[column] * (value_key(cell) in _YES) for cell in cells]
            names.setdefault(value_key(column), column)
        else:
            lists = _split(run, column, cells)
        names = {value_key(each): each for own in lists[::-1] for each in own[::-1]} | names
        keys = {cell: [*map(value_key, own)] for cell, own in zip(cells, lists, strict=True)}
        for row, cell in enumerate(table[column]):
            if cell in keys and _has_text(run, row):
                codes.setdefault(row, []).extend(keys[cell])
    if not (codes and names):
        raise InputError(f"No row with a text has a code in {listed([*columns]) or 'any column'}.")
    return codes, dict(sorted(names.items(), key=lambda each: in_natural_order(each[0])))


def _split(run: Run, column: str, cells: list[str]) -> list[list[str]]:
    """A comma may be part of a code's name, so it parts codes only where it looks so."""
    known = {value_key(run.themes.of("doc", each).name) for each in run.themes.numbers("doc")}
    is_list = any(sign in cell for cell in cells for sign in ";|\n")
    lists = split_cells(column, cells, is_list)
    if lists is None:  # few cells may hold several, and then each of those also stands alone
        alone = known | {*map(value_key, cells)}
        lists = [cell.split(",") for cell in cells]
        lists = [own if {*map(value_key, own)} <= alone else [",".join(own)] for own in lists]
    return [
        [cell.strip()]
        if value_key(cell) in known
        else [each.strip() for each in own if value_key(each) not in _NO_THEME | _BLANK]
        for cell, own in zip(cells, lists, strict=True)
    ]


def _has_text(run: Run, row: int) -> bool:
    return run.corpus.texts is None or bool(run.corpus.texts[row].strip())


def _on_the_sample(run: Run) -> str:
    return f"The random sample holds {len(random_sample(run)):,}."
