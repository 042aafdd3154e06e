"""A run's tables and its report."""

import json
from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from coclust.analysis.findings.filters import filtered, kept_rows
from coclust.run import Run
from coclust.store import exports
from coclust.store.spreadsheets import csv_bytes
from coclust.store.workbook import workbook
from coclust.ui import session, text
from coclust.ui.export.files import download, file_name
from coclust.ui.export.preview import preview
from coclust.ui.export.report import report_download
from coclust.ui.export.rows import chosen_rows, named_for
from coclust.ui.export.subject import at_download

Where = dict[str, Any]


def results_view(run: Run) -> None:
    table, report, more = st.columns(3, border=True)
    with table:
        where = _table_downloads(run)
    with report:
        text.heading("A report to share")
        text.caption(
            "One web page that opens offline, without this app: the themes, their shares and "
            "quotations. The Report tab shows it first, and lets you choose what it holds."
        )
        report_download(run, session.study().report_plan_for(run))
    with more:
        _other_downloads(run)
    preview(_documents(run, where or {}), run.corpus)
    text.caption("Point at any chart in the app to save it as an image, or its numbers as CSV.")


def _documents(run: Run, where: Where) -> pd.DataFrame:
    return exports.documents_table(run)[kept_rows(run, where)]


def _table_downloads(run: Run) -> Where | None:
    text.heading("Your table, with themes")
    unit = "passage" if run.corpus.layout.passage_words else "row"
    text.caption(
        f"Each {unit} with every column of your file, its theme and its mentions. "
        "The workbook also has the themes’ shares, crosstabs, words and settings."
    )
    study, latest, buttons = session.study(), at_download(run), st.container(horizontal=True)
    if (where := chosen_rows(run, "table", False)) is None:
        return None

    def book() -> bytes:
        now = latest()
        return workbook(now, study.report_plan_for(now), where)

    def table(now: Run) -> pd.DataFrame:
        return _documents(now, where)

    with buttons:
        name = file_name(run.corpus, named_for(where, "clusters.xlsx"))
        download("Excel workbook", book, name, type="primary")
        _csv_download("CSV table", run, table, named_for(where, "clusters.csv"))
        _csv_download("For R and pandas", run, table, named_for(where, "exact.csv"), exact=True)
    text.caption(
        "The CSV table has an apostrophe before text that a spreadsheet would run as a formula. "
        "The one for R and pandas has every cell as it is: do not open it in a spreadsheet."
    )
    return where


def _other_downloads(run: Run) -> None:
    text.heading("Words and details")
    text.caption(
        "Every word with its cluster and statistics; the clusters with your names and notes; "
        "and a record of the settings, scores and versions."
    )
    latest, buttons = at_download(run), st.container(horizontal=True)
    if (where := chosen_rows(run, "words", False)) is None:
        return

    def narrowed(table: Callable[[Run], pd.DataFrame]) -> Callable[[Run], pd.DataFrame]:
        return lambda now: table(filtered(now, where))

    with buttons:
        _csv_download("Words", run, narrowed(exports.words_table), named_for(where, "words.csv"))
        _csv_download("Names", run, narrowed(exports.clusters_table), named_for(where, "names.csv"))
        download(
            "Record",
            lambda: json.dumps(exports.run_record(latest()), indent=2).encode(),
            file_name(run.corpus, "run.json"),
        )


def _csv_download(
    label: str, run: Run, table: Callable[[Run], pd.DataFrame], name: str, exact: bool = False
) -> None:
    latest = at_download(run)
    download(label, lambda: csv_bytes(table(latest()), exact), file_name(run.corpus, name))
