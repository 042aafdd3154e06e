"""Axes that several figures share."""

from collections.abc import Sequence
from typing import Any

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
