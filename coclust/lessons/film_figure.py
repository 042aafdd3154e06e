"""An annealing film as two figures whose Plotly frames, named "0", "1", …, go together."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from coclust.algorithms.model import Side
from coclust.analysis.names import cluster_id
from coclust.figures.axes import spaced_out
from coclust.figures.theme import (
    ACCENT,
    AMOUNT_SCALE,
    HIGHLIGHT,
    INK,
    PALETTE,
    cluster_colour,
    cluster_tick,
    plain,
)
from coclust.lessons.film import Film
from coclust.lessons.staging import BARE_AXIS, label, sized_figure, with_frames

_STRIPE_CELLS = 30
_SHADES = 120  # high bytes turn into slashes in base64, which JSON then escapes
_GAPS = 0.25  # of the documents' height, shared out between the streams


def timeline_figure(
    film: Film, word: str, word_shares: np.ndarray, height: int = 480, font: int = 13
) -> go.Figure:
    """The curve, the flow of documents and one word's memberships, above one α axis."""
    curve, alphas = film.curve, film.curve["alpha"].to_numpy()
    top = max(1.12 * curve["i_out"].max(), 0.1)
    figure = sized_figure(
        height,
        font,
        showlegend=False,
        margin={"t": 2 * font, "r": 14},
        dragmode=False,
        xaxis={"title": "α", "anchor": "y3", "range": [alphas[0] - 0.005, alphas[-1] + 0.005]},
        yaxis={"domain": [0.7, 1], "range": [-0.05 * top, top], "nticks": 4},
        yaxis2={"domain": [0.23, 0.61], "range": [1 + _GAPS, 0], **BARE_AXIS},
        yaxis3={"domain": [0, 0.14], "range": [0, _STRIPE_CELLS], **BARE_AXIS},
        annotations=[
            label("Information kept, I<sup>out</sup> (◆ a split)", 0, 1),
            label("Documents flow into clusters", 0, 0.61),
            label(f"Word clusters of “{plain(word, 24)}”", 0, 0.14),
        ],
    ).update_xaxes(showgrid=False)
    splits = curve[curve["split"]]
    hover = "α = %{x:.2f}<br>I<sup>out</sup> = %{y:.3f} nats<extra></extra>"
    line = {"color": ACCENT, "width": 3}
    figure.add_scatter(x=alphas, y=curve["i_out"], mode="lines", line=line, hovertemplate=hover)
    figure.add_scatter(
        x=splits["alpha"],
        y=splits["i_out"],
        name="splits",
        mode="markers",
        marker={"symbol": "diamond", "size": font - 3, "color": INK},
        customdata=splits["doc_clusters"],
        hovertemplate="%{customdata} document clusters from α = %{x:.2f}<extra></extra>",
    )
    figure.add_traces(_streams(film.flows, alphas))
    stripes = _stripes(word_shares, "word").T
    figure.add_trace(_stripe_trace(z=stripes, x=alphas, y0=0.5, yaxis="y3", name="word"))
    for cluster, _, middle in _labelled_runs(word_shares.argmax(axis=1), most=7):
        figure.add_annotation(
            text=cluster_id("word", cluster),
            x=alphas[round(middle)],
            y=_STRIPE_CELLS / 2,
            yref="y3",
            showarrow=False,
            bgcolor="rgba(255, 255, 255, 0.85)",
            font={"color": "black"},
        )

    def cursor(frame: int) -> list[dict[str, Any]]:
        now = [alphas[frame]] * 2
        return [{"x": now}, {"x": now}, {"x": now}, {"x": now[:1], "y": [curve["i_out"][frame]]}]

    style = {"mode": "lines", "line": {"color": INK, "width": 2}, "hoverinfo": "skip"}
    for axis, reach in (("y", top), ("y2", 1 + _GAPS), ("y3", _STRIPE_CELLS)):
        figure.add_scatter(y=[0, reach], yaxis=axis, **style)
    marker = {"color": HIGHLIGHT, "size": font}
    figure.add_scatter(
        name="now", mode="markers", marker=marker, hoverinfo="skip", cliponaxis=False
    )
    return with_frames(figure, [cursor(frame) for frame in range(len(curve))])


def _streams(flows: pd.DataFrame, alphas: np.ndarray) -> list[dict[str, Any]]:
    """A band for each flow, in the colour of the cluster that it reaches; a trace a colour."""
    if flows.empty:
        return []

    def upper_edges(near: str, far: str) -> pd.Series:
        ordered = flows.sort_values(["frame", near, far])
        by_frame = ordered.groupby("frame")
        gap = _GAPS / max(flows["target_rank"].max(), 1)
        margin = (_GAPS - gap * by_frame[near].transform("max")) / 2
        return by_frame["share"].cumsum() - ordered["share"] + gap * ordered[near] + margin

    bands = flows.assign(
        left=upper_edges("source_rank", "target_rank"),
        right=upper_edges("target_rank", "source_rank"),
        colour=[cluster_colour("doc", cluster) for cluster in flows["target"]],
    )
    traces = []
    for colour, band in bands.groupby("colour"):
        start, end = alphas[band["frame"] - 1], alphas[band["frame"]]
        gap = np.full(len(band), np.nan)
        ys = [band.left, band.right, band.right + band.share, band.left + band.share, gap]
        traces.append(
            {
                "x": np.column_stack([start, end, end, start, gap]).ravel().astype(np.float32),
                "y": np.column_stack(ys).ravel().astype(np.float32),
                "name": "flow",
                "yaxis": "y2",
                "mode": "lines",
                "line": {"width": 0.5, "color": colour},
                "fill": "toself",
                "fillcolor": colour,
                "hoverinfo": "skip",
            }
        )
    return traces


def state_figure(
    film: Film,
    doc_titles: Mapping[int, str],
    words: Sequence[str],
    height: int = 480,
    font: int = 13,
) -> go.Figure:
    """The table as the clusters predict it, with each document's and word's memberships."""
    rows = _labelled_runs(film.docs.ends_in, most=height // (2 * font))
    columns = _labelled_runs(film.words.ends_in, most=13)
    figure = sized_figure(
        height,
        font,
        margin={"t": 2 * font},
        dragmode=False,
        xaxis={
            "domain": [0.25, 1],
            "anchor": "y2",
            **BARE_AXIS,
            "tickvals": [middle for *_, middle in columns],
            "ticktext": [plain(words[film.words.items[at]], 12) for _, at, _ in columns],
            "tickangle": -50,
        },
        xaxis2={"domain": [0, 0.23], **BARE_AXIS},
        yaxis={
            "domain": [0.16, 1],
            "autorange": "reversed",
            "anchor": "x2",
            **BARE_AXIS,
            "tickvals": [middle for *_, middle in rows],
            "ticktext": [cluster_tick("doc", each, doc_titles[each], 21) for each, *_ in rows],
        },
        yaxis2={"domain": [0, 0.14], **BARE_AXIS},
        annotations=[
            label("Documents’ shares", 0.22, 1, xanchor="right"),
            label("The table as the clusters see it", 0.26, 1),
            label("Words’ shares", 0.22, 0.07, xanchor="right", yanchor="middle"),
        ],
    )
    figure.add_heatmap(
        name="table",
        zmin=0,
        zmax=_SHADES,
        colorscale=AMOUNT_SCALE,
        showscale=False,
        hoverinfo="skip",
    )
    figure.add_trace(_stripe_trace(xaxis="x2", name="documents"))
    figure.add_trace(_stripe_trace(yaxis="y2", name="words"))
    strongest = max(2.0, float(np.quantile(film.lifts[-1], 0.95)))
    shades = np.interp(film.lifts, (0.5, strongest), (0, _SHADES)).astype(np.uint8)
    frames = [
        [{"z": table}, {"z": _stripes(docs, "doc")}, {"z": _stripes(word_shares, "word").T}]
        for table, docs, word_shares in zip(
            shades, film.docs.memberships, film.words.memberships, strict=True
        )
    ]
    return with_frames(figure, frames)


def _labelled_runs(clusters: np.ndarray, most: int) -> list[tuple[int, int, float]]:
    """Cluster, start and middle of each run of one cluster, longest first while labels fit."""
    starts = np.flatnonzero(np.diff(clusters, prepend=-1))
    lengths = np.diff(starts, append=len(clusters))
    middles = starts + (lengths - 1) / 2
    named = spaced_out(middles, lengths, len(clusters) / most)
    return [(int(clusters[starts[at]]), int(starts[at]), float(middles[at])) for at in named]


def _stripes(memberships: np.ndarray, side: Side) -> np.ndarray:
    """Items x cells: stacked bars as a picture, whose size does not grow with the clusters.

    A cell holds its colour's place in the palette, or one more for the shares that were not kept.
    """
    cells = (np.arange(_STRIPE_CELLS) + 0.5) / _STRIPE_CELLS
    owners = (memberships.cumsum(axis=1)[:, :, None] < cells).sum(axis=1)
    colours = [PALETTE.index(cluster_colour(side, each)) for each in range(memberships.shape[1])]
    return np.array([*colours, len(PALETTE)], np.uint8)[owners]


def _stripe_trace(**more: Any) -> go.Heatmap:
    colours = [*PALETTE, "rgba(0, 0, 0, 0)"]
    scale = [[place / len(PALETTE), colour] for place, colour in enumerate(colours)]
    return go.Heatmap(
        zmin=0, zmax=len(PALETTE), colorscale=scale, showscale=False, hoverinfo="skip", **more
    )
