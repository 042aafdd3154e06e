"""Sets labels near where they would like to lie, so that no two overlap at any zoom."""

import unicodedata
from itertools import pairwise

import numpy as np
import pandas as pd

from coclust.analysis.words.map import FIRST_WORDS, label_sizes

FONT = "Arial, 'Liberation Sans', Helvetica, sans-serif"
LINE = 1.16  # a label's height, in font sizes
GROWTH = 0.25  # on the screen, labels grow by this power of the zoom

_SMALLEST, _GAP, _MOST_COVERED, _LONGEST = 11.5, 9.0, 0.5, 28
# Arial's, in font sizes. A label is drawn at this length whatever the font, so it is never wrong.
_WIDTHS = {
    **dict.fromkeys("ijl'’", 0.222),
    **dict.fromkeys("ft .,/I", 0.278),
    **dict.fromkeys("r-", 0.333),
    **dict.fromkeys("cksvxyzJ", 0.5),
    **dict.fromkeys("mMW…", 0.85),
    "w": 0.722,
}
_POINT_RADIUS = 6
_TURNS = np.arange(1_500)
_SPIRAL = (4.0 * np.sqrt(_TURNS) * np.exp(2.39996j * _TURNS))[:, None].view(float) * (1.4, 1)
_BATCHES = (0, 24, 120, 500, len(_TURNS))


def set_labels(places: pd.DataFrame, width: float, height: float) -> pd.DataFrame:
    """`places` with `x` and `y` in pixels, and each one's `label`, font `size` and `length`.

    A label is shown from its `zoom` on. One that finds no room nearby waits for a closer zoom.
    """
    texts = [w if len(w) <= _LONGEST else w[: _LONGEST - 1] + "…" for w in places["word"]]
    sizes = _SMALLEST * label_sizes(places["documents"].to_numpy())
    ems = np.array([max(sum(map(_width, text)), 0.5) for text in texts])
    covered = (ems * sizes**2 * LINE)[:FIRST_WORDS].sum() / (width * height)
    sizes *= np.clip(np.sqrt(0.3 / covered), min(1, np.sqrt(_MOST_COVERED / covered)), 1.2)
    halves = np.column_stack([ems * sizes + _GAP, LINE * sizes]) / 2
    frame = np.array([width, height])
    wanted = halves + places[["x", "y"]].to_numpy() * (frame - 2 * halves)
    # Boxes shrink by this factor on the map, so that about as many labels are always in view.
    closeness = np.sqrt(np.maximum(np.arange(1, len(texts) + 1) / FIRST_WORDS, 1)) ** 1.15
    centres = np.zeros_like(wanted)
    for item in range(len(texts)):
        while (found := _room(item, wanted[item], centres, halves, closeness, frame)) is None:
            closeness[item] *= 1.3
        centres[item] = found
    return places.assign(
        label=texts,
        x=centres[:, 0].round(2),
        y=centres[:, 1].round(2),
        size=sizes.round(2),
        length=(ems * sizes).round(2),
        zoom=np.ceil(1000 * closeness ** (1 / (1 - GROWTH))) / 1000,
    )


def spots_beside(
    points: np.ndarray, texts: list[str], size: float, frame: np.ndarray
) -> np.ndarray:
    """The centre of a label near each point, over no point and no earlier label; NaN for none."""
    count = len(points)
    halves = [((sum(map(_width, text)) * size + _GAP) / 2, LINE * size / 2) for text in texts]
    boxes = np.vstack([np.full((count, 2), _POINT_RADIUS), halves])
    centres, closeness = np.vstack([points, points]), np.ones(2 * count)
    for item in range(count, 2 * count):
        found = _room(item, centres[item], centres, boxes, closeness, frame)
        centres[item] = np.nan if found is None else found
    return centres[count:]


def _room(
    item: int,
    wanted: np.ndarray,
    centres: np.ndarray,
    halves: np.ndarray,
    closeness: np.ndarray,
    frame: np.ndarray,
) -> np.ndarray | None:
    """The nearest spot that is clear of each earlier label from when both are shown."""
    own = closeness[item]
    reach = (halves[:item] + halves[item]) / np.maximum(closeness[:item], own)[:, None]
    apart = np.abs(centres[:item] - wanted) - reach
    for first, last in pairwise(_BATCHES):
        offsets = _SPIRAL[first:last] / own
        near = (apart < np.abs(offsets).max(axis=0)).all(axis=1)
        spots = wanted + offsets
        across, down = (
            np.abs(spots[:, [axis]] - centres[:item][near, axis]) < reach[near, axis]
            for axis in (0, 1)
        )
        inside = (np.abs(spots - frame / 2) <= frame / 2 - halves[item] / own).all(axis=1)
        free = inside & ~(across & down).any(axis=1)
        if free.any():
            return spots[free.argmax()]
    return None


def _width(letter: str) -> float:
    if letter.isascii() or letter in _WIDTHS:
        return _WIDTHS.get(letter, 0.7 if letter.isupper() else 0.556)
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0.0
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    base = unicodedata.normalize("NFD", letter)[0]
    return _width(base) if base.isascii() else 0.58
