"""One person's studies, saved as they work."""

import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path

from coclust.errors import InputError
from coclust.workspace.database import CannotSave, Database
from coclust.workspace.file import check_fits_one_file, write_archive
from coclust.workspace.index import INDEX_NAME, read_index, write_index
from coclust.workspace.packing import Packer
from coclust.workspace.parts import reachable, references
from coclust.workspace.records import Index
from coclust.workspace.saved_runs import RunKeeper
from coclust.workspace.unpacking import DAMAGE, Reader, Unreadable

Update = Callable[[Index], Index]

_SMALL_CHANGE = 2**20  # names, notes and edits are saved even in a full workspace


class Workspace:
    """A change is on disk when its call returns, whole or not at all. Any number of threads,
    processes and Workspace objects may use one folder at once.

    Memory holds a change instead if there is no folder, if the user has not made anything yet, or
    if saving fails. In the last case `problem` says why, and the next change tries again.
    """

    def __init__(
        self,
        folder: Path | None = None,
        quota_bytes: int = 2 * 2**30,
        admit: Callable[[], None] = lambda: None,
    ) -> None:
        """`admit` is asked before the folder is made, and may raise CannotSave."""
        self.folder, self.quota_bytes, self.problem = folder, quota_bytes, ""
        self._admit = admit
        self._database = Database(folder / "workspace.sqlite") if folder else None
        self.reader, self.runs = Reader(self._fetch), RunKeeper()
        self._stored = b"", Index()
        self._unsaved: tuple[Index, Index] | None = None  # what was stored, and what it became
        self._references: dict[str, list[str]] = {}
        self._lock = threading.RLock()

    @property
    def is_on_disk(self) -> bool:
        return bool(self._database and self._database.size_bytes())

    def index(self) -> Index:
        with self._lock:
            return self._with_unsaved(self._read())

    def change(self, update: Update, *, by_user: bool = True, needs_room: bool = False) -> None:
        """Apply `update` to the latest index. It may be called twice, so it must be quick and pure.

        What `needs_room` can be had again, such as a run or an upload. If it cannot be saved it is
        refused with CannotSave, and does not hold up the user's own work.
        """
        with self._lock:
            if self._database and (by_user or self.is_on_disk):
                try:
                    self._write(lambda stored: update(self._with_unsaved(stored)), needs_room)
                    self._unsaved, self.problem = None, ""
                    return
                except CannotSave as error:
                    if needs_room:
                        raise
                    self.problem = (
                        f"{error} Your latest changes are not saved yet, and last only until the "
                        "app stops. To keep them, download your study on the Export page."
                    )
            stored = self._read()
            self._unsaved = stored, update(self._with_unsaved(stored))

    def remove(self, update: Update) -> None:
        """A change that deletes, which must reach the disk even while others cannot."""
        with self._lock:
            whole = update(self.index())
            if self.is_on_disk:
                self._write(update, needs_room=False)
            if self._unsaved:
                self._unsaved = self._read(), whole
                self.change(lambda index: index, by_user=False)
            self.reader.recent.clear()
            self.runs = RunKeeper()

    def delete_study(self, study_id: str) -> None:
        def without(index: Index) -> Index:
            studies = {key: each for key, each in index.studies.items() if key != study_id}
            return replace(index, studies=studies, open=index.open * (index.open != study_id))

        self.remove(without)

    def delete_all(self) -> None:
        with self._lock:
            try:
                for database in self._databases():
                    database.delete()
            except OSError as error:
                raise InputError(f"{self.folder} cannot be deleted: {error.strerror}.") from error
            self.reader, self.runs = Reader(self._fetch), RunKeeper()
            self._stored, self._unsaved, self.problem = (b"", Index()), None, ""
            if self.folder:
                with suppress(OSError):  # it stays if anything else lies in it
                    self.folder.rmdir()

    def size_bytes(self) -> int:
        return sum(database.size_bytes() for database in self._databases())

    def check_downloadable(self) -> None:
        """Raise the InputError that `to_bytes()` would, without making the file."""
        if self._database:
            with self._database.transaction():
                check_fits_one_file(sum(self._database.sizes().values()))

    def to_bytes(self, study_id: str = "") -> bytes:
        """Everything as one file, or all of one study."""
        with self._lock, self._database.transaction() if self._database else nullcontext():
            index = self.index()
            if study_id:
                index = Index({study_id: index.studies[study_id]}, study_id)
            return write_archive(replace(index, opened_files=()))

    def _databases(self) -> list[Database]:
        """Ours, and those that other features keep beside it, such as finished sweep points."""
        return [Database(path) for path in self.folder.glob("*.sqlite")] if self.folder else []

    def _fetch(self, name: str) -> bytes:
        assert self._database
        with self._database.transaction():
            return self._database.get(name)

    def _read(self) -> Index:
        if not self._database or not (self._stored[0] or self.is_on_disk):
            return self._stored[1]
        with self._database.transaction():
            data = self._database.get(INDEX_NAME) if INDEX_NAME in self._database else b""
            if data != self._stored[0]:
                try:
                    index = read_index(data, self.reader) if data else Index()
                except InputError:
                    raise
                except DAMAGE as error:
                    raise InputError(f"The workspace in {self.folder} is damaged.") from error
                # Now, within the transaction: the next change of a study removes its old part.
                for study in index.studies.values():
                    with suppress(Unreadable):
                        study.value = study.get()
                self._stored = data, index
        return self._stored[1]

    def _with_unsaved(self, stored: Index) -> Index:
        if not self._unsaved:
            return stored
        before, after = self._unsaved
        if stored is before:
            return after
        # Another process has written meanwhile. Its studies stand, but for those changed here.
        changed = {
            key: ref for key, ref in after.studies.items() if before.studies.get(key) is not ref
        }
        return replace(after, studies={**stored.studies, **changed})

    def _write(self, update: Update, needs_room: bool) -> None:
        database = self._database
        assert database
        if not self.is_on_disk:
            self._admit()
        with database.transaction(writing=True):
            before = self._read()
            after = update(before)
            if after == before:
                return
            size, packer = database.pending_bytes(), Packer(database)
            data = write_index(after, packer)
            database.put(INDEX_NAME, data)
            used = {INDEX_NAME, *reachable(references(data), self._references_of)}
            database.remove(database.sizes().keys() - used)
            self._references = {
                name: self._references[name] for name in used & self._references.keys()
            }
            allowed = size + (0 if needs_room else _SMALL_CHANGE)
            if database.pending_bytes() > max(self.quota_bytes, allowed):
                raise CannotSave(
                    f"The workspace is full ({self.quota_bytes / 2**20:,.0f} MB). On the Export "
                    "page, delete runs or studies that you no longer need."
                )
        # A study is read back, which swaps the things that it held for references to them.
        studies = {id(ref.value) for ref in after.studies.values()}
        self.reader.remember(each for each in packer.packed if id(each) not in studies)

    def _references_of(self, name: str) -> list[str]:
        if name not in self._references:
            try:
                self._references[name] = references(self._fetch(name))
            except KeyError:
                return []
        return self._references[name]
