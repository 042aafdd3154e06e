"""What figures with several panels or several frames have in common."""

from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

BARE_AXIS: dict[str, Any] = {"showgrid": False, "ticks": "", "tickvals": [], "fixedrange": True}


def label(text: str, x: float, y: float, **more: Any) -> dict[str, Any]:
    """An annotation that stands on the upper left corner of a panel."""
    place = {"x": x, "y": y, "xref": "paper", "yref": "paper"}
    anchors = {"xanchor": "left", "yanchor": "bottom"}
    return {"text": text, "showarrow": False, **place, **anchors, **more}


def with_frames(figure: go.Figure, frames: Sequence[Sequence[dict[str, Any]]]) -> go.Figure:
    """Each frame lists changes to the figure's last few traces, which start as in the last frame."""
    moving = range(len(figure.data) - len(frames[0]), len(figure.data))
    kinds = [figure.data[trace].type for trace in moving]
    figure.frames = [
        {
            "name": str(number),
            "traces": list(moving),
            "data": [{"type": kind, **each} for kind, each in zip(kinds, changes, strict=True)],
        }
        for number, changes in enumerate(frames)
    ]
    for trace, change in zip(moving, frames[-1], strict=True):
        figure.data[trace].update(change)
    return figure
