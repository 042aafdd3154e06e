"""Parts: big things, each stored once under a name made from its content.

docs/workspaces.md describes the format.
"""

import hashlib
import json
import re
from collections.abc import Callable, Iterable
from typing import Any, Generic, Protocol, TypeVar

import numpy as np

from coclust.errors import InputError

T = TypeVar("T")

MAX_JSON_BYTES = 32 * 2**20
END_OF_STRING = b"\xff"  # never occurs in UTF-8


DAMAGE = (
    ArithmeticError,
    AttributeError,
    EOFError,
    LookupError,
    MemoryError,
    RuntimeError,
    TypeError,
    ValueError,
)


class Unreadable(InputError):
    """One stored thing is damaged, or needs a later release."""


class Shelf(Protocol):
    """Where parts are put. A part that is there has all the parts that it refers to."""

    def __contains__(self, name: str) -> bool: ...
    def put(self, name: str, data: bytes) -> None: ...


class Origin(Protocol):
    """Where parts come from."""

    def fetch(self, name: str) -> bytes: ...
    def read(self, kind: type[T], name: str) -> T: ...


class Ref(Generic[T]):
    """A big thing that is at hand, or is read when it is asked for.

    What cannot be read thus fails alone, and is still copied whole from file to file.
    """

    def __init__(self, kind: type[T], name: str, origin: Origin | None, value: T | None = None):
        self.kind, self.name, self.origin, self.value = kind, name, origin, value

    @classmethod
    def to(cls, value: T) -> "Ref[T]":
        return cls(type(value), "", None, value)

    def get(self) -> T:
        if self.value is not None:
            return self.value
        assert self.origin is not None
        return self.origin.read(self.kind, self.name)

    def is_same(self, other: "Ref[T]") -> bool:
        return self is other or (bool(self.name) and self.name == other.name)


def part_name(data: bytes, suffix: str) -> str:
    return f"{hashlib.sha256(data).hexdigest()}.{suffix}"


def json_bytes(value: Any) -> bytes:
    def plain(each: Any) -> Any:
        if isinstance(each, np.generic | np.ndarray):
            return each.tolist()
        raise TypeError(f"{type(each).__name__} is not plain data")

    return json.dumps(value, separators=(",", ":"), default=plain).encode()


def parse_json(data: bytes) -> Any:
    if len(data) > MAX_JSON_BYTES:
        raise ValueError("a JSON part is too large")
    return json.loads(data)


def references(json_part: bytes) -> list[str]:
    return [name.decode() for name in re.findall(rb'\{"part":"([0-9a-f]{64}\.\w+)"\}', json_part)]


def reachable(names: Iterable[str], references_of: Callable[[str], list[str]]) -> set[str]:
    """`names`, and every part that they lead to."""
    found, waiting = set(), list(names)
    while waiting:
        name = waiting.pop()
        if name not in found and name.endswith(".json"):
            waiting += references_of(name)
        found.add(name)
    return found
