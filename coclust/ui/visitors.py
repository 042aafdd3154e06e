"""What the server holds for each visitor. Work lies on disk; memory holds only what is in use."""

import hashlib
import os
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from coclust.features.model import Features
from coclust.paths import WORKSPACE_FILE_VARIABLE, workspaces_folder
from coclust.run import Run
from coclust.settings import Settings
from coclust.study.open_study import OpenStudy
from coclust.study.opening import open_file
from coclust.ui.jobs import FITS, Job, Queue
from coclust.workspace.database import CannotSave
from coclust.workspace.saved_runs import SavedRun
from coclust.workspace.workspace import Workspace

T = TypeVar("T")

_MOST_VISITORS, _MOST_ENTRIES = 48, 100_000_000  # in memory; the entries of their runs' matrices


class Visitor:
    """Shared by all of one browser's tabs, and kept across refreshes."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.jobs: dict[str, Job] = {}  # by slot
        self.latest_runs: dict[str, Run] = {}  # by method
        self.unsaved_run = ""  # why the latest run could not be saved
        self.links_followed = 0  # so that a tab can tell when another has taken one's settings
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

    def keep_run(self, study: OpenStudy, run: Run, asked: Settings, shown: bool = True) -> None:
        """A full workspace must not hide a result, so the page shows the problem beside it."""
        if shown:
            self.latest_runs[asked.method] = run
        try:
            study.save_run(run, asked, shown)
        except CannotSave as error:
            self.unsaved_run = f"This run is shown, but not saved. {error}"

    def forget(self) -> None:
        """Stop every job and drop what memory holds, after the workspace was changed wholesale."""
        for slot in list(self.jobs):
            self.drop_job(slot)
        self.latest_runs.clear()
        self.unsaved_run = ""

    @property
    def busy(self) -> bool:
        return any(job.active for job in list(self.jobs.values()))


_visitors: OrderedDict[Path, Visitor] = OrderedDict()
_lock = threading.Lock()


def find_visitor(cookie: str) -> Visitor:
    folder = _folder_of(cookie.encode())
    with _lock:
        if folder not in _visitors:
            _visitors[folder] = Visitor(_workspace_of(cookie, folder))
            _make_room()
        _visitors.move_to_end(folder)
        return _visitors[folder]


def _folder_of(key: bytes) -> Path:
    # Hashed, so that a folder's name, which its owner sees, cannot serve as the cookie.
    return workspaces_folder() / hashlib.sha256(key).hexdigest()[:32]


def _make_room() -> None:
    """Those whose work could not be saved go last, as memory is all that holds it."""
    for oldest in sorted(
        list(_visitors)[:-1], key=lambda each: bool(_visitors[each].workspace.problem)
    ):
        if not _memory_is_too_full():
            break
        if not _visitors[oldest].busy:
            del _visitors[oldest]


def _memory_is_too_full() -> bool:
    features: set[Features | None] = set()
    for each in _visitors.values():
        runs = (*list(each.latest_runs.values()), *each.workspace.reader.recent.get(SavedRun, ()))
        features.update([run.features for run in runs], each.workspace.runs.in_memory())
    entries = sum(each.joint.nnz for each in features if each)
    return len(_visitors) > _MOST_VISITORS or entries > _MOST_ENTRIES


def _workspace_of(cookie: str, folder: Path) -> Workspace:
    quota = int(os.environ.get("COCLUST_QUOTA_MB", 2048)) * 2**20
    workspace = Workspace(folder, quota, partial(_admit, folder))
    if given := _given_file(os.environ.get(WORKSPACE_FILE_VARIABLE, "")):
        open_file(workspace, given, from_host=True)
        # Format 1 kept the work on such a file in a folder of its own.
        apart = Workspace(_folder_of(cookie.encode() + hashlib.sha256(given).digest()))
        if apart.is_on_disk:
            open_file(workspace, apart.to_bytes())
            apart.delete_all()
    return workspace


def _admit(folder: Path) -> None:
    most = int(os.environ.get("COCLUST_MAX_WORKSPACES", 200))
    if not folder.exists() and len(list(folder.parent.glob("*"))) >= most:
        raise CannotSave(
            f"This server holds its limit of {most:,} workspaces. Ask its host to raise "
            "COCLUST_MAX_WORKSPACES, or to clear workspaces that are no longer needed."
        )


@cache
def _given_file(path: str) -> bytes:
    return Path(path).read_bytes() if path else b""
