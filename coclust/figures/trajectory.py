"""The aIBCC trajectory: word clusters against document clusters, merge by merge."""

import pandas as pd
import plotly.graph_objects as go

from coclust.figures.theme import ACCENT, HIGHLIGHT, MUTED, new_figure

_TICKS = (1, 2, 4, 8, 16, 32, 64, 128, 256, 512)


def trajectory_figure(
    steps: pd.DataFrame, cut: tuple[int, int] | None = None, height: int = 300
) -> go.Figure:
    """`steps` is a `step_table`; `cut` marks (document clusters, word clusters).

    The axes are logarithmic, since the last few merges are the ones that matter.
    """
    axis = {"type": "log", "tickvals": _TICKS}
    figure = new_figure(
        height,
        xaxis={"title": "Document clusters", **axis},
        yaxis={"title": "Word clusters", **axis},
        showlegend=False,
    )
    if steps.empty:
        return figure.update_xaxes(range=[0, 2]).update_yaxes(range=[0, 2])
    figure.add_scatter(
        x=steps["doc_clusters"].tolist(),
        y=steps["word_clusters"].tolist(),
        name="merges",
        mode="lines+markers",
        line={"color": ACCENT, "width": 2},
        marker={"size": 5},
        customdata=steps["cost"],
        hovertemplate="%{x} document and %{y} word clusters<br>"
        "this merge cost %{customdata:.2g} nats<extra></extra>",
    )
    marks = [(steps["doc_clusters"].iloc[0], steps["word_clusters"].iloc[0], "seeds ", MUTED)]
    if cut:
        marks.append((*cut, f"cut: {cut[0]} × {cut[1]} ", HIGHLIGHT))
        _join_to_path(figure, steps, *cut)
    for docs, words, text, colour in marks:
        figure.add_scatter(
            x=[docs],
            y=[words],
            name=text.strip(),
            mode="markers+text",
            text=[text],
            textposition="top left" if docs > 1 else "top right",
            marker={"color": colour, "size": 11},
            cliponaxis=False,
            hoverinfo="skip",
        )
    return figure


def _join_to_path(figure: go.Figure, steps: pd.DataFrame, docs: int, words: int) -> None:
    """A typed number of word clusters cuts their tree elsewhere than the path does."""
    passed = steps.loc[steps["doc_clusters"] == docs, "word_clusters"]
    if len(passed) and words not in set(passed):
        nearest = int(passed.loc[(passed - words).abs().idxmin()])
        line = {"color": HIGHLIGHT, "width": 1, "dash": "dot"}
        figure.add_shape(type="line", x0=docs, x1=docs, y0=nearest, y1=words, line=line)
