"""Which words mark a group, with the sentences behind each."""

from html import escape
from typing import Any

import numpy as np
import streamlit as st

from coclust.analysis.base import base_of
from coclust.analysis.documents.ranking import richness
from coclust.analysis.findings.columns import groupable_columns
from coclust.analysis.findings.groupings import grouping
from coclust.analysis.findings.members import WORD_CLUSTERS, members
from coclust.analysis.words.keywords import WORDS, keyword_table, length_ratio, theme_groups
from coclust.analysis.words.lookup import uses_word
from coclust.figures.word_keywords import charted, keywords_figure
from coclust.messages import counted
from coclust.run import Run
from coclust.ui import text
from coclust.ui.chart import chart
from coclust.ui.explore import markup
from coclust.ui.explore.reading import DocumentWriter
from coclust.ui.words.choices import choice
from coclust.ui.words.uses import uses_in_context

_CLICKED = "keyword-clicked"
_UNEQUAL_LENGTH = 1.3


def keywords_view(run: Run) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        column = choice(
            "Compare by", [None, *groupable_columns(run)], "keyword-by", "By {}", "theme"
        )
        groups = theme_groups(run) if column is None else grouping(run, column, every_value=True)
        level = choice("Group", groups.levels, "keyword-group", "{}")
        kinds = [WORDS, WORD_CLUSTERS] if run.clustering.ids("word") else [WORDS]
        of = choice("What to compare", kinds, "keyword-kind", "Its {}")
    group, base = groups.having(level), base_of(run)
    table = keyword_table(run, group, of)
    if not (base.where(group).size and base.where(~group).size) or (rows := charted(table)).empty:
        text.notice(f"This group and the rest have too few {markup.unit(run)}s to compare.")
        return
    subject = f"{run.id}-{hash((column, level, of))}"
    left, right = st.columns(2, gap="large")
    with left, st.container(gap="xsmall"):
        more, less = ((table["mark"] == sign).sum() for sign in (1, -1))
        found = f"Beyond chance: {more:,} used more, {less:,} less"
        text.heading(
            found if more or less else "None is beyond chance",
            "A pale bar may be chance. Click a bar to read.",
        )
        text.caption(_small_print(run, group, is_theme=column is None))
        numbers = table.drop(columns="item")
        if click := chart(
            keywords_figure(rows), numbers, "keywords", subject=subject, clickable=True
        ):
            st.session_state[_CLICKED] = subject, click["customdata"][0]
    listed = {(subject, row.item): row for row in rows.itertuples()}
    leading = min(listed.values(), key=lambda row: (row.log_ratio < 0, row.Index))
    with right, st.container(gap="xsmall"):
        _sentences(run, listed.get(st.session_state.get(_CLICKED, ("", 0)), leading), group, of)


def _small_print(run: Run, group: np.ndarray, is_theme: bool) -> str:
    unit, (inside, rest) = markup.unit(run), map(base_of(run).where, (group, ~group))
    said = f"{counted(inside.size, unit)} against {rest.size:,}."
    if inside.unit_count + rest.unit_count < inside.size + rest.size:
        units = f"{inside.unit_count:,} against {rest.unit_count:,}"
        said += f" The test counts independent texts: {units}."
    if not 1 / _UNEQUAL_LENGTH < (ratio := length_ratio(run, group)) < _UNEQUAL_LENGTH:
        said += f" The group’s are {ratio:.1f} times as long, which alone makes words "
        said += "commoner there." if ratio > 1 else "rarer there."
    return said + " Themes were made from the text, so their marks are no proof." * is_theme


def _sentences(run: Run, row: Any, group: np.ndarray, of: str) -> None:
    """Those of the side that uses it more."""
    if of == WORDS:
        columns, found = np.array([row.item]), uses_word(run, row.item)
    else:
        columns = np.flatnonzero(run.clustering.word_labels == row.item)
        found = members(run, of).of(row.item)
    side, where = (group, "in this group") if row.log_ratio > 0 else (~group, "elsewhere")
    reader = DocumentWriter(run, columns.tolist())
    uses_in_context(reader, found & side, richness(run, columns), f"“{escape(row.word)}” {where}")
