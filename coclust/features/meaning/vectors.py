"""Texts to sentence vectors. Each text is encoded once, whatever corpus or run it turns up in."""

import hashlib
import threading
from collections.abc import Iterable, Sequence

import numpy as np
from cachetools import LRUCache

from coclust.features.meaning.encoder import ENCODING, fetch
from coclust.progress import OnStep, Step, ignore_step

_REMEMBERED_BYTES = 2**29
_TEXTS_AT_ONCE = 2048  # what a stopped run has encoded is kept, to within so many

_vectors: LRUCache[bytes, bytes] = LRUCache(_REMEMBERED_BYTES, getsizeof=len)
_lock = threading.Lock()


def sentence_vectors(texts: Sequence[str], model: str, on_step: OnStep = ignore_step) -> np.ndarray:
    """A unit vector for each text. Raises NoModel, but only if some text is new."""
    keys = [_key(model, text) for text in texts]
    with _lock:
        known = {key: _vectors[key] for key in keys if key in _vectors}
    new = list(
        {key: text for key, text in zip(keys, texts, strict=True) if key not in known}.items()
    )
    for first in range(0, len(new), _TEXTS_AT_ONCE):
        new_keys, batch = zip(*new[first : first + _TEXTS_AT_ONCE], strict=True)

        def report(share: float, first: int = first, count: int = len(batch)) -> None:
            on_step(Step(ENCODING, (first + share * count) / len(new)))

        known |= _store(new_keys, fetch(on_step, model).encode(batch, report))
    joined = bytearray().join(known[key] for key in keys)
    return np.frombuffer(joined, np.float32).reshape(len(keys), -1)


def remember_vectors(texts: Iterable[str], model: str, vectors: np.ndarray) -> None:
    _store([_key(model, text) for text in texts], vectors)


def forget_vectors() -> None:
    with _lock:
        _vectors.clear()


def _key(model: str, text: str) -> bytes:
    return hashlib.sha256(f"{model}\0{text}".encode(errors="replace")).digest()


def _store(keys: Sequence[bytes], vectors: np.ndarray) -> dict[bytes, bytes]:
    rows = {key: row.astype(np.float32).tobytes() for key, row in zip(keys, vectors, strict=True)}
    with _lock:
        _vectors.update(rows)
    return rows
