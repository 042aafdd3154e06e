"""A bounded memory of results that can be computed again."""

import math
import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

T = TypeVar("T")

MOST_ENTRIES = 30_000_000  # of sparse matrices in one cache: about 360 MB for each copy of them
_SECONDS_BETWEEN_LOOKS = 0.1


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

    def clear(self) -> None:
        with self._changed:
            self._results.clear()
