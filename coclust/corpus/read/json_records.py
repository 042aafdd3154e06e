"""JSON and JSON Lines, in the shapes that pandas and web services write."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from coclust.corpus.column_names import has_text_name, is_known_name, is_question
from coclust.corpus.model import ReadOptions, Source
from coclust.corpus.read.cells import cell_text
from coclust.corpus.read.header import records_source
from coclust.corpus.read.unpacking import File, check_shape
from coclust.errors import InputError
from coclust.progress import OnStep, Step

_REPORT_EVERY = 5000
_JSON = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False)
# Twitter cuts `text` off. The whole is in the first of these that a tweet has.
_TWEET_TEXTS = (
    "extended_tweet.full_text",
    "retweeted_status.extended_tweet.full_text",
    "retweeted_status.full_text",
    "full_text",
    "text",
)


def read_json(file: File, options: ReadOptions, on_step: OnStep) -> Source:
    """One JSON value, or one on each line."""
    check_shape(file.name, 0, file.data.count(b","))  # before parsing fills the memory
    encoding = file.encoding(options.encoding)
    values = _values(file, file.lines(encoding).read(), on_step)
    try:
        first = list(islice(values, 2))
        records = _records(first[0]) if len(first) == 1 else chain(first, values)
        source = records_source(file.name, map(_fields, records), options)
    except RecursionError:
        raise InputError(
            f"{file.name} is nested too deeply to be a table: it has lists or objects hundreds of "
            "levels within each other."
        ) from None
    return _with_whole_tweets(replace(source, used=ReadOptions(encoding=encoding)))


def _values(file: File, text: str, on_step: OnStep) -> Iterator[Any]:
    content = re.compile(r"[^\s\ufeff]")
    end = number = 0
    while start := content.search(text, end):
        if number % _REPORT_EVERY == 0:
            on_step(Step("Reading", end / len(text)))
        try:
            value, end = _JSON.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise InputError(
                f"{file.name} is cut off or is not valid JSON, at line {error.lineno:,}, "
                f"column {error.colno:,} ({error.msg})."
            ) from error
        number += 1
        yield value


def _records(value: Any) -> Iterable[Any]:
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    parts = list(value.values())
    lists = [part for part in parts if isinstance(part, list)]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return (dict(zip(value["columns"], row, strict=True)) for row in value["data"])
    if tables := [part for part in lists if part and isinstance(part[0], dict)]:
        return max(tables, key=len)
    if len(lists) == len(parts) and len(set(map(len, lists))) == 1:
        return (dict(zip(value, row, strict=True)) for row in zip(*lists, strict=True))
    if parts and all(isinstance(part, dict) for part in parts):
        if _holds_columns(value):
            return _transposed(value)
        return _records(parts[0]) if len(parts) == 1 else ({"key": k} | v for k, v in value.items())
    if all(isinstance(part, str) for part in parts) and not any(map(is_known_name, value)):
        return ({"id": key, "text": text} for key, text in value.items())
    return [value]


def _holds_columns(value: dict[str, dict[str, Any]]) -> bool:
    """Whether objects within an object are columns, as pandas writes by default, or records.

    The side with a column's name has the columns. Failing that, rows outnumber columns.
    """
    inner, *others = value.values()
    if any(each.keys() != inner.keys() for each in others):
        return False
    if not others and any(isinstance(cell, dict | list) for cell in inner.values()):
        return False  # a wrapper, such as {"data": {...}}
    outer_names, inner_names = (
        any(is_known_name(key) or has_text_name(key) or is_question(key) for key in keys)
        for keys in (value, inner)
    )
    if outer_names != inner_names:
        return outer_names
    return len(inner) > len(value) or all(key.isdecimal() for key in inner)


def _transposed(columns: dict[str, dict[str, Any]]) -> Iterator[dict[str, Any]]:
    index = list(next(iter(columns.values())))
    only_counts = index == [str(number) for number in range(len(index))]
    for row in index:
        yield ({} if only_counts else {"key": row}) | {n: each[row] for n, each in columns.items()}


def _fields(record: Any) -> dict[str, str]:
    if isinstance(record, list):
        record = {f"column {place}": cell for place, cell in enumerate(record, start=1)}
    return dict(_flattened(record if isinstance(record, dict) else {"text": record}))


def _flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield cell_text(f"{prefix}{name}"), cell_text(value)


def _with_whole_tweets(source: Source) -> Source:
    """Only the long tweets have a whole text of their own, so the others' is filled in."""
    table = source.table
    present = [name for name in _TWEET_TEXTS if name in table]
    if len(present) < 2 or "." not in present[0]:
        return source
    whole = table[present[0]]
    for name in present[1:]:
        whole = whole.where(whole != "", table[name])
    notes = source.notes
    if not whole.equals(table[present[0]]):
        notes += (f"Where a tweet has no {present[0]}, its own text was put there.",)
    table = table.assign(**{present[0]: whole})
    return replace(source, table=table, text_columns=(present[0],), notes=notes)
