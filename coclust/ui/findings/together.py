"""The themes that are mentioned together."""

import streamlit as st

from coclust.analysis.findings.members import MENTIONS, members
from coclust.analysis.findings.together import pair_table
from coclust.figures import findings_html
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
        text.heading("Mentioned together", f"Click a number of {unit}s to read them.")
        download("CSV", lambda: csv_bytes(pairs), "together.csv", type="tertiary", size="small")
    drawn = findings_html.pairs_html(
        pairs.head(_MOST_PAIRS), unit, lambda *themes: markup.action(dialog=["pair", *themes])
    )
    panel(findings_html.styled(drawn), "together")
    text.caption(
        f"The {unit}s that mention both, as a share of all {found.base.size:,} and of each "
        "theme’s mentions. A lift of 2× is twice as often as if the two were unrelated."
        + " Shares are weighted."
        * found.base.is_weighted
    )
