"""A sweep's measure against its first axis, with a line for each value of the others."""

from itertools import pairwise
from math import ceil, log10
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from coclust.analysis.describe_settings import describe_value, describe_values
from coclust.figures.theme import ACCENT, INK, PALETTE, new_figure
from coclust.sweeps.grid import VARIABLE, Sweep
from coclust.sweeps.results import MEASURES, Results

_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "star")
_ROW_HEIGHT, _CHARACTERS_A_ROW, _MOST_LEGEND_ROWS = 21, 80, 12
_FROM_ZERO = (
    "in_other",
    "seconds",
    "iterations",
    "i_out",
    "found_doc_clusters",
    "found_word_clusters",
)


def sweep_figure(results: Results, measure: str, height: int = 300) -> go.Figure:
    """It takes a sweep that is under way too, and already spans the values to come."""
    sweep = results.sweep
    numeric = [name for name in sweep.axes if VARIABLE[name].kind in (int, float)]
    across = next((name for name in numeric if len(sweep.axes[name]) > 1), None)
    scale: dict[str, Any] = {
        "title": MEASURES[measure].replace("ᵒᵘᵗ", "<sup>out</sup> (nats)"),
        "rangemode": "tozero" if measure in _FROM_ZERO else "normal",
    }
    if measure not in _FROM_ZERO and measure in results.summary:
        # Zooming in further would make noise look like an effect.
        middle = results.summary[measure].mean()
        include = [max(middle - 0.01, 0), min(middle + 0.01, 1)]
        scale["autorangeoptions"] = {"include": include, "clipmax": 1.05}
    if across is None:
        height = max(height, _ROW_HEIGHT * (len(sweep.cells) // sweep.seeds + 3))
        return _dots(results, measure, new_figure(height, xaxis=scale, showlegend=False))
    figure = new_figure(height, xaxis=_axis(across, sweep.axes[across]), yaxis=scale)
    others = [name for name in sweep.axes if name != across and len(sweep.axes[name]) > 1]
    rows = _measured(results.summary, measure)
    names = rows.apply(lambda row: _name(row, others), axis=1, result_type="reduce")
    for number, name in enumerate(_names(sweep, others)):
        line = rows[names == name]
        if len(line) and line[across].isna().all():
            # A method without this setting is a level to compare the others with.
            ends = [min(sweep.axes[across]), max(sweep.axes[across])]
            line = line.iloc[[0, 0]].assign(**{across: ends, f"{measure}_sd": None})
            style = {"mode": "lines", "line_dash": "dash"}
        else:
            line, style = line.sort_values(across), {"mode": "lines+markers"}
        colour, few = (
            PALETTE[number % len(PALETTE)] if others else ACCENT,
            len(sweep.axes[across]) < 20,
        )
        figure.add_scatter(
            x=line[across].tolist(),
            y=line[measure].tolist(),
            error_y=_spread(line, measure) | {"width": 3 if few else 0},
            name=name,
            line_color=colour,
            marker={"symbol": _SYMBOLS[number % len(_SYMBOLS)], "size": 8 if few else 4},
            hovertemplate="%{x}: %{y:.4g}" + ("" if others else "<extra></extra>"),
            **style,
        )
    if others:
        _add_legend(figure, _names(sweep, others))
    return figure.update_layout(showlegend=bool(others))


def _add_legend(figure: go.Figure, names: list[str]) -> None:
    """The figure grows by its legend, which would otherwise take the plot's room."""
    in_a_row = max(1, _CHARACTERS_A_ROW // (max(map(len, names)) + 8))
    room = _ROW_HEIGHT * min(ceil(len(names) / in_a_row), _MOST_LEGEND_ROWS) + 10
    figure.update_layout(
        height=figure.layout.height + room,
        margin={"t": room + 4},
        legend={"entrywidth": 0.99 / in_a_row, "entrywidthmode": "fraction", "maxheight": room},
    )


def _dots(results: Results, measure: str, figure: go.Figure) -> go.Figure:
    """A row for each setting: a faint dot for each seed, and their mean."""
    axes = list(results.sweep.axes)
    layers = (
        (results.fit_table(), "seeds", {"color": ACCENT, "size": 10, "opacity": 0.5}),
        (
            results.summary,
            "mean",
            {"symbol": "line-ns", "size": 18, "line": {"color": INK, "width": 2}},
        ),
    )
    for table, name, marker in layers:
        rows = _measured(table, measure)
        figure.add_scatter(
            x=rows[measure].tolist(),
            y=[_name(row, axes) for _, row in rows.iterrows()],
            name=name,
            mode="markers",
            marker=marker,
            cliponaxis=False,
            hovertemplate="%{y}: %{x:.4g}",
        )
    names = _names(results.sweep, axes)
    return figure.update_yaxes(
        type="category", categoryarray=names, range=[len(names) - 0.5, -0.5], ticklabelstandoff=8
    )


def _axis(name: str, values: tuple[Any, ...]) -> dict[str, Any]:
    axis: dict[str, Any] = {"title": VARIABLE[name].label}
    ordered = sorted(values)
    low, middle, high = ordered[0], ordered[(len(ordered) - 1) // 2], ordered[-1]
    # Values that grow by factors, as γ and cluster counts often do, would crowd a linear axis.
    if low > 0 and high >= 8 * low and len(values) > 2 and middle < low + (high - low) / 4:
        axis["type"], low, high = "log", log10(low), log10(high)
    if "type" in axis or (
        len(values) <= 12 and min(b - a for a, b in pairwise(ordered)) > (high - low) / 20
    ):
        axis |= {"tickvals": ordered, "ticktext": [describe_value(name, each) for each in ordered]}
    return axis | {"range": [low - (high - low) / 25, high + (high - low) / 25]}


def _measured(table: pd.DataFrame, measure: str) -> pd.DataFrame:
    return table.dropna(subset=measure) if measure in table else table[:0].assign(**{measure: 0.0})


def _spread(rows: pd.DataFrame, measure: str) -> dict[str, Any]:
    spreads = rows.get(f"{measure}_sd", pd.Series())
    return {"array": spreads.tolist(), "thickness": 1, "visible": bool(spreads.notna().any())}


def _name(place: Any, axes: list[str]) -> str:
    return describe_values({name: place[name] for name in axes if place[name] is not None})


def _names(sweep: Sweep, axes: list[str]) -> list[str]:
    places = (dict(zip(sweep.axes, cell.place, strict=True)) for cell in sweep.cells)
    return list(dict.fromkeys(_name(place, axes) for place in places))
