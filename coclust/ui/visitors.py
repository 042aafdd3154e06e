"""What the server holds for each visitor. Work lies on disk; memory holds only what is in use."""

import hashlib
import os
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TypeVar

from coclust.analysis.inheritance import inherited_annotations
from coclust.corpus.model import Corpus
from coclust.errors import InputError
from coclust.paths import WORKSPACE_FILE_VARIABLE, workspaces_folder
from coclust.run import Run
from coclust.store.workspace import Workspace
from coclust.themes import Themes
from coclust.ui.jobs import FITS, Job, Queue

T = TypeVar("T")

_MOST_VISITORS, _MOST_ENTRIES = 48, 100_000_000  # in memory; the entries of their runs' matrices


class Visitor:
    """Shared by all of one browser's tabs, and kept across refreshes."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.jobs: dict[str, Job] = {}  # by slot
        self.latest_runs: dict[str, Run] = {}  # by method
        self.corpus_in_use: Corpus | None = None  # the workspace holds it only weakly
        self.save_problem = ""
        self._lock = threading.Lock()

    def job(
        self, slot: str, key: Hashable, work: Callable[[Job[T]], T], queue: Queue = FITS
    ) -> Job[T]:
        """The slot's job if it has this key; otherwise a new one, which stops and replaces it."""
        with self._lock:
            held = self.jobs.get(slot)
            if held is None or held.key != key:
                if held:
                    held.stop()
                held = self.jobs[slot] = Job(key, work, queue)
            return held

    def drop_job(self, slot: str) -> None:
        if job := self.jobs.pop(slot, None):
            job.stop()

    def save(self, write: Callable[[Workspace], None]) -> None:
        """A full workspace must not hide a result, so the page shows the problem beside it."""
        try:
            write(self.workspace)
        except InputError as error:
            self.save_problem = str(error)

    def save_run(self, run: Run, earlier: Run | None) -> None:
        """A new run takes the user's names for the clusters that it shares with `earlier`."""
        if self.workspace.has_run(run.id):
            return
        if earlier and earlier.id != run.id:
            named = replace(
                earlier, themes=Themes(annotations=self.workspace.annotations(earlier.id))
            )
            run = replace(run, themes=Themes(annotations=inherited_annotations(named, run)))
        self.save(lambda workspace: workspace.save_run(run))

    def forget(self) -> None:
        """Stop every job and drop what memory holds, after the workspace was changed wholesale."""
        for slot in list(self.jobs):
            self.drop_job(slot)
        self.latest_runs.clear()
        self.corpus_in_use = None
        self.save_problem = ""

    @property
    def busy(self) -> bool:
        return any(job.active for job in list(self.jobs.values()))


_visitors: OrderedDict[Path, Visitor] = OrderedDict()
_lock = threading.Lock()


def find_visitor(cookie: str) -> Visitor:
    opened = _opened_file(os.environ.get(WORKSPACE_FILE_VARIABLE, ""))
    # Hashed, so that a folder's name, which its owner sees, cannot serve as the cookie.
    name = hashlib.sha256(cookie.encode() + _digest(opened)).hexdigest()[:32]
    folder = workspaces_folder() / name
    with _lock:
        if folder not in _visitors:
            _visitors[folder] = _admit(folder, opened)
        _visitors.move_to_end(folder)
        for oldest in list(_visitors)[:-1]:
            if not _memory_is_too_full():
                break
            if not _visitors[oldest].busy:
                del _visitors[oldest]
        return _visitors[folder]


def _memory_is_too_full() -> bool:
    runs = [run for each in _visitors.values() for run in list(each.latest_runs.values())]
    entries = sum(features.joint.nnz for features in {run.features for run in runs})
    return len(_visitors) > _MOST_VISITORS or entries > _MOST_ENTRIES


def _admit(folder: Path, opened: bytes) -> Visitor:
    most = int(os.environ.get("COCLUST_MAX_WORKSPACES", 200))
    if not folder.exists() and len(list(folder.parent.glob("*"))) >= most:
        raise InputError(
            f"This server holds its limit of {most:,} workspaces. Ask its host to raise "
            "COCLUST_MAX_WORKSPACES, or to clear workspaces that are no longer needed."
        )
    workspace = Workspace(folder, int(os.environ.get("COCLUST_QUOTA_MB", 2048)) * 2**20)
    if opened and not workspace.corpora():
        workspace.merge(opened)
    return Visitor(workspace)


@cache
def _opened_file(path: str) -> bytes:
    return Path(path).read_bytes() if path else b""


@cache
def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest() if data else b""
