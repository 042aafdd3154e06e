"""Named parts in one SQLite file, changed all at once or not at all."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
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


class Database:
    """Parts are read and written inside `transaction`. Threads and processes take turns."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection
        with _locks_lock:
            self._lock = _locks.setdefault(path.resolve(), threading.Lock())

    @contextmanager
    def transaction(self, writing: bool = False) -> Iterator[None]:
        with self._lock:
            try:
                with closing(self._connect(writing)) as self._connection, self._connection:
                    self._connection.executescript(_SET_UP)
                    self._connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                    yield
            except (sqlite3.Error, OSError) as error:
                raise InputError(
                    f"The workspace in {self.path.parent} cannot be "
                    f"{'saved' if writing else 'read'}: {error}."
                ) from error

    def _connect(self, writing: bool) -> sqlite3.Connection:
        if not self.path.exists():
            if not writing:
                return sqlite3.connect(":memory:")
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
        return sqlite3.connect(self.path, timeout=120, isolation_level=None)

    def __contains__(self, name: str) -> bool:
        return bool(self._rows("SELECT 1 FROM parts WHERE name = ?", name))

    def sizes(self) -> dict[str, int]:
        """Every part's size when unpacked."""
        return dict(self._rows("SELECT name, size FROM parts"))

    def get(self, name: str) -> bytes:
        [(size, packed)] = self._rows("SELECT size, zstd FROM parts WHERE name = ?", name)
        return pa.decompress(packed, size, codec="zstd", asbytes=True)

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
