"""A run's tables and its report."""

import json

import streamlit as st

from coclust.run import Run
from coclust.store import exports
from coclust.store.report import report_html
from coclust.store.spreadsheets import csv_bytes
from coclust.ui import fits, text
from coclust.ui.export.files import download, file_name
from coclust.ui.export.preview import preview


def results_view(run: Run) -> None:
    table, report, more = st.columns(3, border=True)
    with table:
        _table_downloads(run)
    with report:
        _report_download(run)
    with more:
        _other_downloads(run)
    preview(exports.documents_table(run), run.corpus)
    text.caption("Point at any chart in the app to save it as an image, or its numbers as CSV.")


def _table_downloads(run: Run) -> None:
    text.heading("Your table, with clusters")
    unit = "passage" if run.corpus.layout.passage_words else "row"
    text.caption(
        f"Every {unit} in order, with its cluster, name, strength and status. "
        "The workbook also lists clusters, words and settings."
    )
    with st.container(horizontal=True):
        name = file_name(run.corpus, "clusters")
        download("Excel workbook", lambda: exports.workbook(run), f"{name}.xlsx", type="primary")
        download("CSV table", lambda: csv_bytes(exports.documents_table(run)), f"{name}.csv")


def _report_download(run: Run) -> None:
    text.heading("A report to share")
    text.caption(
        "One web page that opens offline, without this app: the named clusters, their words, "
        "quoted examples, the three views and the settings."
    )
    requested = {each: fits.request(each) for each in (fits.ANNEALING_METHOD, fits.MERGING_METHOD)}
    companions = [fit.run for fit in requested.values() if fit.run]
    download(
        "Report",
        lambda: report_html(run, companions),
        file_name(run.corpus, "report.html"),
        type="primary",
        disabled=any(fit.job and fit.job.active for fit in requested.values()),
    )
    for method, fit in requested.items():
        fits.fit_status(fit, method, key=method)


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
