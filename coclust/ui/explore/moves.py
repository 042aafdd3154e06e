"""What an edit would move, or has moved."""

import pandas as pd

from coclust.algorithms.model import OTHER
from coclust.analysis.names import cluster_id
from coclust.figures.theme import cluster_colour
from coclust.messages import counted, shortened
from coclust.ui.explore import markup
from coclust.ui.text import cluster_chip

_MOST_BARS = 8


def move_bars(moves: pd.DataFrame, titles: dict[int, str], with_targets: bool = True) -> str:
    """A bar for each of the largest rows of `Outcome.moves`."""

    def chip(theme: int) -> str:
        title = titles[theme] if theme != OTHER else cluster_id("doc", theme)
        return cluster_chip("doc", theme, shortened(title, 32))

    ordered = moves.sort_values("documents", ascending=False, kind="stable")
    shown, rest = ordered.iloc[:_MOST_BARS], ordered.iloc[_MOST_BARS:]
    rows = [
        (
            f"{chip(move.source)} → {chip(move.target)}"
            if with_targets
            else f"from {chip(move.source)}",
            move.documents / shown["documents"].max(),
            f"{move.documents:,}",
        )
        for move in shown.itertuples()
    ]
    colours = [
        cluster_colour("doc", each) for each in shown["target" if with_targets else "source"]
    ]
    more = f"And {rest['documents'].sum():,} in {counted(len(rest), 'smaller move')}."
    return markup.bars(rows, colours) + markup.line(markup.muted(more) if len(rest) else "")
