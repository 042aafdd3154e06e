"""The two dendrograms around the heatmap, and the cost of each merge."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from coclust.algorithms.model import Side
from coclust.analysis.runs.hierarchy import Dendrogram
from coclust.figures.axes import HIDDEN_AXIS, labelled_axis
from coclust.figures.theme import (
    ACCENT,
    CHANCE_SCALE,
    HIGHLIGHT,
    MUTED,
    cluster_colour,
    cluster_tick,
    new_figure,
    plain,
)

_DOUBLINGS = 2.5  # as in the Dashboard's blocks
_MOST_CLICKABLE_BLOCKS = 5000
_CUT_LINE = {"color": HIGHLIGHT, "width": 1.5, "dash": "dash"}


def _spans(tree: Dendrogram) -> pd.DataFrame:
    places = tree.leaves.assign(place=np.arange(len(tree.leaves)))
    ends = {"start": ("place", "min"), "stop": ("place", "max")}
    return places.groupby(["cluster", "title"], sort=False).agg(**ends).reset_index()


def _named_axis(side: Side, spans: pd.DataFrame, longest: int) -> dict[str, object]:
    leaves = spans["stop"].max() + 1
    wide = spans[spans["stop"] - spans["start"] + 1 >= leaves / (30 if side == "doc" else 50)]
    ticks = [cluster_tick(side, row.cluster, row.title, longest) for row in wide.itertuples()]
    return labelled_axis(ticks, ((wide["start"] + wide["stop"]) / 2).tolist())


def _branches(side: Side, tree: Dendrogram) -> list[dict[str, object]]:
    """A trace for each colour."""
    colours = [MUTED if each < 0 else cluster_colour(side, each) for each in tree.joins["cluster"]]
    traces: list[dict[str, object]] = []
    for colour, joins in tree.joins.assign(colour=colours, gap=np.nan).groupby("colour"):
        along = joins[["left", "left", "right", "right", "gap"]].to_numpy(np.float32).ravel()
        up = joins[["left_height", "height", "height", "right_height", "gap"]]
        heights = up.to_numpy(np.float32).ravel()
        placed = {"x": heights, "y": along, "xaxis": "x2"}
        if side == "word":
            placed = {"x": along, "y": heights, "yaxis": "y2"}
        line = {"color": colour, "width": 1.3}
        traces.append(
            {"type": "scatter", "mode": "lines", "line": line, "hoverinfo": "skip"} | placed
        )
    return traces


def hierarchy_figure(
    lifts: pd.DataFrame, docs: Dendrogram, words: Dendrogram, height: int = 580
) -> go.Figure:
    """A click carries the block's document cluster and word cluster first in its `customdata`."""
    rows, columns = _spans(docs), _spans(words)
    right, bottom = lifts.shape[1] - 0.5, lifts.shape[0] - 0.5
    across, down = {"x0": -0.5, "x1": right}, {"y0": -0.5, "y1": bottom}
    borders = [across | {"y0": y - 0.5, "y1": y - 0.5} for y in rows["start"][1:]]
    borders += [down | {"x0": x - 0.5, "x1": x - 0.5} for x in columns["start"][1:]]
    cuts = [
        down | {"xref": "x2", "x0": docs.cut_height, "x1": docs.cut_height},
        across | {"yref": "y2", "y0": words.cut_height, "y1": words.cut_height},
    ]
    figure = new_figure(
        height,
        xaxis={"domain": [0.16, 1], "range": [-0.5, right], "tickangle": 40}
        | _named_axis("word", columns, 24),
        yaxis={"domain": [0, 0.8], "range": [bottom, -0.5], "side": "right"}
        | _named_axis("doc", rows, 30),
        xaxis2={"domain": [0, 0.155], "autorange": "reversed", **HIDDEN_AXIS},
        yaxis2={"domain": [0.805, 1], **HIDDEN_AXIS},
        shapes=[{"type": "line", "line": {"color": MUTED, "width": 0.7}, **at} for at in borders]
        + [{"type": "line", "line": _CUT_LINE, **at} for at in cuts],
        showlegend=False,
    )
    doublings = np.log2(np.clip(lifts.to_numpy(), 2**-_DOUBLINGS, 2**_DOUBLINGS))
    figure.add_heatmap(
        z=np.round(127 * doublings / _DOUBLINGS).astype(np.int8),
        zmin=-127,
        zmax=127,
        colorscale=CHANCE_SCALE,
        showscale=False,
        hoverinfo="skip",
    )
    if len(rows) * len(columns) <= _MOST_CLICKABLE_BLOCKS:
        figure.add_heatmap(
            x=[*(columns["start"] - 0.5), right],
            y=[*(rows["start"] - 0.5), bottom],
            z=np.zeros((len(rows), len(columns)), np.uint8),
            customdata=[
                [
                    [doc, word, plain(doc_title, 40), plain(word_title, 40)]
                    for word, word_title in zip(columns["cluster"], columns["title"], strict=True)
                ]
                for doc, doc_title in zip(rows["cluster"], rows["title"], strict=True)
            ],
            hovertemplate="%{customdata[2]}<br>%{customdata[3]}<extra></extra>",
            opacity=0,
            showscale=False,
        )
    return figure.add_traces(_branches("doc", docs) + _branches("word", words))


def merge_cost_figure(costs: pd.DataFrame, side: Side, cut: int, height: int = 175) -> go.Figure:
    """`costs` is a `merge_costs` table; the point at `cut` clusters is marked."""
    figure = new_figure(
        height,
        xaxis={
            "title": "Document clusters" if side == "doc" else "Word clusters",
            "type": "log",
            "tickvals": [2**power for power in range(10)],
        },
        yaxis={"title": "Next merge costs", "rangemode": "tozero"},
        hovermode="x",
    )
    at_cut = costs["clusters"] == cut
    return figure.add_scatter(
        x=costs["clusters"].tolist(),
        y=costs["cost"].tolist(),
        mode="lines+markers",
        line={"color": ACCENT, "width": 2},
        marker={
            "color": np.where(at_cut, HIGHLIGHT, ACCENT).tolist(),
            "size": np.where(at_cut, 11, 5).tolist(),
            "opacity": 1,
            "line": {"width": 0},
        },
        hovertemplate="%{x} clusters: one fewer loses %{y:.2g} nats<extra></extra>",
    )
