"""JSON and parts back to dataclasses. Nothing is built that the schema does not ask for."""

import io
import threading
from collections.abc import Callable, Iterable, Mapping, MutableMapping
from dataclasses import is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin
from weakref import WeakValueDictionary

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.cache import is_big
from coclust.errors import InputError
from coclust.limits import MAX_UNPACKED_BYTES
from coclust.settings import Settings
from coclust.workspace.checks import check
from coclust.workspace.packing import PART_NAMES
from coclust.workspace.parts import (
    DAMAGE,
    END_OF_STRING,
    Ref,
    Unreadable,
    json_bytes,
    parse_json,
    part_name,
)
from coclust.workspace.saved_runs import SavedRun
from coclust.workspace.schema import is_row, stored_fields

T = TypeVar("T")

_BYTES_PER_STRING = 64  # what Python needs to hold even an empty one
# How many stay in memory after use: the three views' runs and the user's themes, with room.
_MOST_RECENT = {SavedRun: 5}  # and one of any other kind


class Reader:
    """Turns parts back into dataclasses, sharing those that are still in use.

    `fetch` raises LookupError for a part that is missing or damaged.
    """

    def __init__(self, fetch: Callable[[str], bytes]) -> None:
        self._fetch = fetch
        self._migrated: dict[str, bytes] = {}  # parts made from an older format, not yet stored
        self.recent: dict[type, list[Any]] = {}
        self._in_use: MutableMapping[tuple[type, str], Any] = WeakValueDictionary()
        self._thread = threading.local()

    def fetch(self, name: str) -> bytes:
        return self._migrated.get(name) or self._fetch(name)

    def node(self, name: str) -> Any:
        """For a migration: a JSON part as it was written."""
        return parse_json(self.fetch(name))

    def added(self, node: Any) -> dict[str, str]:
        """For a migration: a reference to a new JSON part."""
        self.put(name := part_name(data := json_bytes(node), "json"), data)
        return {"part": name}

    def put(self, name: str, data: bytes) -> None:
        self._migrated[name] = data

    def __contains__(self, name: str) -> bool:
        return name in self._migrated

    def read(self, kind: type[T], name: str) -> T:
        try:
            value = self.decode(kind, {"part": name})
        except DAMAGE as error:
            noun = kind.__name__.removesuffix("Record").removeprefix("Saved").lower()
            cause = f" {error}" if isinstance(error, InputError) else ""
            raise Unreadable(
                f"This {noun} cannot be read: it is damaged, or needs a later release.{cause}"
            ) from error
        self._keep(value)
        return value

    def decode(self, kind: type[T], node: Any) -> T:
        """Data that does not fit the schema raises one of DAMAGE."""
        # A file can name one part many times, so its size alone does not bound the memory.
        self._thread.budget = 2 * MAX_UNPACKED_BYTES
        return self._decode(kind, node)

    def remember(self, values: Iterable[Any]) -> None:
        """These were just stored, so reading them back can give the very same objects."""
        for value in values:
            self._in_use[type(value), PART_NAMES[value]] = value

    def _keep(self, value: Any) -> None:
        others = [each for each in self.recent.get(type(value), ()) if each is not value]
        self.recent[type(value)] = [*others, value][-_MOST_RECENT.get(type(value), 1) :]

    def _spend(self, size: int) -> None:
        self._thread.budget -= size
        if self._thread.budget < 0:
            raise ValueError("it needs too much memory")

    def _part(self, node: Any) -> bytes:
        data = self.fetch(node["part"])
        self._spend(len(data))
        return data

    def _decode(self, kind: Any, node: Any) -> Any:
        if kind is Any or type(node) is kind or (kind is float and type(node) is int):
            return node
        origin, arguments = get_origin(kind), get_args(kind)
        if origin in (UnionType, Union):
            return self._decode(_member_for(arguments, node), node)
        if origin is Ref:
            return Ref(arguments[0], self._decode(str, node["part"]), self)
        if kind is Settings:
            return Settings.of(**node)
        if is_big(kind):
            return self._shared(kind, node)
        if is_dataclass(kind):
            return self._dataclass(kind, node)
        if kind is bytes:
            return self._part(node)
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
        if origin is tuple:
            return self._tuple(arguments, node)
        if origin in (Mapping, dict) and arguments[0] is int and isinstance(node, dict) and node:
            return dict(
                zip(*(self._whole_numbers(node[name]) for name in ("keys", "values")), strict=True)
            )
        if origin in (Mapping, dict):
            pairs = node.items() if isinstance(node, dict) else node
            key_kind, value_kind = arguments
            return {self._decode(key_kind, k): self._decode(value_kind, v) for k, v in pairs}
        if origin is Literal and node in arguments:
            return node
        raise TypeError(f"expected {kind}")

    def _tuple(self, kinds: tuple[Any, ...], node: Any) -> tuple[Any, ...]:
        if kinds[0] is str and isinstance(node, dict):
            data = self._part(node)
            self._spend(_BYTES_PER_STRING * data.count(END_OF_STRING))
            return tuple(
                each.decode("utf-8", "surrogatepass") for each in data.split(END_OF_STRING)
            )
        if is_row(kinds[0]) and isinstance(node, dict):
            names = {
                stored: attribute for stored, (attribute, _) in stored_fields(kinds[0]).items()
            }
            columns = {names[stored]: self._whole_numbers(each) for stored, each in node.items()}
            rows = zip(*columns.values(), strict=True)
            return tuple(kinds[0](**dict(zip(columns, row, strict=True))) for row in rows)
        if not isinstance(node, list):
            raise TypeError("expected a list")
        if kinds[-1] is Ellipsis:
            return tuple(self._decode(kinds[0], each) for each in node)
        return tuple(self._decode(*pair) for pair in zip(kinds, node, strict=True))

    def _shared(self, kind: type, node: Any) -> Any:
        value = self._in_use.get((kind, node["part"]))
        if value is None:
            value = self._dataclass(kind, parse_json(self._part(node)))
            check(value)
            PART_NAMES[value] = node["part"]
            self._in_use[kind, node["part"]] = value
        return value

    def _dataclass(self, kind: Any, node: Any) -> Any:
        schema = stored_fields(kind)
        return kind(
            **{schema[name][0]: self._decode(schema[name][1], each) for name, each in node.items()}
        )

    def _whole_numbers(self, node: Any) -> list[int]:
        array = self._array(node)
        if array.ndim != 1 or array.dtype.kind == "f":
            raise TypeError("expected a list of whole numbers")
        self._spend(_BYTES_PER_STRING * len(array))
        return array.tolist()

    def _array(self, node: Any) -> np.ndarray:
        array = np.lib.format.read_array(io.BytesIO(self._part(node)), allow_pickle=False)
        if array.dtype.kind not in "biuf":
            raise TypeError("expected numbers")
        return array


def _member_for(members: tuple[Any, ...], node: Any) -> Any:
    """The member of a union that `node` was written from."""
    if node is None:
        return NoneType if NoneType in members else members[0]
    if np.ndarray in members and "part" in node:
        return np.ndarray
    return type(node) if type(node) in members else members[0]
