import csv
import io
import re

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from coclust.algorithms.model import OTHER
from coclust.analysis.words.tables import top_words
from coclust.corpus.read import read_files
from coclust.pipeline import fit
from coclust.settings import Settings
from coclust.store import exports
from coclust.store.spreadsheets import csv_bytes, excel_bytes
from tests.analysis.findings import EMPTY, PARENT, counted_towards, exported, shaped_run
from tests.analysis.runs import with_other
from tests.store.runs import corpus_of, teaching_table

FORMULAS = [
    "=SUM(A1)",
    "+cmd|' /C calc'!A0",
    "-2+3",
    "@SUM(A1)",
    "\tx",
    "\rx",
    '"=1"',
    " =1",
    "＝1",
    "-",
]
HARMLESS = [
    "-5",
    "+3.5",
    "-1,5",
    "-1e-3",
    "-12%",
    "007",
    "NA",
    "a=b",
    "@jo thanks :)",
    "'quoted",
    "é",
    "",
]


def csv_rows(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def excel_rows(data):
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return book.get_sheet_by_index(0, load_merged_cells=False).to_python()


def test_csv_guards_formulas_and_leaves_numbers_alone():
    header, *rows = csv_rows(csv_bytes(pd.DataFrame({"=name": FORMULAS + HARMLESS, "n": -1})))
    assert header == ["'=name", "n"]
    assert rows == [[cell, "-1"] for cell in [f"'{each}" for each in FORMULAS] + HARMLESS]


@given(st.lists(st.text(max_size=20) | st.text(';\t\r\n=+-@" a1,(', max_size=8), min_size=1))
def test_csv_adds_only_apostrophes_and_no_split_of_it_starts_a_formula(cells):
    data = csv_bytes(pd.DataFrame({"n": 0, "text": cells, "last": "x"}))
    written = [row[1].replace("'", "") for row in csv_rows(data)[1:]]
    assert written == [cell.replace("'", "") for cell in cells]
    assert not any(row[1].startswith("=") for row in csv_rows(data))
    pieces = re.split(r"[;\t\r\n]", data.decode("utf-8-sig"))
    assert not [piece for piece in pieces if re.match(r'[ "]*(=|[+\-@].*\w\()', piece)]


def test_csv_guards_what_follows_a_semicolon_a_tab_or_a_line_break():
    cells = ["nice;=1+1", "a\t@b(1)", "a\n -b|c!d", 'a;"=1"', "you &amp; @jo\n- three"]
    guarded = ["nice;'=1+1", "a\t'@b(1)", "a\n' -b|c!d", 'a;\'"=1"', "you &amp; @jo\n- three"]
    assert csv_rows(csv_bytes(pd.DataFrame({"x;=1": cells}))) == [[c] for c in ["x;'=1", *guarded]]


def test_csv_keeps_a_named_index_and_marks_text_that_excel_would_misread():
    frame = pd.DataFrame({"n": [1]}, index=pd.Index(["été"], name="word"))
    assert csv_bytes(frame) == "\ufeffword,n\r\nété,1\r\n".encode()
    assert csv_bytes(pd.DataFrame({"n": [1]})) == b"n\r\n1\r\n"
    assert csv_bytes(pd.DataFrame()).strip() == b""


def test_csv_is_not_taken_for_sylk_and_the_exact_one_changes_nothing():
    frame = pd.DataFrame({"ID": FORMULAS, "é": "a;=1"})
    assert csv_bytes(pd.DataFrame({"ID": [1], "n": [2]})) == b'"ID",n\r\n1,2\r\n'
    assert pd.read_csv(io.BytesIO(csv_bytes(frame, exact=True)), dtype="str").equals(frame)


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
    texts = ["", "n/a", *teaching_table()["text"]]
    texts[5] += ' "quoted",\nbroken ' + "long " * 200_000
    rows = [[f"{n % 9:03}", text, "NA", "mine", "x"] for n, text in enumerate(texts)]
    own = pd.DataFrame(rows, columns=["id", "text", "Cluster", "status", "status"])
    run = fit(corpus_of(own), Settings.of(doc_clusters=6))
    table = exports.documents_table(run)

    added = ["cluster_2", "cluster_name", "strength", "status_2", "mentions"]
    assert list(table.columns) == [*own.columns, *added]
    assert read_files([("out.csv", csv_bytes(table))]).table.iloc[:, :5].to_numpy().tolist() == rows
    assert table["cluster_2"][run.matrix.rows].fillna(-1).tolist() == list(
        run.clustering.doc_labels
    )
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
    assert rows[3] == ["none", "0", "0", "0", "", "", "", "all counts are zero", ""]


def test_other_mentions_sub_themes_and_what_the_user_placed_are_exported():
    run, rows = shaped_run(), exported(shaped_run())
    other = run.clustering.doc_labels == OTHER
    assert rows[other][["cluster", "cluster_name", "strength"]].eq("").all(axis=None)
    assert set(rows["status"][other]) == {"fits no theme"}
    assert set(rows["status"][~other]) == {"clustered"}
    [placed] = run.themes.placed
    assert rows.index[rows["placed_by"] == "user"].tolist() == [placed]
    assert rows["mentions"][placed].startswith("1 3 5")
    assert set(rows["cluster"][rows["parent_name"] == "Both"]) == {"1", "3"}


def test_the_themes_table_is_worked_out_from_the_exported_rows():
    run, rows = shaped_run(), exported(shaped_run())
    themes = exports.themes_table(run).set_index("cluster")
    assert themes.index.tolist() == [*run.clustering.ids("doc"), PARENT, EMPTY]
    for cluster, theme in themes.iterrows():
        main, said = (counted_towards(rows, cluster, name) for name in ("cluster", "mentions"))
        assert (theme["documents"], theme["mentions"]) == (main.sum(), said.sum())
        assert (theme["share"], theme["mention_share"]) == (main.mean(), said.mean())
    assert themes.loc[PARENT, ["name", "note"]].tolist() == ["Both", "A note"]
    assert themes.loc[5, ["checked_fit", "checked"]].tolist() == [4, 5]


def test_words_are_ranked_as_on_their_cards_with_loose_words_last():
    run = with_other()
    words = exports.words_table(run)
    for cluster, card in top_words(run, "word", 5).items():
        own = words[words["cluster"] == cluster].head(len(card))
        assert (own["word"].tolist(), own["rank"].tolist()) == (card, [1, 2, 3, 4, 5][: len(card)])
    assert words["cluster"].isna().is_monotonic_increasing
    assert words["cluster"].isna().sum() == (run.clustering.word_labels < 0).sum()
