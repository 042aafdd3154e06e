"""Background work, queued fairly. No Streamlit call is made here, so a click cannot end a job."""

import logging
import os
import threading
from collections.abc import Callable, Hashable
from typing import Generic, Literal, TypeVar

from coclust.errors import InputError, Stopped
from coclust.progress import Step

T = TypeVar("T")
State = Literal["waiting", "running", "done", "stopped", "failed"]

_LOG = logging.getLogger(__name__)
UNEXPECTED = "Something went wrong on our side. Your work is saved; the server's log has details."


class Job(Generic[T]):
    """`work` gets the job, to report through `on_step`, which honours Stop."""

    def __init__(self, key: Hashable, work: Callable[["Job[T]"], T], queue: "Queue") -> None:
        self.key = key
        self.state: State = "waiting"
        self.latest = Step("Starting", 0.0)
        self.steps: list[Step] = []  # those that carry values, for live charts
        self.result: T | None = None
        self.error = ""
        self._work = work
        self._queue = queue
        self._lock = threading.Lock()
        self._ended = threading.Event()
        queue.add(self)

    @property
    def active(self) -> bool:
        return self.state in ("waiting", "running")

    @property
    def place(self) -> int:
        """Its place in the queue, from 1; 0 once it has left."""
        return self._queue.place(self)

    def on_step(self, step: Step) -> None:
        if self.state == "stopped":
            raise Stopped
        self.latest = step
        if step.values:
            self.steps.append(step)

    def stop(self) -> None:
        self._queue.remove(self)
        self._move_to("stopped")

    def wait(self, seconds: float) -> None:
        self._ended.wait(seconds)

    def run(self) -> None:
        self._move_to("running")
        try:
            self.result = self._work(self)
            self._move_to("done")
        except Stopped:
            self._move_to("stopped")
        except InputError as error:
            self.error = str(error)
        except Exception:
            _LOG.exception("A background job failed")
            self.error = UNEXPECTED
        if self.error:
            self._move_to("failed")

    def _move_to(self, state: State) -> None:
        with self._lock:
            if self.active:
                self.state = state
            if not self.active:
                self._ended.set()


class Queue:
    """First come, first served, with at most `width` jobs running."""

    def __init__(self, width: int) -> None:
        self._free = width
        self._waiting: list[Job] = []
        self._lock = threading.Lock()

    def add(self, job: Job) -> None:
        with self._lock:
            self._waiting.append(job)
            if self._free:
                self._free -= 1
                # A daemon thread lets Ctrl-C end the server in the middle of a fit.
                threading.Thread(target=self._serve, daemon=True).start()

    def remove(self, job: Job) -> None:
        with self._lock:
            if job in self._waiting:
                self._waiting.remove(job)

    def place(self, job: Job) -> int:
        with self._lock:
            return self._waiting.index(job) + 1 if job in self._waiting else 0

    def _serve(self) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    self._free += 1
                    return
                job = self._waiting.pop(0)
            job.run()


# Three at least, so that one visitor's three views fill in together.
FITS = Queue(max(3, os.cpu_count() or 1))
# Sweeps and the like wait apart, or a few of them would hold up every fit.
LONG_JOBS = Queue(2)
