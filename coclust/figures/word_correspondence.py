"""Themes, word clusters and groups in one plane. A click carries the point's kind and number."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from coclust.analysis.words.correspondence import GROUP, THEME, WORD_CLUSTER, Correspondence
from coclust.figures.theme import ACCENT, HIGHLIGHT, MUTED, new_figure, plain
from coclust.figures.word_labels import spots_beside
from coclust.messages import shortened

_HEIGHT, _FRAME, _FONT, _LONGEST = 560, np.array([1100, 480]), 12, 24
_LOOKS = {
    THEME: ("Themes", "circle", ACCENT),
    WORD_CLUSTER: ("Word clusters", "triangle-up", HIGHLIGHT),
    GROUP: ("Groups", "square", "#009e73"),
}


def correspondence_figure(found: Correspondence, first: int = 0, second: int = 1) -> go.Figure:
    """Both axes have one scale, so that distances are true."""
    points = found.on_axes(first, second)
    places = points[["x", "y"]].to_numpy()
    middle = (places.max(axis=0) + places.min(axis=0)) / 2
    scale = 0.86 * (_FRAME / np.ptp(places, axis=0)).min()  # pixels a unit

    def axis(side: int, number: int) -> dict:
        reach = _FRAME[side] / scale / 2
        return {
            "title": {"text": f"Axis {number + 1}: {found.shares[number]:.1%} of the inertia"},
            "range": [middle[side] - reach, middle[side] + reach],
            "showgrid": False,
            "zeroline": True,
            "zerolinecolor": MUTED,
        }

    figure = new_figure(
        _HEIGHT,
        xaxis=axis(0, first),
        yaxis=axis(1, second) | {"scaleanchor": "x"},
        annotations=_labels(points, (places - middle) * scale * (1, -1) + _FRAME / 2),
    )
    for kind, own in points.groupby("kind", sort=False):
        name, symbol, colour = _LOOKS[kind]
        sizes = 6 + 22 * np.sqrt(own["mass"].clip(upper=0.15))
        figure.add_scatter(
            x=own["x"].tolist(),
            y=own["y"].tolist(),
            name=name,
            mode="markers",
            marker={"symbol": symbol, "color": colour, "size": sizes.tolist(), "opacity": 0.8},
            customdata=[[kind, r.number, plain(r.title), r.quality] for r in own.itertuples()],
            hovertemplate="%{customdata[2]}<br>These axes show %{customdata[3]:.0%} of its "
            "squared distance from the centre<extra></extra>",
        )
    return figure


def _labels(points: pd.DataFrame, pixels: np.ndarray) -> list[dict]:
    """The points furthest out choose first. One that finds no room is named only on hovering."""
    order = np.argsort(-np.hypot(points["x"], points["y"]).to_numpy(), kind="stable")
    points, pixels = points.iloc[order], pixels[order]
    texts = [_cut(title) for title in points["title"]]
    offsets = spots_beside(pixels, texts, _FONT, _FRAME) - pixels
    return [
        {
            "x": point.x,
            "y": point.y,
            "ax": across,
            "ay": down,
            "text": plain(text),
            "font": {"size": _FONT, "color": _LOOKS[point.kind][2]},
            "borderpad": 0,
            "arrowhead": 0,
            "arrowwidth": 0.5,
            "arrowcolor": MUTED,
        }
        for point, text, (across, down) in zip(points.itertuples(), texts, offsets, strict=True)
        if not np.isnan(across)
    ]


def _cut(title: str) -> str:
    """A list of words ends at a comma."""
    if len(title) <= _LONGEST:
        return title
    return title[: _LONGEST + 2].rpartition(", ")[0] or shortened(title, _LONGEST)
