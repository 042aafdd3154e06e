import csv
import datetime
import gzip
import io
import json

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coclust.corpus.read import read_files, read_pasted
from coclust.errors import InputError
from coclust.paths import SAMPLE_FOLDER
from tests.corpus.helpers import as_csv, as_workbook, as_zip, load, read, rows_of

ROWS = [
    ["Nº", "Région", "Votre avis"],
    ["001", "Nord", "Le café était très bon, merci; à bientôt."],
    ["002", "Sud", 'Une "belle" chambre\r\nprès de la forêt'],
    ["003", "Nord", "NA"],
    ["003", "Sud", ""],
    ["005", "Sud", "L’hôtel coûte 90 € – trop cher pour un déjeuner"],
]
FRAME = pd.DataFrame(ROWS[1:], columns=ROWS[0])
TITLES = [["Enquête, été 2025"], ["Exporté le", "2025-01-31"], []]


def sample(name):
    return list(csv.reader(io.StringIO((SAMPLE_FOLDER / name).read_text("utf-8"))))


def padded(rows, width):
    return [row + [""] * (width - len(row)) for row in rows]


SHAPES = {
    "plain": lambda rows: rows,
    "titles": lambda rows: TITLES + rows,
    "padded titles": lambda rows: padded(TITLES, len(rows[0])) + rows,
    "empty rows": lambda rows: [[], *rows[:3], [""] * len(rows[0]), *rows[3:], [], []],
    "empty last column": lambda rows: padded(rows, len(rows[0]) + 1),
    "repeated header": lambda rows: [*rows[:3], rows[0], *rows[3:]],
    "code fence": lambda rows: [["```csv"], *rows, ["```"]],
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("rows", [ROWS, sample("survey.csv"), sample("teaching.csv")])
def test_separators_titles_and_empty_rows_change_nothing(rows, separator, shape):
    source = read("saved.csv", as_csv(SHAPES[shape](rows), delimiter=separator))
    assert rows_of(source) == rows


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le"])
def test_encodings_and_line_ends_give_the_same_corpus(encoding, ending):
    saved = as_csv(ROWS, lineterminator=ending, delimiter=";").encode(encoding)
    assert load("saved.csv", saved).fingerprint == load("clean.csv", as_csv(ROWS)).fingerprint


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "We won’t be back"),
        ("cp1252", "A nice café near the hotel"),
        ("cp1252", "Die Größe der Zimmer ist schön"),
        ("cp1252", "El niño está en la habitación"),
        ("cp1252", "It cost £90"),
        ("cp1250", "Rząd nie podniesie podatków, ponieważ brakuje pracy"),
        ("cp1251", "Очень хорошая гостиница в центре города"),
        ("cp932", "駅から近くて、部屋もとても綺麗でした。"),
        ("gb18030", "这家酒店的房间很干净，我们都很满意。"),
        ("utf-8", "Ã©tÃ© \x1b[0m ░▒▓ ???!!! 😀"),
    ],
)
@pytest.mark.parametrize("among", [0, 200])
def test_the_encoding_is_found(encoding, text, among):
    filler = "A plain row of text" if encoding in ("cp1252", "utf-8") else text
    rows = [["id", "text"], *[["1", filler]] * among, ["2", text]]
    assert rows_of(read("saved.csv", as_csv(rows).encode(encoding))) == rows


def test_only_a_guessed_encoding_is_noted():
    assert read("a.csv", "id,text\n1,plain words\n").notes == ()
    assert "cp1252" in read("a.csv", as_csv(ROWS).encode("cp1252")).notes[0]


def test_a_chosen_encoding_is_used_and_checked():
    saved = "id,text\n1,Zażółć gęślą jaźń\n".encode("cp1250")
    assert load("a.csv", saved, encoding="cp1250").texts == ("Zażółć gęślą jaźń",)
    with pytest.raises(InputError, match="not text in the expected encoding"):
        read("a.csv", saved, encoding="utf-8")
    with pytest.raises(InputError, match="no encoding"):
        read("a.csv", saved, encoding="klingon")


FORMATS = {
    "a.csv.gz": gzip.compress(as_csv(ROWS).encode()),
    "a.zip": as_zip({"README.txt": "About the data", "data/a.csv": as_csv(ROWS)}),
    "A.CSV": "sep=;\n" + as_csv(ROWS, delimiter=";"),
    "unicode text.txt": as_csv(ROWS, delimiter="\t").encode("utf-16"),
    "a.jsonl": FRAME.to_json(orient="records", lines=True),
    "lines.json": FRAME.to_json(orient="records", lines=True),
    "a.parquet": FRAME.to_parquet(),
    "wrapped.json": json.dumps({"total": 5, "results": FRAME.to_dict("records")}),
    "lists.json": json.dumps(FRAME.to_dict("list")),
    **{f"{way}.json": FRAME.to_json(orient=way) for way in ("records", "columns", "split")},
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_table(name):
    assert rows_of(read(name, FORMATS[name])) == ROWS


def test_json_keeps_numbers_as_typed_and_fills_gaps():
    lines = '{"id": 12345678901234567890, "p": 1.10, "user": {"name": "A"}}\n{"text": "x \\ud83d"}'
    assert rows_of(read("a.jsonl", lines)) == [
        ["id", "p", "user.name", "text"],
        ["12345678901234567890", "1.10", "A", ""],
        ["", "", "", "x \ufffd"],
    ]
    assert load("a.json", '["one text", "another"]').texts == ("one text", "another")


def test_a_workbook_opens_at_its_fullest_sheet():
    data = [["Guest survey"], [], [None, "id", "day", "comment"]]
    data += [[None, 7, datetime.datetime(2025, 1, 31), "Clean and quiet room"], []]
    data += [[None, "008", None, 42], [None, 9.5, None, "Slow and rude service"]]
    book = as_workbook({"Cover": [["note"], ["Draft"]], "Data": data, "Empty": []})
    source = read("a.xlsx", book)
    assert (source.used.sheet, source.sheets) == ("Data", ("Cover", "Data", "Empty"))
    assert rows_of(source) == [
        ["id", "day", "comment"],
        ["7", "2025-01-31", "Clean and quiet room"],
        ["008", "", "42"],
        ["9.5", "", "Slow and rude service"],
    ]
    assert rows_of(read("a.xlsx", book, sheet="Cover")) == [["note"], ["Draft"]]
    with pytest.raises(InputError, match="Cover, Data, Empty"):
        read("a.xlsx", book, sheet="Sheet1")
    with pytest.raises(InputError, match=r"“Empty” of a\.xlsx is empty"):
        read("a.xlsx", book, sheet="Empty")


def test_a_megabyte_cell_and_a_nul_byte_are_read_whole():
    rows = [["id", "text"], ["1", "long text\n" * 110_000], ["2", "before\0after"]]
    assert rows_of(read("a.csv", as_csv(rows))) == rows


def test_repeated_and_blank_column_names_are_all_kept():
    rows = [["id", "text", "text", "", "cluster", "text (2)"]]
    rows += [[f"00{n}", f"some words {n}", "b", "c", "=SUM(A1)", "e"] for n in range(4)]
    source = read("a.csv", as_csv(rows))
    assert rows_of(source) == rows
    assert list(source.table) == ["id", "text", "text (3)", "column 4", "cluster", "text (2)"]


@pytest.mark.parametrize("header", ["text", "Q7", "What did you like most, and why?"])
def test_one_column_of_unquoted_prose_is_not_split_at_its_commas(header):
    lines = [header, "Cheap, clean", '"Quiet" it was not', "Loud, hot, small", "Fine", "Nice bar"]
    assert rows_of(read("a.csv", "\n".join(lines))) == [[line] for line in lines]


def test_a_quote_in_a_tab_separated_file_is_text():
    assert load("a.tsv", 'id\ttext\n1\t"Great" food\n2\tfine\n').texts == ('"Great" food', "fine")


@pytest.mark.parametrize("columns", [slice(0, 3), slice(1, 3), slice(2, 3)])
def test_a_table_without_a_header_loses_no_row(columns):
    rows = [row[columns] for row in sample("teaching.csv")[1:]]
    assert load("a.csv", as_csv(rows)).texts == tuple(row[-1] for row in rows)
    assert len(read("a.csv", as_csv(rows), header="yes").table) == len(rows) - 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,text\n1,fine\n2,good, but slow\n3,fine too\n", "Line 3 .* has 3 cells"),
        ('id,text\n1,fine\n2,"good, but', "line 3 .* cut off"),
        ("id,label,text\n1,a,fine\n2,b,good\n3,", "cut off"),
        ("id,text\n", "no rows"),
        ("\ufeff\n\n", "empty"),
    ],
)
def test_a_broken_table_names_the_cause(content, message):
    with pytest.raises(InputError, match=message):
        read("a.csv", content)


def test_tables_with_the_same_columns_are_stacked():
    files = [("b.csv", b"text,id\nsecond one,2\n"), ("a.csv", b"id,text\n1,first one\n")]
    assert rows_of(read_files(files)) == [
        ["id", "text", "source file"],
        ["1", "first one", "a.csv"],
        ["2", "second one", "b.csv"],
    ]
    with pytest.raises(InputError, match="different columns"):
        read_files([*files, ("c.csv", b"id,comment\n1,third one\n")])


def test_pasted_cells_are_a_table():
    assert rows_of(read_pasted(as_csv(ROWS, delimiter="\t"))) == ROWS


@settings(max_examples=150)
@given(
    st.lists(st.text("ab é,;\t|\"'\n\r"), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
)
def test_any_cells_survive(texts, separator):
    rows = [["id", "text"], *([str(number), text] for number, text in enumerate(texts))]
    saved = as_csv(rows, delimiter=separator, lineterminator="\r\n")
    assert rows_of(read("a.csv", saved, kind="text")) == rows
