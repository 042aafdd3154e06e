"""Purity against α, for annealing and for cold starts."""

import pandas as pd
import plotly.graph_objects as go

from coclust.figures.theme import ACCENT, HIGHLIGHT, INK
from coclust.lessons.cold_starts import lost
from coclust.lessons.staging import sized_figure
from coclust.lessons.style import FONT, PURITY_AXIS, add_spread


def races_figure(races: pd.DataFrame, height: int) -> go.Figure:
    figure = sized_figure(
        height,
        FONT,
        showlegend=False,
        xaxis={
            "title": "α (a dot is a seed, a line their mean)",
            "tickvals": races["alpha"].unique(),
        },
        yaxis=PURITY_AXIS,
    )
    add_spread(figure, races["alpha"], races["annealed"], "Annealed", ACCENT, "circle")
    add_spread(figure, races["alpha"], races["cold"], "Cold start", HIGHLIGHT, "square")
    losses = lost(races)
    ring = {"symbol": "circle-open", "size": 26, "color": INK, "line": {"width": 2}}
    return figure.add_scatter(
        x=losses["alpha"],
        y=losses["annealed"],
        name="annealing loses",
        mode="markers",
        marker=ring,
        hoverinfo="skip",
    )
