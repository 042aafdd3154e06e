import datetime
import io
import zipfile

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from coclust.corpus.read.cells import cell_text, typed_cell
from coclust.errors import InputError
from tests.corpus.answers import ANSWERS, ROWS
from tests.corpus.helpers import as_zip, load, read, rows_of


def workbook(change):
    """Ids and answers in A1:B25 of "Data", after `change(book, sheet)`."""
    written = io.BytesIO()
    with xlsxwriter.Workbook(written) as book:
        sheet = book.add_worksheet("Data")
        for row, cells in enumerate([("id", "text"), *ROWS]):
            sheet.write_row(row, 0, cells)
        change(book, sheet)
    return written.getvalue()


def open_document(*rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    table = f'<table:table table:name="Data">{"".join(rows)}</table:table>'
    content = f"<office:document-content {spaces}>{table}</office:document-content>"
    written = io.BytesIO(as_zip({"content.xml": content}))
    with zipfile.ZipFile(written, "a") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    return written.getvalue()


def ods_row(*cells, times=1):
    return (
        f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'
    )


def ods_cell(text="", attributes=""):
    return (
        f"<table:table-cell {attributes}>{text and f'<text:p>{text}</text:p>'}</table:table-cell>"
    )


def test_typed_cells_can_be_written_back():
    def change(book, sheet):
        sheet.write_row("C1", ["day", "share", "code", "site"])
        for row in range(1, 25):
            for column, value, shown in [(2, 45800, "dd/mm/yy"), (3, 0.15, "0%"), (4, 7, "00000")]:
                sheet.write(row, column, value, book.add_format({"num_format": shown}))
        sheet.merge_range("F2:F4", "North")
        sheet.write_row("A28", [25, "After two blank rows"])

    source = read("a.xlsx", workbook(change))
    assert rows_of(source)[3] == ["3", ANSWERS[2], "2025-05-23", "0.15", "00007", "North"]
    assert source.table["site"].tolist()[:4] == ["North", "North", "North", ""]
    formats = source.number_formats.items()
    assert {name: typed_cell(source.table[name][0], each) for name, each in formats} == {
        "id": (1, "General"),
        "day": (datetime.date(2025, 5, 23), "dd/mm/yy"),
        "share": (0.15, "0%"),
    }
    assert source.lines.tolist() == [*range(1, 25), 27]


@given(st.floats(-1e14, 1e14) | st.dates(datetime.date(1900, 1, 1)) | st.times() | st.booleans())
def test_a_typed_cell_comes_back_as_it_was(value):
    assert typed_cell(cell_text(value), "General")[0] == value


@pytest.mark.parametrize("text", ["008", "1e3", " 7", "nan", "1_000", "12345678901234567890"])
def test_text_in_a_column_of_numbers_stays_text(text):
    assert typed_cell(text, "General")[0] == text


@pytest.mark.parametrize("cell", ["XFD3000", "XFD1048576", "A900000", "Z3"])
def test_a_stray_cell_is_left_out_and_named(cell):
    content = workbook(lambda _, sheet: sheet.write(cell, "stray"))
    corpus = load("a.xlsx", content)
    assert (corpus.texts, list(corpus.table)) == (tuple(ANSWERS), ["id", "text"])
    assert cell in corpus.notes[0]


def test_a_stray_cell_on_another_sheet_does_no_harm():
    def change(book, _):
        scratch = book.add_worksheet("Scratch")
        scratch.write("A1", "note")
        scratch.write("XFD1048576", "stray")

    assert load("a.xlsx", workbook(change)).texts == tuple(ANSWERS)


def test_too_much_far_from_the_table_is_refused_by_sheet_and_cell():
    content = workbook(lambda _, sheet: sheet.write_column("XFD3000", range(9)))
    with pytest.raises(InputError, match=r"“Data” of a\.xlsx reaches to cell XFD3008"):
        read("a.xlsx", content)


def test_an_open_document_workbook():
    number = 'office:value-type="float" office:value="{}"'
    day = ods_cell("23.05.25", 'office:value-type="date" office:date-value="2025-05-23"')
    content = open_document(
        ods_row(*map(ods_cell, ["id", "site", "day", "text"])),
        ods_row(
            ods_cell("00007", number.format(7)),
            ods_cell("North", 'table:number-rows-spanned="2"'),
            day,
            ods_cell('Too<text:s text:c="2"/><text:span>cold</text:span> here'),
        ),
        ods_row(
            ods_cell("8,5", number.format(8.5)),
            "<table:covered-table-cell/>",
            day,
            ods_cell("Nice view"),
        ),
        ods_row(ods_cell("", 'table:number-columns-repeated="1024"'), times=900_000),
        ods_row(ods_cell("", 'table:number-columns-repeated="1023"'), ods_cell("stray")),
    )
    source = read("a.ods", content)
    assert rows_of(source)[1:] == [
        ["00007", "North", "2025-05-23", "Too  cold here"],
        ["8.5", "North", "2025-05-23", "Nice view"],
    ]
    assert "AMJ900004" in source.notes[0]
