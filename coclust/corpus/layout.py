"""What each column of a table is for: guessed, chosen, or carried over from another file."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

import pandas as pd

from coclust.corpus import model
from coclust.corpus.categories import value_key
from coclust.corpus.column_choices import with_choice
from coclust.corpus.column_names import LABEL_NAMES, is_id_name
from coclust.corpus.dates import read_dates
from coclust.corpus.joined_files import spelt_as
from coclust.corpus.model import ColumnType, Layout, RowFilter, Source
from coclust.corpus.survey_weights import offered_weight
from coclust.corpus.text_columns import MOST_CHOICES, filled_sample, text_candidates
from coclust.errors import InputError
from coclust.messages import listed

_SAMPLE_ROWS = 2000
_MOST_METADATA = 20
_FEW_DOCUMENTS = 4
_PASSAGE_WORDS = 100
_MOST_CATEGORIES = 100
# Best first: the row's own id, before a person's name or the id of an author or a collector.
_OWN_IDS = ("id", "responseid", "respondentid", "docid", "eid", "ut", "pmid")


def guess_layout(source: Source, text_columns: Sequence[str] = ()) -> Layout:
    """The likeliest roles, around `text_columns` if the text is known."""
    sample = source.table.iloc[:: max(1, len(source.table) // _SAMPLE_ROWS)]
    texts: tuple[str, ...] = ()
    candidates: tuple[str, ...] = ()
    if source.counts is None:
        candidates = source.text_columns or text_candidates(source)
        candidates = tuple(sorted(candidates, key=lambda name: name in source.hidden_columns))
        texts = tuple(text_columns) or source.text_columns or candidates[:1]
    weight = offered_weight(source) if source.counts is None else ""
    values = {
        str(name): [cell.strip().lower() for cell in column.tolist() if cell.strip()]
        for name, column in sample.items()
        if name not in (*texts, *source.hidden_columns, weight)
    }
    distinct = {name: len(set(cells)) for name, cells in values.items()}
    if source.counts is None:
        id_column = _id_column([name for name in values if 2 * distinct[name] > len(sample)])
    else:
        id_column = sample.columns[0]
    others = [name for name in values if name != id_column]
    # A label is only ever guessed from its name: scores against a mere attribute would mislead.
    labels = (name for key in LABEL_NAMES for name in others if name.lower() == key)
    label = next((name for name in labels if distinct[name] > 1), "")
    metadata = [
        name
        for name in others
        if name != label
        and not (name in candidates and distinct[name] > MOST_CHOICES)  # another open question
        and (
            1 < distinct[name] <= min(_MOST_CATEGORIES, len(values[name]) - 1)
            or _is_dated(sample[name])
        )
    ]
    passages = _PASSAGE_WORDS if texts and _is_few_and_long(source.table[texts[0]]) else 0
    return Layout(texts, label, id_column, tuple(metadata[:_MOST_METADATA]), passages)


def hidden_columns(source: Source, layout: Layout) -> tuple[str, ...]:
    """Those that the spreadsheet hides, unless the user has brought them in or given one a role."""
    if not layout.sets_aside(model.HIDDEN_COLUMN):
        return ()
    used = {*layout.text_columns, *layout.metadata_columns, layout.label_column, layout.id_column}
    return tuple(
        name for name in source.hidden_columns if name not in {*used, layout.weight_column}
    )


def _id_column(names: Sequence[str]) -> str:
    letters = {name: "".join(filter(str.isalpha, name.lower())) for name in names}
    own = (name for key in _OWN_IDS for name in names if letters[name] == key)
    return next(own, "") or next(filter(is_id_name, names), "")


def _is_dated(column: pd.Series) -> bool:
    cells = filled_sample(column)[0]
    is_named = str(column.name).lower() in ("year", "date", "timestamp", "py")
    sample = pd.Series(cells, dtype="str", name=column.name)
    return bool(cells) and (is_named or read_dates(sample) is not None)


def _is_few_and_long(texts: pd.Series) -> bool:
    """A report or two can only be clustered passage by passage."""
    return len(texts) <= _FEW_DOCUMENTS and texts.str.len().min() > 2000 * len(texts)


def column_named(source: Source, name: str) -> str:
    """The column that `name` means: by its name, its survey code, or in another spelling."""
    columns = list(source.table.columns)
    for meant in (name, source.codes.get(name), " ".join(name.split())):
        if meant in columns:
            return str(meant)
    if len(alike := [each for each in columns if value_key(each) == value_key(name)]) == 1:
        return alike[0]
    raise InputError(f"There is no column called “{name}”. The columns are: {listed(columns, 50)}.")


def chosen_layout(source: Source, layout: Layout | None = None, **chosen: Any) -> Layout:
    """`layout`, or else the guess, with some fields chosen. A new text column has no other role."""
    if unknown := chosen.keys() - {each.name for each in fields(Layout)}:
        known = listed([each.name for each in fields(Layout)])
        raise InputError(f"There is no role called {min(unknown)}. Choose from: {known}.")
    types = chosen.pop("column_types", {})
    chosen = {field: _resolved(source, field, value) for field, value in chosen.items()}
    texts = chosen.get("text_columns", ())
    layout = layout or guess_layout(source, texts)
    freed = replace(
        layout,
        label_column="" if layout.label_column in texts else layout.label_column,
        id_column="" if layout.id_column in texts else layout.id_column,
        metadata_columns=tuple(name for name in layout.metadata_columns if name not in texts),
    )
    layout = replace(freed, **chosen)
    if not isinstance(types, Mapping):
        if types and not all(isinstance(each, ColumnType) for each in types):
            raise InputError('Give column_types as a dict, such as {"age": {"missing": [999]}}.')
        return replace(layout, column_types=tuple(types or ()))
    for name, choice in types.items():
        layout = with_choice(source, layout, column_named(source, str(name)), choice)
    return layout


def _resolved(source: Source, field: str, value: Any) -> Any:
    if isinstance(value, RowFilter):
        return RowFilter(_filter_column(source, value.column), tuple(map(str, value.values)))
    if field == "bring_in":
        keys = ({value} if isinstance(value, str) else set(value or ())) - {""}
        if unknown := keys - model.SET_ASIDE.keys():
            known = listed(list(model.SET_ASIDE))
            raise InputError(f"“{min(unknown)}” cannot be brought in. Choose from: {known}.")
        return tuple(sorted(keys))
    if field.endswith("_columns"):
        names = [value] if isinstance(value, str | int) else value or ()
        return tuple(column_named(source, str(name)) for name in names if name != "")
    if field.endswith("_column"):
        return "" if value in ("", None) else column_named(source, str(value))
    return value


def _filter_column(source: Source, name: str) -> str:
    """Unless the file has a column of that name, "language" is each text's own."""
    key, own = value_key(name), map(value_key, source.table.columns)
    is_detected = key in ("language", model.DETECTED_LANGUAGE) and key not in own
    return model.DETECTED_LANGUAGE if is_detected else column_named(source, name)


def carried_layout(layout: Layout, old: Source, new: Source) -> Layout:
    """The roles that `old` had, for the same data read another way or corrected.

    A role whose column is gone is guessed again. A row filter is never dropped in silence: it may
    be all that keeps out the people who did not consent.
    """
    before, after = list(old.table.columns), list(new.table.columns)
    now = {old: name for name, old in spelt_as(before, after).items() if old in before}
    if len(before) == len(after) and new.used.encoding != old.used.encoding:
        now = dict(zip(before, after, strict=True)) | now  # only their letters have changed
    texts = tuple(now[name] for name in layout.text_columns if name in now)
    guess = guess_layout(new, texts)

    def role(name: str, guessed: str) -> str:
        # No column was a choice, unless the one now guessed was not there to be chosen.
        return now.get(name, "" if guessed in now.values() else guessed)

    def rows(chosen: RowFilter | None) -> RowFilter | None:
        if chosen and chosen.column == model.DETECTED_LANGUAGE:
            return chosen
        if chosen and chosen.column not in now:
            raise InputError(
                f"Rows are chosen by the column “{chosen.column}”, which would be gone. Remove "
                "that choice first."
            )
        return chosen and RowFilter(now[chosen.column], chosen.values)

    if layout.weight_column and layout.weight_column not in now:
        raise InputError(
            f"The weights are in the column “{layout.weight_column}”, which would be gone. Remove "
            "that choice first."
        )
    metadata = [now[name] for name in layout.metadata_columns if name in now]
    metadata += [name for name in guess.metadata_columns if name not in now.values()]
    keeps_passages = guess.text_columns == texts and old.used.unit == new.used.unit
    return replace(
        layout,
        text_columns=guess.text_columns,
        label_column=role(layout.label_column, guess.label_column),
        id_column=role(layout.id_column, guess.id_column)
        if guess.text_columns
        else guess.id_column,
        metadata_columns=tuple(name for name in metadata if name not in guess.text_columns),
        passage_words=layout.passage_words if keeps_passages else guess.passage_words,
        keep=rows(layout.keep),
        additional=rows(layout.additional),
        weight_column=now.get(layout.weight_column, ""),
        column_types=tuple(
            replace(each, column=now[each.column])
            for each in layout.column_types
            if each.column in now
        ),
    )
