"""What a user says about columns, as in `{"age": {"missing": [999]}, "travel": "several"}`."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from coclust.corpus import model
from coclust.corpus.columns import column_of, column_type
from coclust.corpus.model import ColumnType, Layout, Source
from coclust.errors import InputError
from coclust.messages import listed

FIELDS = ("kind", "missing", "order", "merged", "numbers")


def with_choice(source: Source, layout: Layout, name: str, choice: Any) -> Layout:
    """`choice` is a kind, or some of FIELDS. None takes back one field, or all of the column's."""
    if choice is None:
        return with_type(layout, ColumnType(name))
    choices = dict(choice) if isinstance(choice, Mapping) else {"kind": choice}
    if unknown := choices.keys() - set(FIELDS):
        raise InputError(f"A column has no “{min(unknown)}”. It has: {listed(FIELDS)}.")
    fields = {field: _stored(name, field, value) for field, value in choices.items()}
    chosen = replace(layout.type_of(name), **fields)
    is_about_values = chosen != ColumnType(name)
    if is_about_values and not chosen.kind and _kind(source, Layout(), name) == model.SEVERAL:
        chosen = replace(chosen, kind=model.SEVERAL)  # once its values change, it may not look so
    layout = with_type(layout, chosen)
    kind = fields.get("kind")
    if kind in (model.NUMBER, model.DATE) and _kind(source, layout, name) != kind:
        raise InputError(f"The values in “{name}” cannot be read as {kind}s.")
    return layout


def _kind(source: Source, layout: Layout, name: str) -> str:
    return column_of(name, source.table[name], column_type(source, layout, name)).shown_kind


def with_type(layout: Layout, chosen: ColumnType) -> Layout:
    """The same choices give the same layout, in whatever order they were made."""
    types = {each.column: each for each in (*layout.column_types, chosen)}
    kept = (types[name] for name in sorted(types) if types[name] != ColumnType(name))
    return replace(layout, column_types=tuple(kept))


def _stored(name: str, field: str, value: Any) -> Any:
    if value is None:
        return getattr(ColumnType(name), field)
    if field == "kind":
        if value not in ("", *model.COLUMN_KINDS):
            kinds = listed(model.COLUMN_KINDS)
            raise InputError(f"A column cannot be of the kind “{value}”. Choose from: {kinds}.")
        return value
    if field in ("missing", "order"):
        is_one = isinstance(value, str) or not isinstance(value, Iterable)
        values = tuple(map(str, [value] if is_one else value))
        # Only the blank is missing then, where an empty tuple would leave it to the file.
        return values or ("",) * (field == "missing")
    if not isinstance(value, Mapping):
        example = '{"NYC": "New York"}' if field == "merged" else '{"Agree": 4}'
        raise InputError(f"Give `{field}` of “{name}” as a dict, such as {example}.")
    convert = str if field == "merged" else _number
    return tuple((str(key), convert(each)) for key, each in value.items())


def _number(code: Any) -> float:
    try:
        if math.isfinite(number := float(code)):
            return number
    except (TypeError, ValueError):
        pass
    raise InputError(f"A label needs a number, not “{code}”.")
