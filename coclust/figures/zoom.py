"""A block's leading documents against its leading words."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from coclust.figures.axes import labelled_axis
from coclust.figures.theme import AMOUNT_SCALE, INK, new_figure, plain
from coclust.messages import shortened


def zoom_figure(cells: pd.DataFrame) -> go.Figure:
    """`cells` is a `Zoom`'s. Each cell that is not empty shows its number."""
    values = cells.to_numpy(float)
    figure = new_figure(
        120 + 22 * len(cells),
        xaxis={
            "tickangle": -45,
            **labelled_axis([plain(shortened(name, 22)) for name in cells.columns]),
        },
        yaxis={
            "autorange": "reversed",
            **labelled_axis([plain(shortened(name, 32)) for name in cells.index]),
        },
    )
    return figure.add_heatmap(
        z=values,
        zmin=0,
        # The darkest cell stays light enough to read its number.
        zmax=1.4 * values.max(),
        text=[[f"{np.round(value, 2):g}" if value else "" for value in row] for row in values],
        texttemplate="%{text}",
        textfont={"size": 11, "color": INK},
        hovertemplate="%{y}<br>%{x}: %{z:.3~f}<extra></extra>",
        colorscale=AMOUNT_SCALE,
        showscale=False,
        xgap=1,
        ygap=1,
    )
