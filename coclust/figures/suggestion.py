"""The evidence for the number of themes."""

import plotly.graph_objects as go

from coclust.analysis.suggestion import Suggestion
from coclust.figures.theme import ACCENT, HIGHLIGHT, MUTED, new_figure


def evidence_figure(found: Suggestion, height: int = 300) -> go.Figure:
    """How alike the two nearest themes are at each count, and the bar above which they join."""
    counts = found.docs["clusters"].tolist()
    figure = new_figure(
        height,
        xaxis={"title": "Themes", "fixedrange": True},
        yaxis={"title": "Overlap", "fixedrange": True},
        hovermode="x",
        showlegend=True,
    )
    figure.add_scatter(
        x=counts,
        y=found.docs["overlap"].tolist(),
        name="the two most alike themes",
        mode="lines+markers",
        line={"color": ACCENT},
        marker={"size": 5},
        hovertemplate="%{x} themes: %{y:.2f}<extra></extra>",
    )
    figure.add_scatter(
        x=counts,
        y=[found.alike] * len(counts),
        name="above this, they are one theme",
        mode="lines",
        line={"color": MUTED, "dash": "dot"},
        hoverinfo="skip",
    )
    if count := found.doc_clusters:
        place = {"x0": count, "x1": count, "yref": "paper", "y0": 0, "y1": 1}
        figure.add_shape(type="line", line={"color": HIGHLIGHT, "width": 1.5}, **place)
    return figure
