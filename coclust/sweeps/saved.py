"""A folder's finished sweep points. Each is on disk when `add` returns, whole or not at all."""

import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from coclust.errors import InputError
from coclust.sweeps.fits import Point
from coclust.sweeps.grid import Sweep
from coclust.sweeps.results import Results
from coclust.workspace.database import Database

FILE_NAME = "sweeps.sqlite"


class SweepStore:
    """Points are found by their cells' keys, so sweeps that overlap share them."""

    def __init__(self, folder: Path, most_bytes: int | None = None) -> None:
        self._database = Database(folder / FILE_NAME)
        self._most_bytes = most_bytes

    def results(self, sweep: Sweep, fingerprint: str) -> Results:
        keys = [cell.key(fingerprint) for cell in sweep.cells]
        with self._database.transaction():
            points = {key: self._point(key) for key in keys if key in self._database}
        return Results(sweep, fingerprint, points)

    def add(self, point: Point) -> None:
        head = json.dumps([point.measures, point.notes, point.error]).encode()
        with self._database.transaction(writing=True):
            self._database.put(point.key, head + b"\n" + point.doc_labels.tobytes())
            if self._most_bytes and self._database.pending_bytes() > self._most_bytes:
                raise InputError(
                    f"The room for sweep results is full ({self._most_bytes / 2**20:,.0f} MB). "
                    "Download those that you need, and delete some to go on."
                )

    def remove(self, keys: Iterable[str]) -> None:
        with self._database.transaction(writing=True):
            self._database.remove(keys)

    def point_keys(self) -> set[str]:
        with self._database.transaction():
            return set(self._database.sizes())

    def _point(self, key: str) -> Point:
        head, _, labels = self._database.get(key).partition(b"\n")
        measures, notes, error = json.loads(head)
        return Point(key, measures, np.frombuffer(labels, np.uint8), tuple(notes), error)
