import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from coclust.corpus.read import read_files
from coclust.methods import METHODS
from coclust.pipeline import fit
from coclust.settings import Settings
from coclust.store import exports
from coclust.store.spreadsheets import csv_bytes, excel_bytes
from tests.store.runs import corpus_of, teaching_run, teaching_table

FORMULAS = ["=SUM(A1)", "+cmd|' /C calc'!A0", "-2+3", "@x", "\t=1", "\r=1", " =1", "＝1", "-"]
HARMLESS = ["-5", "+3.5", "-1,5", "-1e-3", "-12%", "007", "NA", "a=b", "'quoted", "é", ""]


def csv_rows(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def excel_rows(data):
    return CalamineWorkbook.from_filelike(io.BytesIO(data)).get_sheet_by_index(0).to_python()


def test_csv_guards_formulas_and_leaves_numbers_alone():
    header, *rows = csv_rows(csv_bytes(pd.DataFrame({"=name": FORMULAS + HARMLESS, "n": -1})))
    assert header == ["'=name", "n"]
    assert rows == [[cell, "-1"] for cell in [f"'{each}" for each in FORMULAS] + HARMLESS]


@given(st.lists(st.text(max_size=20), min_size=1))
def test_csv_changes_text_by_an_apostrophe_at_most(cells):
    rows = csv_rows(csv_bytes(pd.DataFrame({"n": 0, "text": cells})))[1:]
    assert all(row[1] in (cell, f"'{cell}") for row, cell in zip(rows, cells, strict=True))
    assert not any(row[1].startswith(("=", "@")) for row in rows)


def test_csv_keeps_a_named_index_and_marks_text_that_excel_would_misread():
    frame = pd.DataFrame({"n": [1]}, index=pd.Index(["été"], name="word"))
    assert csv_bytes(frame) == "\ufeffword,n\r\nété,1\r\n".encode()
    assert csv_bytes(pd.DataFrame({"n": [1]})) == b"n\r\n1\r\n"
    assert csv_bytes(pd.DataFrame()).strip() == b""


def test_excel_keeps_text_exact_and_as_text():
    cells = [*FORMULAS, *HARMLESS[:-1], "{=A1}", "https://example.com", "<r>x</r>", "a\nb", "a\0b"]
    data = excel_bytes({"Sheet": pd.DataFrame({"=name": cells, "n": 2})})
    assert excel_rows(data) == [["=name", "n"], *([cell, 2] for cell in cells)]
    column = next(openpyxl.load_workbook(io.BytesIO(data)).active.columns)
    assert {(cell.data_type, cell.hyperlink) for cell in column} == {("s", None)}


@pytest.mark.parametrize("long", ["abcdefg" * 150_000, "x🙂" * 15_000], ids=["megabyte", "emoji"])
def test_text_too_long_for_an_excel_cell_goes_on_in_further_columns(long):
    header, row, _ = excel_rows(excel_bytes({"S": pd.DataFrame({"text": [long, "a"], "n": 1})}))
    assert header[:3] == ["text", "n", "text (part 2)"]
    assert "".join([row[0], *row[2:]]) == long
    assert max(len(each.encode("utf-16-le")) for each in [row[0], *row[2:]]) <= 2 * 32_767


def test_the_users_table_comes_back_whole_and_in_order():
    texts = ["", "the of", *teaching_table()["text"]]
    texts[5] += ' "quoted",\nbroken ' + "long " * 200_000
    rows = [[f"{n % 9:03}", text, "NA", "mine", "x"] for n, text in enumerate(texts)]
    own = pd.DataFrame(rows, columns=["id", "text", "Cluster", "status", "status"])
    run = fit(corpus_of(own), Settings.of(doc_clusters=6))
    table = exports.documents_table(run)

    added = ["cluster_2", "cluster_name", "strength", "status_2"]
    assert list(table.columns) == [*own.columns, *added]
    assert read_files([("out.csv", csv_bytes(table))]).table.iloc[:, :5].to_numpy().tolist() == rows
    assert table["cluster_2"].dropna().tolist() == run.clustering.doc_labels.tolist()
    assert table["cluster_2"][:2].isna().all()
    assert table["status_2"][0] == "no text"
    assert set(table["status_2"][table["cluster_2"].notna()]) == {"clustered"}


def test_a_document_cut_into_passages_gives_a_row_a_passage():
    books = teaching_table().groupby("topic", as_index=False)["text"].agg(" ".join)
    run = fit(corpus_of(books, passage_words=40), Settings.of(doc_clusters=6))
    table = exports.documents_table(run)
    assert len(table) > 3 * len(books)
    assert table["passage"].is_unique
    assert table.groupby("topic")["text"].agg(" ".join).tolist() == books["text"].tolist()


def test_a_count_table_comes_back_with_its_counts():
    corpus = corpus_of(b"site,a,b,c\nx,3,0,1\ny,0,4,1\nnone,0,0,0\nz,2,0,0\n")
    rows = csv_rows(csv_bytes(exports.documents_table(fit(corpus, Settings.of(doc_clusters=2)))))
    assert rows[0][:5] == ["site", "a", "b", "c", "cluster"]
    assert rows[3] == ["none", "0", "0", "0", "", "", "", "all counts are zero"]


@pytest.mark.parametrize("method", METHODS)
def test_every_method_has_a_workbook_with_its_labels(method):
    run = teaching_run(method)
    sheets = pd.read_excel(
        io.BytesIO(exports.workbook(run)), None, engine="calamine", keep_default_na=False
    )
    assert list(sheets) == ["Documents", "Clusters", "Words", "Settings"]
    clusters = sheets["Documents"]["cluster"][run.matrix.rows]
    assert clusters.tolist() == run.clustering.doc_labels.tolist()
    labels = run.clustering.word_labels
    expected = np.full(len(run.matrix.words), "") if labels is None else labels
    assert sheets["Words"].set_index("word")["cluster"][list(run.matrix.words)].tolist() == list(
        expected
    )
