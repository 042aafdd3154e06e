"""A run's tables and its report."""

import json
from collections.abc import Callable

import pandas as pd
import streamlit as st

from coclust.run import Run
from coclust.store import exports
from coclust.store.spreadsheets import csv_bytes
from coclust.store.workbook import workbook
from coclust.ui import session, text
from coclust.ui.export.files import download, file_name
from coclust.ui.export.preview import preview
from coclust.ui.export.report import report_download
from coclust.ui.export.subject import at_download


def results_view(run: Run) -> None:
    table, report, more = st.columns(3, border=True)
    with table:
        _table_downloads(run)
    with report:
        text.heading("A report to share")
        text.caption(
            "One web page that opens offline, without this app: the themes, their shares and "
            "quotations. The Report tab shows it first, and lets you choose what it holds."
        )
        report_download(run)
    with more:
        _other_downloads(run)
    preview(exports.documents_table(run), run.corpus)
    text.caption("Point at any chart in the app to save it as an image, or its numbers as CSV.")


def _table_downloads(run: Run) -> None:
    text.heading("Your table, with themes")
    unit = "passage" if run.corpus.layout.passage_words else "row"
    text.caption(
        f"Every {unit} and column of your file, with its theme and mentions. "
        "The workbook also has the themes’ shares, crosstabs, words and settings."
    )
    study, latest = session.study(), at_download(run)

    def book() -> bytes:
        now = latest()
        return workbook(now, study.report_plan.suited_to(now))

    with st.container(horizontal=True):
        download("Excel workbook", book, file_name(run.corpus, "clusters.xlsx"), type="primary")
        _csv_download("CSV table", run, exports.documents_table, "clusters.csv")
        _csv_download("For R and pandas", run, exports.documents_table, "exact.csv", exact=True)
    text.caption(
        "The CSV table has an apostrophe before text that a spreadsheet would run as a formula. "
        "The one for R and pandas has every cell as it is: do not open it in a spreadsheet."
    )


def _other_downloads(run: Run) -> None:
    text.heading("Words and details")
    text.caption(
        "Every word with its cluster and statistics; the clusters with your names and notes; "
        "and a record of the settings, scores and versions."
    )
    latest = at_download(run)
    with st.container(horizontal=True):
        _csv_download("Words", run, exports.words_table, "words.csv")
        _csv_download("Names", run, exports.clusters_table, "names.csv")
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
