"""A sorted matrix with its clusters' names, and the evidence that tells real text from noise."""

import pandas as pd
import plotly.graph_objects as go

from coclust.analysis.runs.picture import MatrixPicture
from coclust.figures.heatmaps import matrix_figure
from coclust.figures.theme import ACCENT, HIGHLIGHT, plain
from coclust.lessons.staging import sized_figure
from coclust.lessons.style import FONT

_MEASURES = {
    "information_kept": ("Information kept", "{:.0%}"),
    "agreement": ("Agreement between seeds (1 is the same clusters)", "{:.2f}"),
}


def named_matrix_figure(picture: MatrixPicture, title: str, height: int) -> go.Figure:
    rows = picture.rows
    figure = matrix_figure(picture, True, height).update_layout(
        font_size=FONT, title={"text": f"<b>{title}</b>", "font_size": FONT + 2}, margin_t=2 * FONT
    )
    return figure.update_xaxes(tickvals=[], title=None).update_yaxes(
        tickvals=((rows["start"] + rows["stop"]) / 2).tolist(),
        ticktext=[plain(each.partition(" ")[2], 24) + " " for each in rows["title"]],
        tickfont_size=FONT - 1,
    )


def evidence_figure(evidence: pd.DataFrame, measure: str, height: int) -> go.Figure:
    title, shown = _MEASURES[measure]
    figure = sized_figure(
        height,
        FONT,
        title={"text": title, "xref": "container", "x": 0.01},
        margin={"t": 2 * FONT},
        hovermode=False,
        xaxis={"range": [-0.02, 1.2], "visible": False, "fixedrange": True},
        yaxis={"autorange": "reversed", "fixedrange": True},
    )
    return figure.add_bar(
        x=evidence[measure],
        y=evidence.index,
        text=[f"<b>{shown.format(value)}</b>" for value in evidence[measure]],
        orientation="h",
        textposition="outside",
        constraintext="none",
        marker={"color": [ACCENT, HIGHLIGHT], "line": {"width": 0}},
    )
