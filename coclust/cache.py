"""A bounded memory of results that can be computed again."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

MOST_ENTRIES = 30_000_000  # of sparse matrices in one cache: about 360 MB for each copy of them


class Cache:
    """Keeps the results used last. Threads that want the same key compute it once.

    `entries` counts a result's matrix entries, so that fewer large results are kept than small.
    """

    def __init__(self, size: int, entries: Callable[[Any], int] = lambda result: 0) -> None:
        self._size = size
        self._entries = entries
        self._results: OrderedDict[Hashable, Any] = OrderedDict()
        self._key_locks: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
        self._lock = threading.Lock()

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        with self._lock:
            key_lock = self._key_locks.setdefault(key, threading.RLock())
        with key_lock:
            with self._lock:
                if key in self._results:
                    self._results.move_to_end(key)
                    return self._results[key]
            result = compute()
            with self._lock:
                self._results[key] = result
                while len(self._results) > 1 and self._is_too_full():
                    self._results.popitem(last=False)
            return result

    def _is_too_full(self) -> bool:
        held = self._results.values()
        return len(held) > self._size or sum(map(self._entries, held)) > MOST_ENTRIES

    def clear(self) -> None:
        with self._lock:
            self._results.clear()
