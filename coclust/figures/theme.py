"""One look for every figure. Backgrounds are transparent, so it suits light and dark pages."""

import html
from typing import Any

import plotly.graph_objects as go

from coclust.algorithms.model import Side

INK = "rgb(28, 37, 48)"  # the dashboard's style sheet swaps this colour for the theme's text colour
MUTED = "#8793a1"
GRID = "rgba(135, 147, 161, 0.22)"
ACCENT = "#1f86c4"
HIGHLIGHT = "#d55e00"

# Okabe and Ito's colours, then Paul Tol's, with brown for grey, which is kept for Other.
# An id always stands beside a colour, as they repeat.
PALETTE = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#d9c82b", "#96603a"),
    *("#7766cc", "#44bb99", "#aa4466", "#999933", "#ee8866", "#117733", "#aa4499", "#77aadd"),
)
AMOUNT_SCALE = [[0, "rgba(31, 134, 196, 0.04)"], [1, "rgba(31, 134, 196, 1)"]]
CHANCE_SCALE = [  # below chance, at chance, above chance
    [0, "rgba(230, 159, 0, 0.3)"],
    [0.499, "rgba(230, 159, 0, 0.02)"],
    [0.501, "rgba(31, 134, 196, 0.02)"],
    [1, "rgba(31, 134, 196, 1)"],
]

# Pass this wherever a figure is shown or saved: Plotly's default adds a button that uploads it.
PLOTLY_CONFIG = {
    "displaylogo": False,
    "showSendToCloud": False,
    "modeBarButtons": [["resetScale2d", "toImage"]],
}

_AXIS = {
    "gridcolor": GRID,
    "zeroline": False,
    "automargin": True,
    "title": {"standoff": 6, "font": {"size": 13}},
}
_TEMPLATE = {
    "layout": {
        "font": {"family": "Source Sans, system-ui, sans-serif", "size": 13, "color": INK},
        "title": {"font": {"size": 14}, "x": 0, "xref": "paper"},
        "paper_bgcolor": "rgba(0, 0, 0, 0)",
        "plot_bgcolor": "rgba(0, 0, 0, 0)",
        "colorway": PALETTE,
        "margin": {"l": 8, "r": 8, "t": 24, "b": 8},
        "hoverlabel": {"bgcolor": "white", "bordercolor": MUTED, "font": {"color": "black"}},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "modebar": {"bgcolor": "rgba(0, 0, 0, 0)", "color": MUTED, "activecolor": ACCENT},
        "xaxis": _AXIS,
        "yaxis": _AXIS,
    }
}


def new_figure(height: int, **layout: Any) -> go.Figure:
    return go.Figure(layout={"template": _TEMPLATE, "height": height, **layout})


def cluster_colour(side: Side, cluster: int) -> str:
    if cluster < 0:
        return MUTED
    # Word clusters start elsewhere in the palette, so that W0 does not pass for D0.
    return PALETTE[(cluster + (0 if side == "doc" else len(PALETTE) // 2)) % len(PALETTE)]


def plain(text: str, longest: int | None = None) -> str:
    """Users' text, safe for a tick, title or hover, where Plotly would render tags."""
    if longest and len(text) > longest:
        cut = text[: longest - 1]
        text = cut.rpartition(", ")[0] or cut + "…"
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%{", "%&#123;")


def cluster_tick(side: Side, cluster: int, title: str, longest: int = 30) -> str:
    """A cluster's title, then a square of its colour, which sits against the axis."""
    return f'{plain(title, longest)} <span style="color:{cluster_colour(side, cluster)}">■</span> '
