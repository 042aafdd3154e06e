"""Whether an export holds every row, or only those that Explore's filter keeps."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from coclust.analysis.base import base_of
from coclust.analysis.findings.filters import describe_filter, filtered
from coclust.errors import InputError
from coclust.messages import shortened
from coclust.run import Run
from coclust.ui import text
from coclust.ui.findings.filter import active_filter


def chosen_rows(
    run: Run, key: str, default: bool, planned: Mapping[str, Any] | None = None
) -> dict[str, Any] | None:
    """Draws a switch if there is a filter, and gives the filter to use; None if it keeps no row.

    `planned` is a filter that was kept with the report.
    """
    where = {**(planned or {}), **active_filter(run)}
    if not where:
        return {}
    said = describe_filter(where)
    # Another filter is another switch, so that it starts from the default again.
    key = f"only-filtered-{key}-{hash(said)}"
    if not st.toggle("Only the filtered rows", default, key=key, persist_state="session"):
        text.caption(f"It holds every row, not only those where {shortened(said, 150)}.")
        return {}
    try:
        size = base_of(filtered(run, where)).size
    except InputError as error:
        text.notice(str(error), "warning")
        return None
    text.caption(f"It holds {size:,} of {len(run.matrix.rows):,}, where {shortened(said, 150)}.")
    return where


def named_for(where: Mapping[str, Any], ending: str) -> str:
    """The end of a file's name. A CSV file has no other place to say which rows it holds."""
    said = describe_filter(where)[:60]
    words = "".join(each if each.isalnum() else " " for each in said).split()
    return "-".join([*words, ending])
