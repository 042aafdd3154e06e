"""Where the documents of one run's clusters go in another's."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from coclust.figures.theme import cluster_colour, new_figure, plain

MOST_BANDS = 250
_GAP = 16  # pixels between clusters: room for the name of the smallest
_BAR = 0.025


def flow_figure(flows: pd.DataFrame, chosen: int | None = None) -> go.Figure:
    """`flows` is a Comparison's. A band's `customdata` starts with its row, as does `chosen`."""
    order_a, order_b = _orders(flows)
    most = max(len(order_a), len(order_b))
    room = max(220, 8 * most)  # pixels for all the documents
    height = room + _GAP * most
    widths = flows["documents"] * room / flows["documents"].sum()
    bands = flows.assign(
        width=widths,
        rank_a=flows["cluster_a"].map(order_a.index),
        rank_b=flows["cluster_b"].map(order_b.index),
    )
    hidden = {"showgrid": False, "fixedrange": True, "range": [height, 0]}
    figure = new_figure(height + 32, showlegend=False, hoverdistance=12)
    figure.update_xaxes(
        range=[-_BAR, 1 + _BAR], tickvals=[0, 1], ticktext=["<b>A</b>", "<b>B</b>"], side="top"
    ).update_xaxes(showgrid=False, fixedrange=True)
    shapes = []
    for side, other, left, axis in (("a", "b", -_BAR, "yaxis"), ("b", "a", 1.0, "yaxis2")):
        stacked = bands.sort_values([f"rank_{side}", f"rank_{other}"])
        gap = (height - room) / (stacked[f"rank_{side}"].max() + 1)
        bands[f"top_{side}"] = (
            stacked["width"].cumsum() - stacked["width"] + gap * (stacked[f"rank_{side}"] + 0.5)
        )
        bars = bands.groupby([f"cluster_{side}", f"title_{side}"], as_index=False).agg(
            top=(f"top_{side}", "min"), width=("width", "sum")
        )
        for cluster, _, top, width in bars.itertuples(index=False):
            box = {"x0": left, "x1": left + _BAR, "y0": top, "y1": top + max(width, 1)}
            shapes.append({"type": "rect", "fillcolor": cluster_colour("doc", cluster), **box})
        figure.layout[axis] = hidden | {
            "tickvals": (bars["top"] + bars["width"] / 2).tolist(),
            "ticktext": [plain(title, 34) for title in bars[f"title_{side}"]],
            "ticklabelstandoff": 4,
        }
    drawn = bands[bands["matched"] | (bands.index < MOST_BANDS)]
    shapes += [_band(band, chosen) for band in drawn.itertuples()]
    figure.update_layout(
        shapes=[shape | {"line": {"width": 0}} for shape in shapes],
        yaxis2={"overlaying": "y", "side": "right"},
    )
    return figure.add_trace(_hover_points(drawn)).add_scatter(x=[], y=[], yaxis="y2")


def _orders(flows: pd.DataFrame) -> tuple[list[int], list[int]]:
    """Each cluster lies level with its match, or else with its main partner: few bands cross.

    Other comes last.
    """
    strongest = flows.sort_values("matched", ascending=False, kind="stable")
    in_b = strongest.drop_duplicates("cluster_b").sort_values("cluster_a", kind="stable")
    order_b = in_b["cluster_b"].tolist()
    in_a = strongest.drop_duplicates("cluster_a").sort_values(
        "cluster_b", key=lambda clusters: clusters.map(order_b.index), kind="stable"
    )
    order_a, order_b = (
        sorted(order, key=lambda cluster: cluster < 0) for order in (in_a["cluster_a"], order_b)
    )
    return order_a, order_b


def _band(band: pd.Series, chosen: int | None) -> dict:
    a, b, width = round(band.top_a, 1), round(band.top_b, 1), round(max(band.width, 0.5), 1)
    usual = 0.22 if band.matched else 0.75
    return {
        "type": "path",
        "path": f"M0,{a} C0.5,{a} 0.5,{b} 1,{b} L1,{b + width} "
        f"C0.5,{b + width} 0.5,{a + width} 0,{a + width} Z",
        "fillcolor": cluster_colour("doc", band.cluster_a),
        "opacity": usual if chosen is None else 1 if band.Index == chosen else 0.12,
    }


def _hover_points(bands: pd.DataFrame) -> go.Scatter:
    """Shapes take no hover or click, so unseen points run along the middle of each."""
    along = np.linspace(0.03, 0.97, 21 if len(bands) < 100 else 7)
    xs, rise = 1.5 * along * (1 - along) + along**3, 3 * along**2 - 2 * along**3
    ys = np.outer(bands["top_a"], 1 - rise) + np.outer(bands["top_b"], rise)
    about = [
        [band.Index, band.documents, plain(band.title_a, 34), plain(band.title_b, 34)]
        for band in bands.itertuples()
    ]
    return go.Scatter(
        x=np.tile(xs, len(bands)).round(3),
        y=(ys + bands[["width"]].to_numpy() / 2).ravel().round(1),
        customdata=[each for each in about for _ in along],
        mode="markers",
        marker={"opacity": 0},
        hovertemplate="%{customdata[1]:,} from %{customdata[2]}<br>"
        "to %{customdata[3]}<extra></extra>",
    )
