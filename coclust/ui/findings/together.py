"""The themes that are mentioned together."""

import streamlit as st

from coclust.analysis.findings.members import MENTIONS, members
from coclust.analysis.findings.together import pair_table
from coclust.figures.findings_html import percentage
from coclust.run import Run
from coclust.store.spreadsheets import csv_bytes
from coclust.ui import text
from coclust.ui.explore import markup
from coclust.ui.explore.panel import panel
from coclust.ui.export.files import download

_MOST_PAIRS = 20


def together_view(run: Run) -> None:
    found, unit = members(run, MENTIONS), markup.unit(run)
    if (pairs := pair_table(found)).empty:
        text.notice(f"No {unit} mentions two themes.")
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        text.heading("Mentioned together", f"Click a pair to read its {unit}s.")
        download("CSV", lambda: csv_bytes(pairs), "together.csv", type="tertiary", size="small")
    rows = [
        (
            markup.link(
                f"{text.cluster_chip('doc', pair.theme, pair.name)} with "
                + text.cluster_chip("doc", pair.other, pair.other_name),
                "cc-quiet",
                dialog=["pair", pair.theme, pair.other],
            ),
            pair.share / pairs["share"].max(),
            f"{markup.percent(pair.share)} ({pair.documents:,}) · "
            f"{percentage(pair.of_other)} of the second · {pair.lift:.1f}×",
        )
        for pair in pairs.head(_MOST_PAIRS).itertuples()
    ]
    panel(markup.bars(rows), "together")
    text.caption(
        f"Each pair’s share of all {found.base.size:,} {unit}s, and of those that mention its "
        "second theme. 2× is twice as often as if the two themes were unrelated."
        + " Shares are weighted."
        * found.base.is_weighted
    )
