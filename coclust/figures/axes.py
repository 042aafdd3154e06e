"""Axes that several figures share."""

from collections.abc import Sequence
from typing import Any

import numpy as np

HIDDEN_AXIS = {"visible": False, "fixedrange": True}


def labelled_axis(texts: Sequence[str], places: Sequence[float] | None = None) -> dict[str, Any]:
    """Texts at 0, 1, 2, ..., so that they may repeat or look like numbers."""
    return {
        "tickvals": list(range(len(texts)) if places is None else places),
        "ticktext": list(texts),
        "tickfont": {"size": 12},
        "ticks": "",
        "showgrid": False,
        "fixedrange": True,
    }


def spaced_out(places: np.ndarray, weights: np.ndarray, gap: float) -> list[int]:
    """Which of `places` get a label: the weightiest first, and no two nearer than `gap`."""
    named: list[int] = []
    for item in np.argsort(-np.asarray(weights), kind="stable").tolist():
        if (np.abs(places[named] - places[item]) >= gap).all():
            named.append(item)
    return sorted(named)
