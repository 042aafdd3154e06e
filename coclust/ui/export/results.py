"""A run's tables and its report."""

import json

import streamlit as st

from coclust.run import Run
from coclust.store import exports
from coclust.store.report_plan import ReportPlan
from coclust.store.spreadsheets import csv_bytes
from coclust.store.workbook import workbook
from coclust.ui import session, text
from coclust.ui.export.files import download, file_name
from coclust.ui.export.preview import preview
from coclust.ui.export.report import report_download


def results_view(run: Run) -> None:
    plan = session.study().report_plan.suited_to(run)
    table, report, more = st.columns(3, border=True)
    with table:
        _table_downloads(run, plan)
    with report:
        _report_download(run, plan)
    with more:
        _other_downloads(run)
    preview(exports.documents_table(run), run.corpus)
    text.caption("Point at any chart in the app to save it as an image, or its numbers as CSV.")


def _table_downloads(run: Run, plan: ReportPlan) -> None:
    text.heading("Your table, with clusters")
    unit = "passage" if run.corpus.layout.passage_words else "row"
    text.caption(
        f"Every {unit} in order, with its theme, strength, status and mentions. "
        "The workbook also has the themes’ shares, crosstabs, words and settings."
    )
    with st.container(horizontal=True):
        name = file_name(run.corpus, "clusters")
        download("Excel workbook", lambda: workbook(run, plan), f"{name}.xlsx", type="primary")
        download("CSV table", lambda: csv_bytes(exports.documents_table(run)), f"{name}.csv")


def _report_download(run: Run, plan: ReportPlan) -> None:
    text.heading("A report to share")
    text.caption(
        "One web page that opens offline, without this app: the themes, their shares and "
        "quotations. The Report tab shows it first, and lets you choose what it holds."
    )
    report_download(run, plan)


def _other_downloads(run: Run) -> None:
    text.heading("Words and details")
    text.caption(
        "Every word with its cluster and statistics; the clusters with your names and notes; "
        "and a record of the settings, scores and versions."
    )
    corpus = run.corpus
    with st.container(horizontal=True):
        download(
            "Words", lambda: csv_bytes(exports.words_table(run)), file_name(corpus, "words.csv")
        )
        download(
            "Names", lambda: csv_bytes(exports.clusters_table(run)), file_name(corpus, "names.csv")
        )
        download(
            "Record",
            lambda: json.dumps(exports.run_record(run), indent=2).encode(),
            file_name(corpus, "run.json"),
        )
