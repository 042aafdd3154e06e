"""A table whose rows and columns glide into blocks."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from coclust.figures.theme import GRID, cluster_colour
from coclust.lessons.sorting import SortedTable
from coclust.lessons.staging import sized_figure, with_frames
from coclust.lessons.style import FONT

_DOT = "rgba(31, 134, 196, 0.45)"


def sorting_figure(table: SortedTable, height: int) -> go.Figure:
    """Four frames: shuffled, rows sorted, columns sorted, and blocks marked."""
    counts = table.counts.to_numpy()
    (n_docs, n_words), (rows, columns) = counts.shape, counts.nonzero()
    axis = {"showticklabels": False, "showgrid": False, "fixedrange": True}
    lines = [
        {"x0": -0.5, "x1": n_words - 0.5, "y0": row - 0.5, "y1": row - 0.5}
        for row in range(n_docs + 1)
    ]
    figure = sized_figure(
        height,
        FONT + 2,
        margin={"t": 4},
        showlegend=False,
        hovermode=False,
        xaxis={"range": [-2.6, n_words - 0.4], **axis},
        yaxis={"range": [n_docs - 0.4, -1.6], **axis},
        shapes=[{"type": "line", "line": {"color": GRID, "width": 1}, **each} for each in lines],
    )
    outlines = []
    for doc, word in table.blocks:
        ys = table.docs.loc[table.docs["cluster"] == doc, "place"]
        xs = table.words.loc[table.words["cluster"] == word, "place"]
        left, right, top, bottom = xs.min() - 0.5, xs.max() + 0.5, ys.min() - 0.5, ys.max() + 0.5
        outlines.append(
            {"x": [left, right, right, left, left], "y": [top, top, bottom, bottom, top]}
        )
        line = {"color": cluster_colour("doc", doc), "width": 4}
        figure.add_scatter(name="block", mode="lines", line=line)
    cells = counts[rows, columns]
    dots = {"size": 20 + 6 * cells, "color": _DOT, "opacity": 1, "line": {"width": 0}}
    figure.add_scatter(name="counts", mode="markers+text", text=cells.astype(str), marker=dots)
    figure.add_scatter(
        name="documents", mode="text", text=table.counts.index, textposition="middle left"
    )
    figure.add_scatter(name="words", mode="text", text=table.counts.columns)

    def frame(step: int) -> list[dict[str, Any]]:
        ys = table.docs["place"].to_numpy() if step >= 1 else np.arange(n_docs)
        xs = table.words["place"].to_numpy() if step >= 2 else np.arange(n_words)
        return [
            *(outline | {"opacity": int(step == 3)} for outline in outlines),
            {"x": xs[columns].tolist(), "y": ys[rows].tolist()},
            {"x": [-0.65] * n_docs, "y": ys.tolist()},
            {"x": xs.tolist(), "y": [-1.05] * n_words},
        ]

    return with_frames(figure, [frame(step) for step in range(len(table.captions))], shown=0)
