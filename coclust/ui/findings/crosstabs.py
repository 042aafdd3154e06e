"""Who and when: themes, mentions or word clusters against any column."""

from typing import Any

import streamlit as st

from coclust.analysis.findings.columns import groupable_columns, read_column
from coclust.analysis.findings.crosstabs import (
    COLUMN,
    ROW,
    Crosstab,
    confusion_table,
    has_mean,
    headlines,
    mean_table,
)
from coclust.analysis.findings.groupings import Grouping
from coclust.analysis.findings.members import MENTIONS, THEMES, WORD_CLUSTERS, members
from coclust.analysis.scores import describe_scores, run_scores
from coclust.figures import findings_html
from coclust.figures.metadata import confusion_figure, timeline_figure
from coclust.run import Run
from coclust.store.report_plan import Breakdown
from coclust.store.spreadsheets import csv_bytes
from coclust.ui import text
from coclust.ui.chart import chart
from coclust.ui.explore import markup, panel, place
from coclust.ui.explore.narrowing import column_choice
from coclust.ui.export.files import download
from coclust.ui.findings.filter import active_filter
from coclust.ui.findings.planning import report_button

_CONFUSION, _OVER_TIME = "Confusion matrix", "Over time"
_PERCENTS = {"Column %": COLUMN, "Row %": ROW, "Counts": ""}
_COUNTINGS = {"Themes": THEMES, "Mentions": MENTIONS, "Word clusters": WORD_CLUSTERS}


def crosstab_view(run: Run) -> None:
    if not groupable_columns(run):
        text.notice(
            "This corpus has no other columns. With more columns in your file, such as an author, "
            "a rating or a date, this view shows which themes go with each."
        )
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        offered = tuple(_COUNTINGS)[: 3 if run.clustering.ids("word") else 2]
        counting = _COUNTINGS[place.choice_in_url("Count", offered, "count")]
        st.markdown("**by**", width="content")
        groups = column_choice(run)
        st.space("stretch")
        shown = _chart_choice(run, groups, counting)
    if read_column(run, groups.column).precision == "year":
        text.notice("Is the day or the month first? Say so on the Corpus page, to go below years.")
    table = Crosstab(members(run, counting), groups)
    if shown == _CONFUSION:
        _confusion(run, table)
        return
    wanted = Breakdown(
        groups.column,
        counting,
        _PERCENTS.get(shown, COLUMN),
        groups.period,
        active_filter(run) if run.filter_key else {},
        as_trend=shown == _OVER_TIME,
    )
    (_timeline if wanted.as_trend else _table)(run, table, wanted)


def _chart_choice(run: Run, groups: Grouping, counting: str) -> str:
    """Labels and periods have a chart of their own, beside the tables that every column has."""
    is_label = groups.column == run.corpus.layout.label_column
    if is_label and counting == THEMES and "labelled" in run_scores(run):
        return place.choice_in_url("Show", (_CONFUSION, *_PERCENTS), "labels")
    if groups.times is not None:
        return place.choice_in_url("Show", (_OVER_TIME, *_PERCENTS), "periods")
    return place.choice_in_url("Show", tuple(_PERCENTS), "show")


def _table(run: Run, table: Crosstab, wanted: Breakdown) -> None:
    unit, column = markup.unit(run), wanted.column
    means = mean_table(run, column, table.members) if has_mean(run, column) else None

    def numbers() -> bytes:
        sheet = table.sheet(wanted.percent)
        if means is not None:
            cells = [*means["mean"], None][: len(sheet)]
            sheet.insert(sheet.shape[1], "Mean", cells, allow_duplicates=True)
        return csv_bytes(sheet)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        text.heading("Who talks about what", f"Click a cell to read its {unit}s.")
        download("CSV", numbers, "crosstab.csv", type="tertiary", size="small")
        report_button(wanted)
    drawn = findings_html.crosstab_html(
        table,
        wanted.percent,
        means,
        lambda cluster, level: markup.action(**_reading(table, cluster, level)),
    )
    panel.panel(findings_html.styled(drawn), "crosstab")
    text.caption(findings_html.crosstab_key(table, wanted.percent, unit))
    for line in headlines(table):
        text.caption(line)


def _timeline(run: Run, table: Crosstab, wanted: Breakdown) -> None:
    assert table.groups.times is not None
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        said = findings_html.trends_key(table, markup.unit(run))
        text.heading("Over time", f"{said} Click a bar to read them.")
        report_button(wanted)
    cells = table.cells()
    figure = timeline_figure(cells, table.groups.times, table.members.side)
    subject = f"{run.id}-{wanted.column}"
    if click := chart(figure, cells, "timeline", subject=subject, clickable=True):
        _read(table, click, table.groups.levels)


def _confusion(run: Run, table: Crosstab) -> None:
    said = f"{markup.unit(run).capitalize()}s of each class, by cluster."
    text.heading("Clusters against labels", said)
    text.caption(describe_scores(run_scores(run)))
    cells = confusion_table(table.cells())
    subject = f"{run.id}-{table.groups.column}"
    if click := chart(confusion_figure(cells), cells, "confusion", subject=subject, clickable=True):
        _read(table, click, tuple(cells["level"].unique()))


def _reading(table: Crosstab, cluster: int, level: str) -> dict[str, Any]:
    """The panel's action that opens a cell's documents."""
    counting, column = table.members.counting, table.groups.column
    if counting == THEMES:
        return {"go": markup.to_line(cluster, column=column, level=level)}
    return {"dialog": ["cell", counting, cluster, column, level]}


def _read(table: Crosstab, click: dict[str, Any], levels: tuple[str, ...]) -> None:
    cluster, level = map(int, click["customdata"][:2])
    action = _reading(table, cluster, levels[level])
    if "go" in action:
        place.go(**action["go"])
    else:
        panel.open_dialog(*action["dialog"])
    st.rerun()
