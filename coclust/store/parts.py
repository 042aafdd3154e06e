"""Dataclasses as JSON, with each big thing in a part of its own that is named by its content.

The dataclasses' type hints are the schema: reading builds nothing that they do not ask for.
docs/workspaces.md describes the format.
"""

import hashlib
import io
import json
import re
from collections.abc import Callable, Mapping, MutableMapping
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Protocol, TypeVar, Union, get_args, get_origin, get_type_hints
from weakref import WeakKeyDictionary, WeakValueDictionary

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.limits import MAX_UNPACKED_BYTES

T = TypeVar("T")

MAX_JSON_BYTES = 32 * 2**20
_MAX_INLINE_CHARACTERS = 500
_END_OF_STRING = b"\xff"  # never occurs in UTF-8
_BYTES_PER_STRING = 64  # what Python needs to hold even an empty one
_hints = cache(get_type_hints)
_names: MutableMapping[Any, str] = WeakKeyDictionary()


class Shelf(Protocol):
    """Where parts are put. A part that is there has all the parts that it refers to."""

    def __contains__(self, name: str) -> bool: ...
    def put(self, name: str, data: bytes) -> None: ...


def part_name(data: bytes, suffix: str) -> str:
    return f"{hashlib.sha256(data).hexdigest()}.{suffix}"


def json_bytes(value: Any) -> bytes:
    def plain(each: Any) -> Any:
        return vars(each) if is_dataclass(each) else np.generic.item(each)

    return json.dumps(value, separators=(",", ":"), default=plain).encode()


def references(json_part: bytes) -> list[str]:
    return [name.decode() for name in re.findall(rb'\{"part":"([\w.]+)"\}', json_part)]


def _stands_alone(kind: Any) -> bool:
    """Dataclasses that compare by identity are the big ones, which runs share."""
    return is_dataclass(kind) and kind.__eq__ is object.__eq__


def pack(value: Any, shelf: Shelf) -> str:
    """Shelve a big dataclass and return its part's name. Doing so again costs nothing."""
    if value not in _names or _names[value] not in shelf:
        _names[value] = _put(json_bytes(_encode_fields(value, shelf)), "json", shelf)
    return _names[value]


def _put(data: bytes, suffix: str, shelf: Shelf) -> str:
    name = part_name(data, suffix)
    if name not in shelf:
        shelf.put(name, data)
    return name


def _encode_fields(value: Any, shelf: Shelf) -> dict[str, Any]:
    return {each.name: _encode(getattr(value, each.name), shelf) for each in fields(value)}


def _encode(value: Any, shelf: Shelf) -> Any:
    if _stands_alone(type(value)):
        return {"part": pack(value, shelf)}
    if is_dataclass(value):
        return _encode_fields(value, shelf)
    if isinstance(value, np.ndarray):
        file = io.BytesIO()
        np.save(file, value, allow_pickle=False)
        return {"part": _put(file.getvalue(), "npy", shelf)}
    if isinstance(value, csr_array):
        names = ("shape", "data", "indices", "indptr")
        return {name: _encode(getattr(value, name), shelf) for name in names}
    if isinstance(value, pd.DataFrame):
        columns = [[name, _encode(cells.tolist(), shelf)] for name, cells in value.items()]
        return {"index": _encode(value.index.to_numpy(np.int64), shelf), "columns": columns}
    if isinstance(value, Mapping):
        return {key: _encode(each, shelf) for key, each in value.items()}
    if isinstance(value, tuple | list):
        are_strings = all(isinstance(each, str) for each in value)
        if are_strings and len(value) + sum(map(len, value)) > _MAX_INLINE_CHARACTERS:
            strings = [each.encode("utf-8", "surrogatepass") for each in value]
            return {"part": _put(_END_OF_STRING.join(strings), "strings", shelf)}
        return [_encode(each, shelf) for each in value]
    return value


class Reader:
    """Turns parts back into dataclasses, sharing those that are still in use.

    Data that does not fit the type hints raises ValueError, TypeError or KeyError.
    """

    def __init__(self, fetch: Callable[[str], bytes]) -> None:
        self._fetch = fetch
        self._in_use: MutableMapping[tuple[type, str], Any] = WeakValueDictionary()
        self._budget = 0

    def read(self, kind: type[T], name: str) -> T:
        return self.decode(kind, {"part": name})

    def decode(self, kind: type[T], node: Any) -> T:
        # A file can name one part many times, so its size alone does not bound the memory.
        self._budget = 2 * MAX_UNPACKED_BYTES
        return self._decode(kind, node)

    def _spend(self, size: int) -> None:
        self._budget -= size
        if self._budget < 0:
            raise ValueError("it needs too much memory")

    def _part(self, node: Any) -> bytes:
        data = self._fetch(node["part"])
        self._spend(len(data))
        return data

    def _decode(self, kind: Any, node: Any) -> Any:
        origin, arguments = get_origin(kind), get_args(kind)
        if origin in (UnionType, Union):
            return self._decode(_member_for(arguments, node), node)
        if _stands_alone(kind):
            return self._shared(kind, node)
        if is_dataclass(kind):
            return self._dataclass(kind, node)
        if kind is np.ndarray:
            return self._array(node)
        if kind is csr_array:
            arrays = tuple(self._array(node[name]) for name in ("data", "indices", "indptr"))
            matrix = csr_array(arrays, shape=tuple(node["shape"]))
            matrix.check_format(full_check=True)  # compiled code trusts the indices
            return matrix
        if kind is pd.DataFrame:
            columns = {
                self._decode(str, name): pd.array(self._decode(tuple[str, ...], cells), dtype="str")
                for name, cells in node["columns"]
            }
            return pd.DataFrame(columns, index=self._array(node["index"]))
        if origin is tuple and arguments[0] is str and isinstance(node, dict):
            return self._strings(node)
        if origin is tuple and isinstance(node, list):
            return tuple(self._decode(arguments[0], each) for each in node)
        if origin in (Mapping, dict) and isinstance(node, dict):
            return {key: self._decode(arguments[1], each) for key, each in node.items()}
        if kind is Any or type(node) is kind or (kind is float and type(node) is int):
            return node
        if origin is Literal and node in arguments:
            return node
        raise TypeError(f"expected {kind}")

    def _shared(self, kind: type, node: Any) -> Any:
        value = self._in_use.get((kind, node["part"]))
        if value is None:
            value = self._dataclass(kind, parse_json(self._part(node)))
            self._in_use[kind, node["part"]] = value
        return value

    def _dataclass(self, kind: Any, node: Any) -> Any:
        hints = _hints(kind)
        return kind(**{name: self._decode(hints[name], each) for name, each in dict(node).items()})

    def _array(self, node: Any) -> np.ndarray:
        array = np.lib.format.read_array(io.BytesIO(self._part(node)), allow_pickle=False)
        if array.dtype.kind not in "biuf":
            raise TypeError("expected numbers")
        return array

    def _strings(self, node: Any) -> tuple[str, ...]:
        data = self._part(node)
        self._spend(_BYTES_PER_STRING * data.count(_END_OF_STRING))
        return tuple(each.decode("utf-8", "surrogatepass") for each in data.split(_END_OF_STRING))


def parse_json(data: bytes) -> Any:
    if len(data) > MAX_JSON_BYTES:
        raise ValueError("a JSON part is too large")
    return json.loads(data)


def _member_for(members: tuple[Any, ...], node: Any) -> Any:
    """The member of a union that `node` was written from."""
    if node is None:
        return NoneType if NoneType in members else members[0]
    if np.ndarray in members and "part" in node:
        return np.ndarray
    return members[0]
