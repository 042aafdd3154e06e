"""Clusters and words against a column. A click carries, first in its `customdata`, the cluster (−1
for a word) and the place of the level in the table's order."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from coclust.algorithms.model import Side
from coclust.figures.axes import labelled_axis
from coclust.figures.findings_html import FEW_IN_A_BAR
from coclust.figures.theme import (
    ACCENT,
    AMOUNT_SCALE,
    INK,
    MUTED,
    cluster_colour,
    cluster_tick,
    new_figure,
    plain,
)
from coclust.messages import shortened

_MOST_NUMBERED_CELLS = 1500
_PANELS_ACROSS, _MOST_PANELS, _PANEL_HEIGHT = 4, 32, 190
_SHARE_HOVER = "%{customdata[2]}: %{y:.0%}, %{customdata[3]:,} of %{customdata[4]:,}<extra></extra>"


def confusion_figure(confusion: pd.DataFrame) -> go.Figure:
    """A `confusion_table`: counts in the cells, coloured by their share of the class."""
    rows, levels = confusion.drop_duplicates("cluster"), confusion["level"].unique().tolist()
    shape, counts = (len(rows), len(levels)), confusion["documents"].to_numpy()
    ticks = [cluster_tick("doc", row.cluster, row.title, 36) for row in rows.itertuples()]
    across = {"side": "top", **labelled_axis([plain(shortened(level, 24)) for level in levels])}
    figure = new_figure(
        110 + len(rows) * (40 if len(rows) <= 10 else 24),
        xaxis={"range": [-0.5, len(levels) - 0.5], **across},
        yaxis={"range": [len(rows) - 0.5, -0.5], **labelled_axis(ticks)},
    )
    details = confusion.assign(place=np.tile(np.arange(len(levels)), len(rows)))
    details = details[["cluster", "place", "documents", "of"]]
    figure.add_heatmap(
        z=confusion["share"].to_numpy(np.float32).reshape(shape),
        customdata=details.to_numpy().reshape(*shape, -1).tolist(),
        hovertemplate="%{y}<br>%{x}: %{customdata[2]:,} of %{customdata[3]:,}<extra></extra>",
        xgap=2,
        ygap=2,
        zmin=0,
        zmax=1.3,  # the scale's end would drown the numbers
        colorscale=AMOUNT_SCALE,
        showscale=False,
    )
    # A heatmap's own texts are slow to draw, and cost as much for an empty cell as for a full one.
    written = np.flatnonzero(counts * (len(counts) <= _MOST_NUMBERED_CELLS))
    return figure.add_scatter(
        x=written % len(levels),
        y=written // len(levels),
        text=[f"{count:,}" for count in counts[written]],
        mode="text",
        textfont={"size": 14 if len(levels) <= 12 else 10, "color": INK},
        hoverinfo="skip",
        showlegend=False,
    )


def _bars(shares: pd.DataFrame, times: np.ndarray | None, cluster: int, colour: str) -> dict:
    shares = shares if times is None else shares.iloc[: len(times)]
    return {
        "type": "bar",
        "x": list(range(len(shares))) if times is None else times.tolist(),
        "y": shares["share"].round(4).tolist(),
        "marker": {
            "color": colour,
            "line": {"width": 0},
            "opacity": np.where(shares["of"] < FEW_IN_A_BAR, 0.35, 1).tolist(),
        },
        "customdata": [
            [cluster, place, plain(row.level), row.documents, row.of]
            for place, row in enumerate(shares.itertuples())
        ],
        "hovertemplate": _SHARE_HOVER,
    }


def _time_axis(times: np.ndarray) -> dict[str, object]:
    if times.dtype.kind != "i":
        return {"type": "date", "fixedrange": True}
    return {"tickformat": "d", "fixedrange": True} | ({"dtick": 1} if np.ptp(times) < 6 else {})


_SHARE_AXIS = {
    "tickformat": ".0%",
    "rangemode": "tozero",
    "fixedrange": True,
    "nticks": 5,
    "ticksuffix": " ",
}


def share_figure(shares: pd.DataFrame, times: np.ndarray | None, height: int = 210) -> go.Figure:
    """A `share_table` as bars, over time if the levels are periods."""
    levels = labelled_axis([plain(shortened(level, 18)) for level in shares["level"]])
    figure = new_figure(
        height,
        xaxis=levels if times is None else _time_axis(times),
        yaxis=_SHARE_AXIS,
        hovermode="x",
    )
    return figure.add_trace(_bars(shares, times, -1, ACCENT))


def timeline_figure(crossed: pd.DataFrame, times: np.ndarray, side: Side = "doc") -> go.Figure:
    """A panel for each cluster (the largest, if there are many), all on one scale."""
    largest = crossed.groupby("cluster")["documents"].sum().nlargest(_MOST_PANELS).index
    panels = list(crossed[crossed["cluster"].isin(largest)].groupby("cluster", sort=False))
    across = min(_PANELS_ACROSS, len(panels))
    down = -(-len(panels) // across)
    top = max(shares["share"].iloc[: len(times)].max() for _, shares in panels)
    traces, titles, axes = [], [], {}
    for place, (cluster, shares) in enumerate(panels):
        n = place + 1 if place else ""
        bars = _bars(shares, times, cluster, cluster_colour(side, cluster))
        traces.append(bars | {"xaxis": f"x{n}", "yaxis": f"y{n}"})
        # Measuring the labels of dozens of axes, again and again, would take a second.
        ticks = {"tickfont": {"size": 11, "color": MUTED}, "automargin": False, "tickangle": 0}
        axes[f"xaxis{n}"] = _time_axis(times) | ticks | {"nticks": 4}
        axes[f"yaxis{n}"] = _SHARE_AXIS | ticks | {"range": [0, 1.02 * top]}
        where = {"xref": f"x{n} domain", "yref": f"y{n} domain", "x": 0, "y": 1}
        title = cluster_tick(side, cluster, shares["title"].iloc[0], 38)
        titles.append({"text": title, "showarrow": False, "yanchor": "bottom", **where})
    grid = {"rows": down, "columns": across, "pattern": "independent", "xgap": 0.16, "ygap": 0.32}
    figure = new_figure(
        _PANEL_HEIGHT * down, grid=grid, annotations=titles, showlegend=False, hovermode="x", **axes
    )
    return figure.add_traces(traces).update_layout(margin={"l": 44, "r": 24, "b": 36})
