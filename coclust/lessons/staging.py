"""What figures with several panels or several frames have in common."""

from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

from coclust.figures.theme import new_figure

BARE_AXIS: dict[str, Any] = {"showgrid": False, "ticks": "", "tickvals": [], "fixedrange": True}


def sized_figure(height: int, font: int, **layout: Any) -> go.Figure:
    """A figure whose every text has the size `font`, titles included."""
    figure = new_figure(height, **layout)
    title = {"title": {"font": {"size": font}}}
    return figure.update_layout(font_size=font, xaxis=title, yaxis=title, **title)


def label(text: str, x: float, y: float, **more: Any) -> dict[str, Any]:
    """An annotation that stands on the upper left corner of a panel."""
    place = {"x": x, "y": y, "xref": "paper", "yref": "paper"}
    anchors = {"xanchor": "left", "yanchor": "bottom"}
    return {"text": text, "showarrow": False, **place, **anchors, **more}


def with_frames(
    figure: go.Figure, frames: Sequence[Sequence[dict[str, Any]]], shown: int = -1
) -> go.Figure:
    """Each frame lists changes to the figure's last few traces. They start at frame `shown`."""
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
    for trace, change in zip(moving, frames[shown], strict=True):
        figure.data[trace].update(change)
    return figure
