"""The co-clustered heatmaps. A click on a sorted matrix or on the blocks carries the block's
document cluster and word cluster as the first two items of its `customdata`."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from coclust.algorithms.model import Side
from coclust.analysis.blocks import SIMILARITY
from coclust.analysis.names import cluster_id
from coclust.analysis.picture import MatrixPicture
from coclust.figures.theme import (
    AMOUNT_SCALE,
    CHANCE_SCALE,
    GRID,
    MUTED,
    cluster_colour,
    cluster_tick,
    new_figure,
    plain,
)

_LIFT_DOUBLINGS = 2.5  # the colours end at about 6 times chance, and at a sixth of it
_MOST_SLANTED_LABELS = 26
_MOST_HOVERED_BLOCKS = 5000
_MOST_DESCRIBED_BLOCKS = 20_000
_BARE_AXIS = {"showgrid": False, "ticks": "", "showline": False}


def matrix_figure(picture: MatrixPicture, sorted_by_cluster: bool, height: int = 320) -> go.Figure:
    """The binned matrix. Before and after share one colour scale."""
    lifts = picture.after if sorted_by_cluster else picture.before
    faintest, strongest = 0.5, max(2.0, float(np.quantile(picture.after, 0.95)))
    shades = np.clip((lifts - faintest) / (strongest - faintest), 0, 1)
    figure = new_figure(
        height,
        title="Sorted by cluster" if sorted_by_cluster else "As loaded",
        xaxis={"title": "Words", "tickvals": [], **_BARE_AXIS},
        yaxis={"title": "Documents", "tickvals": [], "autorange": "reversed", **_BARE_AXIS},
    )
    figure.add_heatmap(
        z=(shades * 255).astype(np.uint8),
        x0=0.5,
        y0=0.5,
        zmin=0,
        zmax=255,
        colorscale=AMOUNT_SCALE,
        showscale=False,
        hoverinfo="skip",
    )
    if sorted_by_cluster:
        _mark_clusters(figure, picture.rows, picture.columns)
    elif (similar := picture.columns.query("cluster == @SIMILARITY")).size:
        middle = (similar["start"] + similar["stop"]) / 2
        figure.update_xaxes(tickvals=middle, ticktext=similar["title"])
    return figure


def _mark_clusters(figure: go.Figure, rows: pd.DataFrame, columns: pd.DataFrame) -> None:
    height, width = rows["stop"].max(), columns["stop"].max()
    borders = [{"x0": 0, "x1": width, "y0": y, "y1": y} for y in rows["start"][1:]]
    borders += [{"x0": x, "x1": x, "y0": 0, "y1": height} for x in columns["start"][1:]]
    shapes = [{"type": "line", "line": {"color": GRID, "width": 1}, **each} for each in borders]
    for row in rows.itertuples():
        corners = {"x0": -0.03 * width, "x1": -0.005 * width, "y0": row.start, "y1": row.stop}
        shapes.append(_strip(_colour("doc", row.cluster, row.title), corners))
    for column in columns.itertuples():
        corners = {"x0": column.start, "x1": column.stop, "y0": 1.005 * height, "y1": 1.03 * height}
        shapes.append(_strip(_colour("word", column.cluster, column.title), corners))
    figure.update_layout(shapes=shapes)
    figure.update_xaxes(range=[-0.03 * width, width], tickangle=-90, **_id_ticks(columns, 14))
    figure.update_yaxes(
        range=[1.03 * height, 0], autorange=False, title=None, **_id_ticks(rows, 24)
    )
    if len(rows) * len(columns) <= _MOST_HOVERED_BLOCKS:
        # An invisible cell for each block takes the hovers and clicks.
        figure.add_heatmap(
            x=[0, *columns["stop"]],
            y=[0, *rows["stop"]],
            z=np.zeros((len(rows), len(columns)), np.uint8),
            customdata=[
                [
                    [row.cluster, column.cluster, plain(row.title), plain(column.title)]
                    for column in columns.itertuples()
                ]
                for row in rows.itertuples()
            ],
            hovertemplate="%{customdata[2]}<br>%{customdata[3]}<extra></extra>",
            opacity=0,
            showscale=False,
        )


def _strip(colour: str, corners: dict[str, Any]) -> dict[str, Any]:
    return {"type": "rect", "fillcolor": colour, "line": {"width": 0}, **corners}


def _is_cluster(side: Side, cluster: int, title: str) -> bool:
    """False for the similarity block, and for words that are only grouped for display."""
    return title.startswith(cluster_id(side, cluster))


def _colour(side: Side, cluster: int, title: str) -> str:
    if cluster == SIMILARITY:
        return MUTED
    return cluster_colour(side if _is_cluster(side, cluster, title) else "doc", cluster)


def _id_ticks(spans: pd.DataFrame, room_for: int) -> dict[str, Any]:
    """As many ids as fit without touching, those of the widest clusters first."""
    ids: dict[float, str] = {}
    gap = spans["stop"].max() / room_for
    for span in sorted(spans.itertuples(), key=lambda span: span.start - span.stop):
        middle = (span.start + span.stop) / 2
        if all(abs(middle - taken) >= gap for taken in ids):
            ids[middle] = span.title.split()[0]
    return {"tickvals": list(ids), "ticktext": list(ids.values()), "tickfont": {"size": 11}}


def blocks_figure(blocks: pd.DataFrame, height: int = 320, raw_mass: bool = False) -> go.Figure:
    """A `block_table` as a grid, coloured by mass over chance, or by the mass itself."""
    rows = blocks.drop_duplicates("doc_cluster")
    columns = blocks.drop_duplicates("word_cluster")
    shape = (len(rows), len(columns))
    lifts = blocks["lift"].to_numpy().reshape(shape)
    mass = blocks["mass"].to_numpy().reshape(shape)
    doc_ticks = [cluster_tick("doc", row.doc_cluster, row.doc_title) for row in rows.itertuples()]
    word_ticks = [
        cluster_tick("word", column.word_cluster, column.word_title, longest=20)
        if _is_cluster("word", column.word_cluster, column.word_title)
        else column.word_title
        for column in columns.itertuples()
    ]
    angle, size = (-50, 11.5) if len(columns) <= _MOST_SLANTED_LABELS else (-90, 10)
    figure = new_figure(
        height,
        title="Blocks: " + ("share of all words" if raw_mass else "times as common as by chance"),
        xaxis={"tickangle": angle, **_ticks(word_ticks, size)},
        yaxis={"autorange": "reversed", **_ticks(doc_ticks, 12)},
    )
    figure.add_heatmap(
        **_block_hover(blocks, shape),
        xgap=1,
        ygap=1,
        colorbar={"thickness": 8, "outlinewidth": 0, "xpad": 2, "ypad": 0},
    )
    if columns["word_cluster"].iloc[-1] == SIMILARITY:
        corners = {"x0": shape[1] - 1.45, "x1": shape[1] - 0.55, "y0": -0.5, "y1": shape[0] - 0.5}
        figure.add_shape(type="rect", line={"color": MUTED, "dash": "dot", "width": 1}, **corners)
    if raw_mass:
        return figure.update_traces(
            z=mass.astype(np.float32), zmin=0, colorscale=AMOUNT_SCALE, colorbar_tickformat=".0%"
        )
    figure.update_traces(
        z=np.log2(np.maximum(lifts, 2**-_LIFT_DOUBLINGS)).astype(np.float32),
        zmin=-_LIFT_DOUBLINGS,
        zmax=_LIFT_DOUBLINGS,
        colorscale=CHANCE_SCALE,
        colorbar={"tickvals": [-2, -1, 0, 1, 2], "ticktext": ["¼", "½", "1", "2", "4"]},
    )
    return figure


def _block_hover(blocks: pd.DataFrame, shape: tuple[int, int]) -> dict[str, Any]:
    """A very large grid gives its ids only, to keep the chart near a megabyte."""
    details, hover = blocks[["doc_cluster", "word_cluster", "lift", "mass"]], "%{y}<br>%{x}"
    if len(blocks) > _MOST_DESCRIBED_BLOCKS:
        cells: Any = np.ascontiguousarray(details.iloc[:, :2], np.int16).reshape(*shape, -1)
    else:
        cells = details.to_numpy().reshape(*shape, -1).round(5).tolist()
        hover += "<br>%{customdata[2]:.2f} × chance, %{customdata[3]:.2%} of all words"
    return {"customdata": cells, "hovertemplate": hover + "<extra></extra>"}


def _ticks(texts: list[str], size: float) -> dict[str, Any]:
    font = {"size": size}
    return {"tickvals": list(range(len(texts))), "ticktext": texts, "tickfont": font, **_BARE_AXIS}
