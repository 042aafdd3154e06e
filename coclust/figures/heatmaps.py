"""The co-clustered heatmaps. A click on a sorted matrix or on the blocks carries the block's
document cluster and word cluster as the first two items of its `customdata`."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from coclust.algorithms.model import Side
from coclust.analysis.blocks import SIMILARITY
from coclust.analysis.names import cluster_id
from coclust.analysis.runs.picture import MatrixPicture
from coclust.figures.axes import labelled_axis, spaced_out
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
_SLANTED_ROOM = 0.75  # slanted labels, for each upright one that fits
_SIMILARITY_WIDTH = 0.2
_MOST_PARTED_COLUMNS = 60
_MOST_HOVERED_BLOCKS = 5000
_MOST_DESCRIBED_BLOCKS = 16_000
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
        # Level, it would overflow and be hidden, and Plotly then fails to place the axis's title.
        figure.update_xaxes(
            tickvals=middle.tolist(), ticktext=["Similarity"], tickangle=-90, tickfont_size=11
        )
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
    middles = ((spans["start"] + spans["stop"]) / 2).to_numpy()
    named = spaced_out(middles, spans["stop"] - spans["start"], spans["stop"].max() / room_for)
    ids = [title.split()[0] for title in spans["title"].iloc[named]]
    return {"tickvals": middles[named].tolist(), "ticktext": ids, "tickfont": {"size": 11}}


def blocks_figure(
    blocks: pd.DataFrame, height: int = 320, raw_mass: bool = False, room_for: int = 40
) -> go.Figure:
    """A `block_table` as a grid, coloured by mass over chance, or by the mass itself.

    The width has `room_for` so many labels. With more columns, the most telling get them.
    """
    rows = blocks.drop_duplicates("doc_cluster")
    doc_ticks = [cluster_tick("doc", row.doc_cluster, row.doc_title) for row in rows.itertuples()]
    is_similarity = blocks["word_cluster"] == SIMILARITY
    of_words, similarities = blocks[~is_similarity], blocks[is_similarity]
    width = 1 - _SIMILARITY_WIDTH * bool(len(similarities))
    shown = "share of all words" if raw_mass else "times as common as by chance"
    word_axis = _word_axis(of_words, len(rows), room_for * width)
    if len(word_axis["tickvals"]) < len(of_words) / len(rows):
        shown += " (hover for every name)"
    figure = new_figure(
        height,
        title=f"Blocks: {shown}",
        xaxis={"domain": [0, width], **word_axis},
        yaxis={"autorange": "reversed", **labelled_axis(doc_ticks), "fixedrange": False},
        coloraxis=_colour_axis(raw_mass),
    )
    figure.add_trace(_grid(of_words, len(rows), raw_mass))
    if len(similarities):
        middle = [(len(rows) - 1) / 2]
        axis = {"domain": [width + 0.02, 1], **labelled_axis(["Similarity"], middle)}
        figure.update_layout(xaxis2=axis | {"tickangle": 0})
        figure.add_trace(_grid(similarities, len(rows), raw_mass).update(xaxis="x2"))
    return figure


def _word_axis(blocks: pd.DataFrame, n_rows: int, room_for: float) -> dict[str, Any]:
    columns = blocks.iloc[: len(blocks) // n_rows]
    information = blocks["mass"] * np.log(blocks["lift"].where(blocks["lift"] > 0, 1))
    weights = information.to_numpy().reshape(n_rows, -1).sum(axis=0)
    weights[columns["word_cluster"] < 0] = np.inf
    named = spaced_out(np.arange(len(columns)), weights, len(columns) / room_for)
    ticks = [
        cluster_tick("word", column.word_cluster, column.word_title, longest=20)
        if _is_cluster("word", column.word_cluster, column.word_title)
        else column.word_title
        for column in columns.iloc[named].itertuples()
    ]
    angle, size = (-50, 11.5) if len(columns) <= _SLANTED_ROOM * room_for else (-90, 11)
    style = {"tickangle": angle, "tickfont": {"size": size}, "fixedrange": False}
    return labelled_axis(ticks, named) | style


def _colour_axis(raw_mass: bool) -> dict[str, Any]:
    bar = {"thickness": 8, "outlinewidth": 0, "xpad": 2, "ypad": 0}
    if raw_mass:
        return {"cmin": 0, "colorscale": AMOUNT_SCALE, "colorbar": bar | {"tickformat": ".0%"}}
    return {
        "cmin": -_LIFT_DOUBLINGS,
        "cmax": _LIFT_DOUBLINGS,
        "colorscale": CHANCE_SCALE,
        "colorbar": bar | {"tickvals": [-2, -1, 0, 1, 2], "ticktext": ["¼", "½", "1", "2", "4"]},
    }


def _grid(blocks: pd.DataFrame, n_rows: int, raw_mass: bool) -> go.Heatmap:
    """A very large grid's hover gives its ids only, to keep the chart near a megabyte."""
    shape = (n_rows, len(blocks) // n_rows)
    shades = blocks["mass"] if raw_mass else np.log2(blocks["lift"].clip(2**-_LIFT_DOUBLINGS))
    details = blocks[["doc_cluster", "word_cluster"]]
    if len(blocks) > _MOST_DESCRIBED_BLOCKS:
        cells: Any = np.ascontiguousarray(details, np.int16).reshape(*shape, -1)
        hover = "%{y}<br>word cluster %{customdata[1]}"
    else:
        details = details.join(blocks[["lift", "mass"]].round(5))
        details["title"] = [plain(title, 40) for title in blocks["word_title"]]
        cells = details.to_numpy(object).reshape(*shape, -1).tolist()
        hover = (
            "%{y}<br>%{customdata[4]}<br>%{customdata[2]:.2f} × chance, %{customdata[3]:.2%} of all"
        )
    gap = int(shape[1] <= _MOST_PARTED_COLUMNS)
    return go.Heatmap(
        z=shades.to_numpy(np.float32).reshape(shape),
        customdata=cells,
        hovertemplate=hover + "<extra></extra>",
        coloraxis="coloraxis",
        xgap=gap,
        ygap=1,
    )
