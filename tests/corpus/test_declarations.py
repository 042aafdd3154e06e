"""What a file says about its rows and columns: labels, missing codes, weights, what is hidden."""

import io
import struct

import openpyxl
import pandas as pd
import pyreadstat
import pytest
import xlwt

from coclust.corpus import model
from coclust.corpus.model import FOOTER, HIDDEN_ROW, PREVIEW, ColumnType, ReadOptions
from coclust.corpus.read import read_files
from coclust.corpus.read.frames import read_frame
from tests.corpus.answers import ANSWERS, ROWS
from tests.corpus.helpers import as_csv, as_zip, read


@pytest.fixture
def labelled(tmp_path):
    def written(name, columns, **about):
        write = pyreadstat.write_dta if name.endswith(".dta") else pyreadstat.write_sav
        write(pd.DataFrame({"answer": ANSWERS} | columns), tmp_path / name, **about)
        return (tmp_path / name).read_bytes()

    return written


def declared(source, column):
    return next(each for each in source.column_types if each.column == column)


def reasons(source):
    return {row: reason for row, reason in enumerate(source.row_reasons) if reason}


def test_labels_keep_their_numbers_and_their_order(labelled):
    labels = {10: "Very likely", 0: "Unlikely", 5: " ", 3: "Low", 4: "Low"}
    content = labelled(
        "a.sav",
        {"score": [0, 3, 4, 5, 7, 10] * 4},
        variable_value_labels={"score": labels},
        variable_measure={"score": "ordinal"},
    )
    source = read("a.sav", content)
    numbers = {"Unlikely": 0, "Low (3)": 3, "Low (4)": 4, "Very likely": 10}
    assert source.table["score"].tolist()[:6] == [*list(numbers)[:3], "5", "7", "Very likely"]
    assert declared(source, "score") == ColumnType(
        "score", model.ORDERED, tuple(numbers), tuple(numbers.items())
    )


def test_spss_declares_missing_numbers_ranges_and_strings(labelled):
    content = labelled(
        "a.sav",
        {"age": [30, -1, 997, 999, None, 40] * 4, "why": ["-1", "Cold", "-2"] * 8},
        variable_value_labels={"age": {999: "Refused"}, "why": {"-1": "Not shown"}},
        missing_ranges={"age": [{"lo": 990, "hi": float("inf")}, -1], "why": ["-1", "-2"]},
    )
    source = read("a.sav", content)
    assert declared(source, "age").missing == ("-1", "997", "Refused")
    assert declared(source, "why").missing == ("-2", "Not shown")


def test_stata_declares_missing_letters(labelled):
    content = labelled(
        "a.dta",
        {"age": [30, "a", "b"] * 8},
        variable_value_labels={"age": {"a": "Refused"}},
        missing_user_values={"age": ["a", "b"]},
    )
    source = read("a.dta", content)
    assert source.table["age"].tolist()[:3] == ["30", "Refused", ".b"]
    assert declared(source, "age").missing == (".b", "Refused")


def test_the_weight_of_an_spss_file_is_found_behind_long_strings(labelled):
    columns = {"age": [30, 99] * 12, "long": ["x" * 600] * 24, "wt": [0.5, 1.5] * 12, "z": 1}
    content = labelled(
        "a.sav", columns, column_labels={"age": "How old?"}, missing_ranges={"age": [99]}
    )
    assert read("a.sav", content).weight_column == ""
    records = struct.unpack_from("<i", content, 68)[0]
    weighted = content[:76] + struct.pack("<i", records - 1) + content[80:]
    assert read("a.sav", weighted).weight_column == "wt"


def test_ordered_categories_keep_their_order():
    order = ("low", "middle", "high")
    frame = pd.DataFrame({"answer": ANSWERS, "size": pd.Categorical(order[::-1] * 8, order, True)})
    for source in (read_frame("a", frame, ReadOptions()), read("a.parquet", frame.to_parquet())):
        assert source.column_types == (ColumnType("size", model.ORDERED, order),)


# The table starts at B2. Its third and fourth answers are hidden, and so is its column of notes.
SHEET = [[], ["", "id", "notes", "answer"], *(["", n, "rang back", text] for n, text in ROWS)]


def hiding_xlsx():
    book, written = openpyxl.Workbook(), io.BytesIO()
    for row in SHEET:
        book.active.append([cell or None for cell in row])
    book.active.row_dimensions[5].hidden = book.active.row_dimensions[6].hidden = True
    book.active.column_dimensions["C"].hidden = True
    book.save(written)
    return written.getvalue()


def hiding_xls():
    book, written = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Data")
    for place, row in enumerate(SHEET):
        for column, cell in enumerate(row[1:], start=1):
            sheet.write(place, column, cell)
    sheet.row(4).hidden = sheet.row(5).hidden = sheet.col(2).hidden = True
    book.save(written)
    return written.getvalue()


def hiding_ods():
    def row(place, cells):
        shown = {4: "collapse", 5: "filter"}.get(place, "visible")
        inner = "".join(f"<t:table-cell><text:p>{cell}</text:p></t:table-cell>" for cell in cells)
        return f'<t:table-row t:visibility="{shown}">{inner}</t:table-row>'

    space = "urn:oasis:names:tc:opendocument:xmlns"
    content = (
        f'<t:table xmlns:t="{space}:table:1.0" xmlns:text="{space}:text:1.0" t:name="Data">'
        '<t:table-column t:number-columns-repeated="2"/><t:table-column t:visibility="collapse"/>'
        f"{''.join(row(*each) for each in enumerate(SHEET))}</t:table>"
    )
    return as_zip({"opendocument.spreadsheet": "", "content.xml": content})


@pytest.mark.parametrize("write", [hiding_xlsx, hiding_xls, hiding_ods])
def test_hidden_rows_and_columns_are_kept_and_marked(write):
    source = read(write.__name__.replace("_", "."), write())
    assert source.table["answer"].tolist() == ANSWERS
    assert (reasons(source), source.hidden_columns) == ({2: HIDDEN_ROW, 3: HIDDEN_ROW}, ("notes",))


@pytest.mark.parametrize(
    ("column", "trial", "real"),
    [("Response Type", "Survey Preview", "IP Address"), ("DistributionChannel", "test", "email")],
)
def test_previews_of_a_survey_are_marked(column, trial, real):
    rows = [(column, "answer"), *((trial if n < 3 else real, text) for n, text in ROWS)]
    assert reasons(read("a.csv", as_csv(rows))) == {0: PREVIEW, 1: PREVIEW}


@pytest.mark.parametrize(
    "footer",
    [
        [("Total responses: 24", "", "")],
        [("", "Total responses: 24", "")],
        [("", "n =", "24")],
        [("Average", "", "3.5")],
        [(), ("Source: our guest survey", "", ""), ("", "Exported on 3 May 2025 10:15", "")],
    ],
)
def test_a_footer_is_marked(footer):
    source = read("a.csv", as_csv([("id", "answer", "stars"), *((*r, 3) for r in ROWS), *footer]))
    assert source.row_reasons == ("",) * 24 + (FOOTER,) * sum(map(bool, footer))


@pytest.mark.parametrize(
    "last", ["Total waste of money", "Note: the bar was shut", "Printed menus from 2019 are old"]
)
def test_a_last_answer_is_no_footer(last):
    assert not read("a.csv", as_csv([["answer"], *zip(ANSWERS), [last]])).row_reasons
    rows = [("site", "answer"), *(("North", text) for text in ANSWERS), ("South East", "")]
    assert not read("a.csv", as_csv(rows)).row_reasons


def test_headings_that_differ_in_case_or_spaces_are_one_column():
    rows = [("Sea View", text) for text in ANSWERS]
    first = as_csv([("Hotel name ", "answer"), *rows, ("Total: 24", "")])
    second = as_csv([("hotel  name", " Answer"), *rows])
    source = read_files([("a.csv", first.encode()), ("b.csv", second.encode())])
    assert list(source.table) == ["Hotel name", "answer", "source file"]
    assert source.table["answer"].tolist() == [*ANSWERS, "", *ANSWERS]
    assert (reasons(source), source.file_starts) == ({24: FOOTER}, (0, 25))
