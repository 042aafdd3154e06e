"""Runs a fit's tasks on every core, while the calling thread reports progress."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

import numpy as np
from numba import config

from coclust.errors import Stopped
from coclust.progress import OnStep, Step

T = TypeVar("T")
Task = Callable[[np.random.Generator], T]

_SECONDS_BETWEEN_STEPS = 0.2


class Workers:
    """Each task gets its own random numbers, so results do not depend on the number of threads."""

    def __init__(self, seed: int, on_step: OnStep) -> None:
        self._rng = np.random.default_rng(seed)
        self._on_step = on_step
        self._progress = 0.0
        self._ended = threading.Event()
        self._pool = ThreadPoolExecutor(config.NUMBA_NUM_THREADS)  # type: ignore[attr-defined]

    def check(self) -> None:
        """Tasks call this often, so that they end soon after the fit is stopped."""
        if self._ended.is_set():
            raise Stopped

    def run(self, stage: str, until: float, tasks: Sequence[Task[T]]) -> list[T]:
        """The tasks' results. `until` is the fit's progress once they are done."""
        until = max(until, self._progress)  # a second search does not take the bar back
        rngs = self._rng.spawn(len(tasks))
        futures = [self._pool.submit(task, rng) for task, rng in zip(tasks, rngs, strict=True)]
        waiting = set(futures)
        while waiting:
            done = 1 - len(waiting) / len(futures)
            self._on_step(Step(stage, self._progress + done * (until - self._progress)))
            waiting = wait(waiting, _SECONDS_BETWEEN_STEPS).not_done
        self._progress = until
        return [future.result() for future in futures]

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *error: object) -> None:
        self._ended.set()
        self._pool.shutdown(cancel_futures=True)
