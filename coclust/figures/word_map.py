"""A map of the word clusters."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from coclust.figures.axes import HIDDEN_AXIS
from coclust.figures.theme import GRID, INK, MUTED, cluster_colour, new_figure, plain

_MOST_NAMED = 48


def word_map_figure(places: pd.DataFrame, height: int = 540) -> go.Figure:
    """`places` is a `word_cluster_map`. A click carries the cluster first in its `customdata`."""
    figure = new_figure(height, xaxis={"visible": False}, yaxis=HIDDEN_AXIS, showlegend=False)
    ends = places.set_index("cluster").loc[places["nearest"]]
    links = {
        axis: np.column_stack([places[axis], ends[axis], np.full(len(places), np.nan)]).ravel()
        for axis in "xy"
    }
    figure.add_scatter(**links, mode="lines", line={"color": GRID, "width": 2}, hoverinfo="skip")
    titles = places["title"].tolist()
    return figure.add_scatter(
        x=places["x"].tolist(),
        y=places["y"].tolist(),
        mode="markers+text",
        marker={
            "size": (8 + 22 * np.sqrt(places["share"] / places["share"].max())).tolist(),
            "color": [cluster_colour("word", cluster) for cluster in places["cluster"]],
            "opacity": np.where(places["background"], 0.35, 0.95).tolist(),
            "line": {"width": 0},
        },
        text=[
            plain(title, 32 if len(titles) <= _MOST_NAMED // 2 else 20)
            for title in titles[:_MOST_NAMED]
        ],
        textposition="top center",
        textfont={"color": np.where(places["background"], MUTED, INK).tolist()},
        cliponaxis=False,
        customdata=[
            [cluster, plain(title), share]
            for cluster, title, share in zip(
                places["cluster"], titles, places["share"], strict=True
            )
        ],
        hovertemplate="%{customdata[1]}<br>%{customdata[2]:.1%} of all words<extra></extra>",
    )
