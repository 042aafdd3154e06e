"""Four documents and their cosines; purity against top-k."""

import pandas as pd
import plotly.graph_objects as go

from coclust.figures.theme import ACCENT, GRID, HIGHLIGHT, MUTED, PALETTE
from coclust.lessons.staging import sized_figure
from coclust.lessons.style import FONT, PURITY_AXIS, add_spread
from coclust.lessons.top_k import BY_MEANING, DOCUMENTS, FOUR, RELATED, UNRELATED, Square

_PLACES = {"A": (-1, 1), "B": (1, 1), "C": (1, -1), "D": (-1, -1), "X": (0, 2.5), "Y": (0, -2.5)}
_SIDES = (("A", "B"), ("B", "C"), ("C", "D"), ("D", "A"))
_STYLES = {
    RELATED: (ACCENT, "circle"),
    UNRELATED: (HIGHLIGHT, "square"),
    BY_MEANING: (PALETTE[2], "diamond"),
}
_CARD = {"bgcolor": "white", "font": {"color": "black"}, "borderpad": 5, "borderwidth": 2}


def square_figure(square: Square, height: int) -> go.Figure:
    """A line's width is the cosine of the two documents that it joins."""
    hidden = {"visible": False, "fixedrange": True}
    figure = sized_figure(
        height,
        FONT,
        title="How alike four documents are (cosine)",
        margin={"t": 2 * FONT},
        showlegend=False,
        hovermode=False,
        xaxis={"range": [-1.85, 1.85], **hidden},
        yaxis={"range": [-3, 3], **hidden},
    )

    def join(first: str, second: str, **line: object) -> tuple[float, float]:
        xs, ys = zip(_PLACES[first], _PLACES[second], strict=True)
        figure.add_scatter(x=xs, y=ys, name=first + second, mode="lines", line=line)
        return sum(xs) / 2, sum(ys) / 2

    for first, second in _SIDES:
        before, after = square.before[first][second], square.after[first][second]
        stronger = after > before + 1e-9
        x, y = join(
            first, second, color=ACCENT if stronger else MUTED, width=min(150 * after**2, 26)
        )
        change = f"{before:.2f} → " if square.similarities.to_numpy().any() else ""
        figure.add_annotation(
            x=x * 0.95,
            y=y * 0.58,
            text=f"{change}<b>{after:.2f}</b>",
            xanchor={-1: "left", 0: "center", 1: "right"}[round(x)],
            showarrow=False,
        )
    for (document, other), cosine in square.similarities.stack().items():
        if cosine > 0:
            join(document, other, color=ACCENT, width=3, dash="dot")
    for name, text in {**FOUR, **square.additional}.items():
        in_use = name in FOUR or square.similarities[name].any()
        figure.add_annotation(
            x=_PLACES[name][0],
            y=_PLACES[name][1],
            text=f"<b>{name}</b> {text}" if name in FOUR else f"<b>{name}</b> (additional) {text}",
            showarrow=False,
            bordercolor=MUTED if name in FOUR else ACCENT,
            opacity=1 if in_use else 0.7,
            **_CARD,
        )
    return figure


def purity_figure(table: pd.DataFrame, top_k: int, height: int) -> go.Figure:
    place = sorted(set(table["top_k"])).index(top_k)
    figure = sized_figure(
        height,
        FONT,
        title=f"{DOCUMENTS} short texts (a dot is a seed)",
        margin={"t": 2 * FONT},
        showlegend=False,
        xaxis={"title": "Top-k", "type": "category", "showgrid": False},
        yaxis=PURITY_AXIS | {"range": [min(0.4, table["purity"].min() - 0.1), 1.08], "dtick": 0.1},
    )
    band = {"x0": place - 0.3, "x1": place + 0.3, "y0": 0, "y1": 1, "yref": "paper"}
    figure.add_shape(type="rect", fillcolor=GRID, line_width=0, layer="below", **band)
    for kind, rows in table.groupby("additional", sort=False):
        x, above = rows["top_k"].astype(str), kind == BY_MEANING
        add_spread(figure, x, rows["purity"], str(kind), *_STYLES[str(kind)], above)
    return figure
