"""Plotly charts that update in place. st.plotly_chart remounts at every change, which flickers
and loses the zoom, and it reports no clicks on heatmaps."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from coclust.figures.theme import PLOTLY_CONFIG
from coclust.store.spreadsheets import csv_bytes
from coclust.ui.components import component
from coclust.ui.server import PLOTLY_URL, STATIC_FOLDER


def chart(
    figure: go.Figure,
    numbers: pd.DataFrame | Callable[[], pd.DataFrame],
    key: str,
    *,
    subject: str = "",
    stale: bool = False,
    clickable: bool = False,
    room_below: int | None = None,
) -> dict[str, Any] | None:
    """Show `figure`, with buttons that save it as an image and `numbers` as CSV.

    `subject` names what is drawn, such as a run's id: zoom is kept for as long as it stays.
    `stale` dims a chart whose settings have changed. A click is returned once, as the point's
    `x`, `y`, `curve` and `customdata`. With `room_below`, the chart ends so many pixels above the
    foot of the window, whatever the figure's own height.
    """
    mount = component("coclust_chart", STATIC_FOLDER / "chart.js")
    with st.container(key=f"cc-chart-{key}", gap=None):
        result = mount(
            key=f"chart-{key}",
            data={
                "figure": figure.to_json(),
                "config": PLOTLY_CONFIG,
                "plotly": PLOTLY_URL,
                "name": key,
                "subject": subject,
                "stale": stale,
                "clickable": clickable and not stale,
                "room_below": room_below,
            },
            height=int(figure.layout.height) if room_below is None else "content",
            on_click_change=lambda: None,
        )
        st.download_button(
            "CSV",
            lambda: csv_bytes(numbers if isinstance(numbers, pd.DataFrame) else numbers()),
            f"{key}.csv",
            "text/csv",
            key=f"cc-numbers-{key}",
            help="Save the numbers behind this chart",
            on_click="ignore",
            type="tertiary",
            size="small",
            disabled=stale,
        )
    return result.click
