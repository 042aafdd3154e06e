"""The one way to remember a result that can be computed again.

Put `@cached` on a function. It keeps its results in a `Cache`, which the few callers use directly
that must be able to stop while they wait for another thread. A constant, such as a stop list that
is read once, needs only `functools.cache`.
"""

import math
import threading
from collections.abc import Callable, Hashable
from dataclasses import is_dataclass
from functools import wraps
from typing import Any, ParamSpec, TypeVar
from weakref import WeakKeyDictionary, WeakSet, ref

from cachetools import LRUCache

T = TypeVar("T")
P = ParamSpec("P")

MOST_ENTRIES = 30_000_000  # of sparse matrices in one cache: about 360 MB for each copy of them
_SECONDS_BETWEEN_LOOKS = 0.1
_all_caches: WeakSet["Cache"] = WeakSet()
_lock = threading.RLock()


class Cache:
    """Keeps the results used last. Threads that want the same key compute it once.

    `entries` counts a result's matrix entries, so that fewer large results are kept than small.
    """

    def __init__(self, size: int, entries: Callable[[Any], int] = lambda result: 0) -> None:
        def places(result: Any) -> int:
            return min(max(1, math.ceil(size * entries(result) / MOST_ENTRIES)), size)

        self._results: LRUCache[Hashable, Any] = LRUCache(size, places)
        self._under_way: set[Hashable] = set()
        self._changed = threading.Condition()
        with _lock:
            _all_caches.add(self)

    def get(
        self,
        key: Hashable,
        compute: Callable[[], T],
        while_waiting: Callable[[], None] = lambda: None,
    ) -> T:
        """`while_waiting` is called while another thread computes `key`, and may raise Stopped."""
        with self._changed:
            while key in self._under_way:
                while_waiting()
                self._changed.wait(_SECONDS_BETWEEN_LOOKS)
            if key in self._results:
                return self._results[key]
            self._under_way.add(key)
        try:
            result = compute()
            with self._changed:
                self._results[key] = result
            return result
        finally:
            with self._changed:
                self._under_way.remove(key)
                self._changed.notify_all()

    def peek(self, key: Hashable) -> Any:
        """The result for `key`, or None if it is not held."""
        with self._changed:
            return self._results.get(key)

    def results(self) -> list[Any]:
        with self._changed:
            return list(self._results.values())

    def clear(self) -> None:
        with self._changed:
            self._results.clear()


def cached(
    by: Callable[..., tuple[Hashable, ...]] = lambda *arguments: arguments,
    size: int = 4,
    entries: Callable[[Any], int] = lambda result: 0,
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Remember a function's last `size` results. Callers must not change them.

    `by` takes the function's arguments, and gives all that the result depends on. If that starts
    with a big object, such as a matrix, each such object has `size` results of its own, which are
    dropped with it. They must then not refer to that object, or it would never go.
    """

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        common = Cache(size, entries)
        own: WeakKeyDictionary[Hashable, Cache] = WeakKeyDictionary()

        @wraps(function)
        def remembered(*arguments: P.args, **options: P.kwargs) -> T:
            key, cache = by(*arguments, **options), common
            if key and is_big(type(key[0])):
                with _lock:
                    cache = own.get(key[0]) or own.setdefault(key[0], Cache(size, entries))
            key = tuple(ref(each) if is_big(type(each)) else each for each in key)
            return cache.get(key, lambda: function(*arguments, **options))

        return remembered

    return decorate


def is_big(kind: Any) -> bool:
    """The project's big objects are the dataclasses that compare by identity."""
    return is_dataclass(kind) and kind.__eq__ is object.__eq__


def forget_all() -> None:
    """Empty every cache, so that nothing of a deleted text stays in memory."""
    with _lock:
        caches = list(_all_caches)
    for each in caches:
        each.clear()
