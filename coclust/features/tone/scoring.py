"""Praise, complaint or neither, from a text's sentence vector. docs/tone.md explains.

A text has three scores, in the order of TONES. Kernel ridge regression on a few hundred written
examples gives them, and a second one on the user's corrections adjusts them.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
from scipy.special import softmax

from coclust.features.expansion import centred
from coclust.features.meaning.vectors import sentence_vectors
from coclust.progress import OnStep, ignore_step

TONES = COMPLAINT, NEITHER, PRAISE = "complaint", "neither", "praise"  # as numbers: −1, 0 and 1
LEAST_TONE = 0.25  # a value nearer to 0 is neither

# For each regression: how quickly an example's say falls with distance, and its scores' scale.
_EXAMPLES, _CORRECTIONS = (2, 7), (8, 3.5)
_SKETCH_DIMENSIONS = 64
_EVEN_TEXTS, _ROUNDS = 10, 30  # see `_lean_to_neither`
_ROWS_AT_ONCE = 10_000


@dataclass(frozen=True, eq=False)
class ToneReading:
    """A row for each document, and then for each part of those that have several."""

    part_docs: np.ndarray
    part_spans: np.ndarray
    scores: np.ndarray
    sketches: np.ndarray  # the vectors, shortened, so that corrections teach without the model

    @property
    def n_docs(self) -> int:
        return len(self.scores) - len(self.part_docs)


def scores_of(vectors: np.ndarray, model: str, on_step: OnStep = ignore_step) -> np.ndarray:
    """`vectors` are the `model`'s. Raises NoModel."""
    texts, tones = _examples()
    known = sentence_vectors(texts, model, on_step)
    return _regressed(vectors, known, np.eye(3)[tones] - 1 / 3, *_EXAMPLES)


def reading_of(
    part_docs: np.ndarray, part_spans: np.ndarray, vectors: np.ndarray, scores: np.ndarray
) -> ToneReading:
    """A row of `vectors` and `scores` for each row of the reading. A zero vector says nothing."""
    speaking, n_docs = np.linalg.norm(vectors, axis=1) > 0, len(vectors) - len(part_docs)
    scores = scores + _lean_to_neither(scores[:n_docs][speaking[:n_docs]])
    sample = vectors[speaking][:: 1 + len(vectors) // _ROWS_AT_ONCE]
    centre = sample.mean(axis=0)
    axes = np.linalg.eigh((sample - centre).T @ (sample - centre))[1][:, -_SKETCH_DIMENSIONS:]
    sketches = centred(vectors @ axes, centre @ axes)
    scores[~speaking], sketches[~speaking] = 0, 0
    return ToneReading(part_docs, part_spans, scores.astype("f4"), sketches.astype("f2"))


def taught(reading: ToneReading, rows: np.ndarray, tones: np.ndarray) -> np.ndarray:
    """The scores, drawn towards the `tones` of the corrected `rows` for the texts like those."""
    scores, sketches = reading.scores, reading.sketches.astype("f4")
    errors = np.eye(3)[tones + 1] - softmax(scores[rows], axis=1)
    change = _regressed(sketches, sketches[rows], errors, *_CORRECTIONS)
    return scores + change * sketches.any(axis=1, keepdims=True)


def values_of(scores: np.ndarray) -> np.ndarray:
    """From −1 to 1: the chance of praise, less that of a complaint."""
    return softmax(scores, axis=1) @ np.array([-1.0, 0.0, 1.0])


def signs_of(values: np.ndarray) -> np.ndarray:
    return np.where(abs(values) >= LEAST_TONE, np.sign(values), 0).astype(int)


def _regressed(
    vectors: np.ndarray, known: np.ndarray, targets: np.ndarray, falloff: float, scale: float
) -> np.ndarray:
    """Kernel ridge regression. A vector that is like none of the `known` gets 0."""

    def likeness(rows: np.ndarray) -> np.ndarray:
        return np.exp(falloff * (rows @ known.T - 1))

    weights = scale * np.linalg.solve(likeness(known) + np.eye(len(known)), targets)
    bands = np.array_split(vectors, 1 + len(vectors) // _ROWS_AT_ONCE)
    return np.concatenate([likeness(band) @ weights for band in bands])


def _lean_to_neither(scores: np.ndarray) -> np.ndarray:
    """What to add to every text's scores, for the share of this corpus that has no tone.

    A doubtful text is likelier to be an opinion among reviews, and a fact among news items. The
    share is found by expectation maximisation. A few imagined texts of each kind steady it.
    """
    lean = np.zeros(3)
    for _ in range(_ROUNDS):
        toneless = softmax(scores + lean, axis=1)[:, 1].sum()
        lean[1] = np.log((toneless + _EVEN_TEXTS) / (len(scores) - toneless + _EVEN_TEXTS))
    return lean


@cache
def _examples() -> tuple[list[str], list[int]]:
    """The texts, and each one's place in TONES."""
    texts, tones, tone = [], [], 0
    for line in (files(__package__) / "examples.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            tone = TONES.index(line.strip("[]"))
        elif not line.startswith("#"):
            texts.append(line)
            tones.append(tone)
    return texts, tones
