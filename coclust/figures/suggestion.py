"""The evidence for each number of clusters."""

import pandas as pd
import plotly.graph_objects as go

from coclust.figures.theme import ACCENT, HIGHLIGHT, MUTED, new_figure

_UNITS = {
    "information": "nats",
    "merge_cost": "nats",
    "stability": "agreement",
    "score": "score",
}


def evidence_figure(
    evidence: pd.DataFrame, measure: str, suggested: int | None, height: int = 200
) -> go.Figure:
    """One column of a `Suggestion`'s table. Information is drawn beside that of shuffled text."""
    figure = new_figure(
        height,
        xaxis={"title": "Clusters", "fixedrange": True, "range": [0.5, len(evidence) + 0.5]},
        yaxis={"title": _UNITS[measure], "rangemode": "tozero", "fixedrange": True},
        hovermode="x",
    )
    lines = {measure: ("your corpus", {"color": ACCENT})}
    if measure == "information" and "shuffled" in evidence:
        lines["shuffled"] = ("shuffled", {"color": MUTED, "dash": "dot"})
    for column, (name, line) in lines.items():
        figure.add_scatter(
            x=evidence["clusters"].tolist(),
            y=evidence[column].tolist(),
            name=name,
            mode="lines+markers" if column == measure else "lines",
            line=line,
            marker={"size": 4},
            hovertemplate="%{x} clusters: %{y:.3f}<extra></extra>",
        )
    if suggested:
        place = {"x0": suggested, "x1": suggested, "yref": "paper", "y0": 0, "y1": 1}
        figure.add_shape(type="line", line={"color": HIGHLIGHT, "width": 1.5}, **place)
    return figure
