"""Trajectories for several γ, and the cost of each merge along one of them."""

import pandas as pd
import plotly.graph_objects as go

from coclust.figures.theme import ACCENT, HIGHLIGHT, INK, MUTED
from coclust.lessons.staging import sized_figure, with_frames
from coclust.lessons.style import FONT

_SIDES = {"doc": ("Document merge", ACCENT), "word": ("Word merge", HIGHLIGHT)}
_NOW = {"color": INK, "size": 18}


def trajectories_figure(table: pd.DataFrame, gamma: float, height: int) -> go.Figure:
    """`gamma`'s path stands out, and a frame for each merge moves a dot along it."""
    start = table.iloc[0]
    reach = [0, max(start["doc_clusters"], start["word_clusters"]) + 1.5]
    figure = sized_figure(
        height,
        FONT,
        showlegend=False,
        xaxis={"title": "Document clusters", "dtick": 3, "range": reach},
        yaxis={"title": "Word clusters", "dtick": 3, "range": reach},
    )
    for each, path in table.groupby("gamma"):
        figure.add_scatter(
            x=path["doc_clusters"],
            y=path["word_clusters"],
            name=f"γ = {each:g}",
            mode="lines",
            line={"color": MUTED, "width": 3.5},
            hovertemplate="%{x} document and %{y} word clusters",
        )
        # Every path starts and ends at the same points; halfway they are furthest apart.
        middle = path.iloc[len(path) // 2]
        figure.add_annotation(
            x=middle["doc_clusters"],
            y=middle["word_clusters"],
            text=f"<b>γ = {each:g}</b>" if each == gamma else f"γ = {each:g}",
            ax=-34 if each <= 1 else 34,
            ay=-22 if each <= 1 else 22,
            arrowcolor=MUTED,
            arrowwidth=1,
        )
    figure.add_annotation(
        x=start["doc_clusters"],
        y=start["word_clusters"],
        text="start",
        yshift=FONT,
        showarrow=False,
    )
    path = table[table["gamma"] == gamma].reset_index()
    points = list(zip(path["doc_clusters"].tolist(), path["word_clusters"].tolist(), strict=True))
    for side, (name, colour) in _SIDES.items():
        merges = path.index[path["side"] == side]
        strokes = [point for at in merges for point in (points[at - 1], points[at], (None, None))]
        xs, ys = zip(*strokes, strict=True)
        line = {"color": colour, "width": 7}
        figure.add_scatter(x=xs, y=ys, name=name, mode="lines", line=line, hoverinfo="skip")
    figure.add_scatter(name="now", mode="markers", marker=_NOW, hoverinfo="skip")
    return with_frames(figure, [[{"x": [docs], "y": [words]}] for docs, words in points])


def costs_figure(path: pd.DataFrame, height: int) -> go.Figure:
    """`path` is one γ's rows. A frame for each merge moves a dot from bar to bar."""
    figure = sized_figure(
        height,
        FONT,
        barmode="overlay",
        legend={"orientation": "v", "x": 0.03, "y": 0.97, "yanchor": "top"},
        xaxis={"title": "Merge", "range": [-1, len(path) + 0.5]},
        yaxis={"title": "Information lost (nats)", "range": [0, 1.08 * path["cost"].max()]},
    )
    for side, (name, colour) in _SIDES.items():
        merges = path[path["side"] == side]
        figure.add_bar(
            x=merges["merge"], y=merges["cost"], name=name, marker_color=colour, width=0.8
        )
    figure.add_scatter(
        name="now",
        mode="markers",
        marker=_NOW,
        hoverinfo="skip",
        showlegend=False,
        cliponaxis=False,
    )
    frames = [[{"x": [merge], "y": [cost]}] for merge, cost in enumerate(path["cost"])]
    return with_frames(figure, frames)
