"""Dataclasses to JSON and parts."""

import io
from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from dataclasses import is_dataclass
from typing import Any, get_args
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.cache import is_big
from coclust.settings import Settings
from coclust.workspace.parts import (
    END_OF_STRING,
    Origin,
    Ref,
    Shelf,
    json_bytes,
    part_name,
    references,
)
from coclust.workspace.schema import is_row, stored_fields

_MAX_INLINE_CHARACTERS = 500

# The part that each object was last packed as or read from, so that packing it again is free.
PART_NAMES: MutableMapping[Any, str] = WeakKeyDictionary()


class Packer:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self.packed: list[Any] = []

    def pack(self, value: Any) -> str:
        """Shelve a big dataclass, and return its part's name."""
        if value not in PART_NAMES or PART_NAMES[value] not in self._shelf:
            PART_NAMES[value] = self._put(json_bytes(self._fields(value)), "json")
        self.packed.append(value)
        return PART_NAMES[value]

    def encode(self, value: Any) -> Any:
        if isinstance(value, Ref):
            if value.origin:
                self._copy(value.name, value.origin)
            else:
                value.name = self.pack(value.value)
            return {"part": value.name}
        if isinstance(value, Settings):
            return value.flat()
        if is_big(type(value)):
            return {"part": self.pack(value)}
        if is_dataclass(value):
            return self._fields(value)
        if isinstance(value, bytes):
            return {"part": self._put(value, "bytes")}
        if isinstance(value, np.ndarray):
            file = io.BytesIO()
            np.save(file, value, allow_pickle=False)
            return {"part": self._put(file.getvalue(), "npy")}
        if isinstance(value, csr_array):
            names = ("shape", "data", "indices", "indptr")
            return {name: self.encode(getattr(value, name)) for name in names}
        if isinstance(value, pd.DataFrame):
            columns = [[name, self.encode(cells.tolist())] for name, cells in value.items()]
            return {"index": self.encode(value.index.to_numpy(np.int64)), "columns": columns}
        if isinstance(value, Mapping):
            if all(isinstance(key, str) for key in value):
                return {key: self.encode(each) for key, each in value.items()}
            if all(type(each) is int for pair in value.items() for each in pair):
                pairs = np.array(list(value.items()), np.int64)
                return {"keys": self.encode(pairs[:, 0]), "values": self.encode(pairs[:, 1])}
            return [[self.encode(key), self.encode(each)] for key, each in value.items()]
        if isinstance(value, tuple | list):
            return self._sequence(value)
        return value

    def _sequence(self, values: tuple | list) -> Any:
        kind: Any = type(values[0]) if values else None
        if is_row(kind):
            columns = dict(zip(kind._fields, zip(*values, strict=True), strict=True))
            return {
                stored: self.encode(
                    np.array(columns[attribute], bool if hint is bool else np.int64)
                )
                for stored, (attribute, hint) in stored_fields(kind).items()
            }
        are_strings = all(isinstance(each, str) for each in values)
        if are_strings and len(values) + sum(map(len, values)) > _MAX_INLINE_CHARACTERS:
            strings = [each.encode("utf-8", "surrogatepass") for each in values]
            return {"part": self._put(END_OF_STRING.join(strings), "strings")}
        return [self.encode(each) for each in values]

    def _fields(self, value: Any) -> dict[str, Any]:
        kind: type = type(value)
        return {
            stored: held if Any in get_args(hint) else self.encode(held)
            for stored, (attribute, hint) in stored_fields(kind).items()
            for held in [getattr(value, attribute)]
        }

    def _put(self, data: bytes, suffix: str) -> str:
        name = part_name(data, suffix)
        if name not in self._shelf:
            self._shelf.put(name, data)
        return name

    def _copy(self, name: str, origin: Origin) -> None:
        """Without reading it. A part that is lost stays lost, and fails only what needs it."""
        waiting = [name]
        while waiting:
            if (name := waiting.pop()) not in self._shelf:
                with suppress(LookupError):
                    data = origin.fetch(name)
                    self._shelf.put(name, data)
                    waiting += references(data) if name.endswith(".json") else ()
