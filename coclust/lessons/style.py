"""What the lessons' figures share."""

import pandas as pd
import plotly.graph_objects as go

FONT = 19
PURITY_AXIS = {"title": "Purity (1 is perfect)", "range": [0, 1.08], "dtick": 0.25}


def add_spread(
    figure: go.Figure,
    x: pd.Series,
    purity: pd.Series,
    name: str,
    colour: str,
    symbol: str,
    above: bool = False,
) -> None:
    """A dot for each seed and a line through their means, named at its right end."""
    means = purity.groupby(x, sort=False).mean()
    marker = {"color": colour, "symbol": symbol, "size": 11, "opacity": 0.55}
    hover = "purity %{y:.2f}<extra></extra>"
    figure.add_scatter(x=x, y=purity, name=name, mode="markers", marker=marker, hovertemplate=hover)
    line = {"color": colour, "width": 5}
    figure.add_scatter(
        x=means.index, y=means, name=f"{name}, mean", mode="lines", line=line, hoverinfo="skip"
    )
    near_the_end = purity[x.isin(means.index[len(means) // 2 :])]
    figure.add_annotation(
        text=f"<b>{name}</b>",
        x=1,
        xref="paper",
        y=near_the_end.max() if above else near_the_end.min(),
        xanchor="right",
        yanchor="bottom" if above else "top",
        yshift=10 if above else -10,
        showarrow=False,
        font={"color": colour, "size": FONT + 2},
    )
