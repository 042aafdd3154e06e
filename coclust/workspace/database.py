"""Named parts in one SQLite file, changed all at once or not at all."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import pyarrow as pa

from coclust.errors import InputError

_SET_UP = """
    PRAGMA auto_vacuum = FULL;
    PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS parts (name TEXT PRIMARY KEY, size INTEGER, zstd BLOB);
"""
_locks: WeakValueDictionary[Path, Any] = WeakValueDictionary()
_locks_lock = threading.Lock()


class CannotSave(InputError):
    """The disk or the quota is full, or the folder is read-only. Nothing was changed."""


class Database:
    """Parts are read and written inside `transaction`. Threads and processes take turns.

    Reading writes nothing, so it works on a disk that is full or read-only.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection
        self._is_open = False
        with _locks_lock:
            self._lock = _locks.setdefault(path.resolve(), threading.RLock())

    @contextmanager
    def transaction(self, writing: bool = False) -> Iterator[None]:
        with self._lock:
            if self._is_open and not writing:  # a part that is read in the middle of a change
                yield
                return
            try:
                with closing(self._connect(writing)) as self._connection, self._connection:
                    self._connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                    self._is_open = True
                    yield
            except (sqlite3.Error, OSError) as error:
                raise (CannotSave if writing else InputError)(
                    f"The workspace in {self.path.parent} cannot be "
                    f"{'saved' if writing else 'read'}: {error}."
                ) from error
            finally:
                self._is_open = False

    def _connect(self, writing: bool) -> sqlite3.Connection:
        if not writing and self.size_bytes():
            return sqlite3.connect(self.path, timeout=120, isolation_level=None)
        if writing and not self.path.exists():
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
        place = self.path if writing else ":memory:"
        connection = sqlite3.connect(place, timeout=120, isolation_level=None)
        connection.executescript(_SET_UP)
        return connection

    def __contains__(self, name: str) -> bool:
        return bool(self._rows("SELECT 1 FROM parts WHERE name = ?", name))

    def sizes(self) -> dict[str, int]:
        """Every part's size when unpacked."""
        return dict(self._rows("SELECT name, size FROM parts"))

    def get(self, name: str) -> bytes:
        """A part that is missing or damaged raises KeyError."""
        for size, packed in self._rows("SELECT size, zstd FROM parts WHERE name = ?", name):
            with suppress(OSError, pa.ArrowException):
                return pa.decompress(packed, size, codec="zstd", asbytes=True)
        raise KeyError(name)

    def put(self, name: str, data: bytes) -> None:
        packed = pa.compress(data, codec="zstd", asbytes=True)
        self._rows("REPLACE INTO parts VALUES (?, ?, ?)", name, len(data), packed)

    def remove(self, names: Iterable[str]) -> None:
        for name in names:
            self._rows("DELETE FROM parts WHERE name = ?", name)

    def pending_bytes(self) -> int:
        """The file's size once this transaction is committed."""
        [(size,)] = self._rows(
            "SELECT (page_count - freelist_count) * page_size "
            "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        return size

    def size_bytes(self) -> int:
        with self._lock:
            return self.path.stat().st_size if self.path.exists() else 0

    def delete(self) -> None:
        with self._lock:
            self.path.unlink(missing_ok=True)
            Path(f"{self.path}-journal").unlink(missing_ok=True)

    def _rows(self, statement: str, *values: Any) -> list[Any]:
        return self._connection.execute(statement, values).fetchall()
