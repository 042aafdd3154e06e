"""The annealing curve: I^out against α."""

import pandas as pd
import plotly.graph_objects as go

from coclust.analysis.steps import first_split
from coclust.figures.theme import ACCENT, GRID, HIGHLIGHT, MUTED, PALETTE, new_figure

_PARTS = {
    "i_words_doc_clusters": ("I(W;D̃)", PALETTE[1], "dash"),
    "i_docs_word_clusters": ("I(D;W̃)", PALETTE[2], "dot"),
    "i_clusters": ("I(W̃;D̃)", PALETTE[3], "dashdot"),
}
_ROOM_FOR_A_LINE = 0.14  # of α


def annealing_figure(
    steps: pd.DataFrame, alpha: float | None = None, parts: bool = False, height: int = 300
) -> go.Figure:
    """`steps` is a `step_table`, whole or so far. `alpha` marks the point whose clusters show."""
    # Nothing ever splits below α = 0.5, so the rest of the flat part shows only when α is there.
    left = 0.42 if alpha is None or alpha >= 0.5 else 0.0
    figure = new_figure(
        height,
        xaxis={"title": "α", "range": [left, 1.02], "dtick": 0.1},
        yaxis={"title": "I<sup>out</sup> (nats)", "rangemode": "tozero"},
        showlegend=parts,
    )
    if steps.empty:
        return figure.update_yaxes(range=[0, 1])
    figure.add_scatter(
        x=steps["alpha"],
        y=steps["i_out"],
        name="I<sup>out</sup>",
        mode="lines",
        line={"color": ACCENT, "width": 3},
        customdata=steps[["doc_clusters", "word_clusters"]],
        hovertemplate="α = %{x:.3f}<br>I<sup>out</sup> = %{y:.3f}<br>"
        "%{customdata[0]} document and %{customdata[1]} word clusters<extra></extra>",
    )
    for column, (name, colour, dash) in _PARTS.items() if parts else ():
        line = {"color": colour, "dash": dash}
        figure.add_scatter(x=steps["alpha"], y=steps[column], name=name, mode="lines", line=line)
    if split := first_split(steps):
        figure.add_shape(
            type="rect", x0=left, x1=split, y0=0, y1=1, yref="paper", fillcolor=GRID, opacity=0.5
        ).update_shapes(line_width=0, layer="below")
        figure.add_annotation(
            x=(left + split) / 2,
            y=0.5,
            yref="paper",
            text=f"no<br>clusters<br>until<br>{split:.2f}"
            if split - left < _ROOM_FOR_A_LINE
            else f"no clusters<br>until α = {split:.2f}",
            showarrow=False,
            font={"color": MUTED},
        )
    else:
        figure.update_yaxes(range=[0, max(0.1, 1.1 * steps["i_out"].max())])
    if alpha is not None and alpha <= steps["alpha"].max() + 1e-9:
        nearest = steps.loc[(steps["alpha"] - alpha).abs().idxmin()]
        figure.add_scatter(
            x=[alpha],
            y=[nearest["i_out"]],
            name="chosen α",
            mode="markers+text",
            text=[f"α = {alpha:g} "],
            textposition="top left" if alpha > left + 0.15 else "top right",
            marker={"color": HIGHLIGHT, "size": 11},
            cliponaxis=False,
            showlegend=False,
            hoverinfo="skip",
        )
    return figure
