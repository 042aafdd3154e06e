"""A folder's finished sweep points. Each is on disk when `add` returns, whole or not at all."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from coclust.errors import InputError
from coclust.store.database import Database
from coclust.sweeps.fits import Point
from coclust.sweeps.grid import Sweep
from coclust.sweeps.results import Results

FILE_NAME = "sweeps.sqlite"
_CHOICES = "choices.json"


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
            return self._database.sizes().keys() - {_CHOICES}

    def choices(self) -> dict[str, Any]:
        """What the Compare page was last set to, so that a refresh shows the same sweep."""
        with self._database.transaction():
            return json.loads(self._database.get(_CHOICES)) if _CHOICES in self._database else {}

    def set_choices(self, choices: Mapping[str, Any]) -> None:
        with self._database.transaction(writing=True):
            self._database.put(_CHOICES, json.dumps(choices).encode())

    def _point(self, key: str) -> Point:
        head, _, labels = self._database.get(key).partition(b"\n")
        measures, notes, error = json.loads(head)
        return Point(key, measures, np.frombuffer(labels, np.uint8), tuple(notes), error)
