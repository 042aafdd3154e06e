"""What a group uses more and less. A click carries the `item` first in its `customdata`."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from coclust.figures.axes import labelled_axis
from coclust.figures.theme import ACCENT, HIGHLIGHT, MUTED, new_figure, plain

_MORE, _LESS, _BAR = 14, 7, 20


def charted(table: pd.DataFrame) -> pd.DataFrame:
    """The leading rows of a `keyword_table` on either side, from the highest ratio down."""
    more, less = table[table["log_ratio"] > 0], table[table["log_ratio"] < 0]
    leading = pd.concat([more.head(_MORE), less.head(_LESS)])
    return leading.sort_values("log_ratio", ascending=False, kind="stable")


def keywords_figure(rows: pd.DataFrame) -> go.Figure:
    """A bar is pale where the difference may be chance."""
    ratios = rows["log_ratio"].to_numpy()
    low, high = min(ratios.min(), 0), max(ratios.max(), 0)
    step = 1 + int(high - low) // 9
    ticks = [step * each for each in range(int(low / step) - 1, int(high / step) + 2)]
    shares = [f"{_percent(r.share)} against {_percent(r.elsewhere)}" for r in rows.itertuples()]
    ends = {"range": [len(rows) - 0.5, -0.5]}
    figure = new_figure(
        80 + _BAR * len(rows),
        xaxis={
            "tickvals": ticks,
            "ticktext": [f"×{2**each:,}" if each >= 0 else f"÷{2**-each:,}" for each in ticks],
            "title": {"text": "Its share in the group, over its share elsewhere"},
            "zeroline": True,
            "zerolinecolor": MUTED,
            "fixedrange": True,
        },
        yaxis=labelled_axis([plain(word, 30) + " " for word in rows["word"]]) | ends,
        yaxis2=labelled_axis(shares)
        | ends
        | {"overlaying": "y", "side": "right", "automargin": True, "zeroline": False},
        hovermode="y",
        showlegend=False,
    )
    figure.add_bar(
        x=ratios.tolist(),
        y=list(range(len(rows))),
        orientation="h",
        marker={
            "color": np.where(ratios > 0, ACCENT, HIGHLIGHT).tolist(),
            "opacity": np.where(rows["mark"] == 0, 0.3, 1).tolist(),
            "line": {"width": 0},
        },
        customdata=[[r.item, r.documents, f"{r.p:.2g}"] for r in rows.itertuples()],
        hovertemplate="In %{customdata[1]:,} of the group; log ratio %{x:.2f}, "
        "p = %{customdata[2]}<extra></extra>",
    )
    # An axis shows only with a trace. A second one that could be hovered would tilt the labels.
    return figure.add_scatter(x=[None], y=[0], yaxis="y2", hoverinfo="skip")


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.095 or share == 0 else f"{share:.1%}"
