import pytest

from coclust.errors import InputError
from tests.corpus.answers import ANSWERS, ROWS
from tests.corpus.helpers import as_csv, as_zip, load, read, rows_of

PLAIN = "".join(f"{n},{text},ok\n" for n, text in ROWS)


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("0,'Cold, wet',ok", "Cold, wet"),
        ("0,'It''s cold, wet',ok", "It's cold, wet"),
        ("0,'It's cold, wet',ok", "It's cold, wet"),
        (r"0,'It\'s cold, wet',ok", "It's cold, wet"),
        ("0,'tis cold,ok", "'tis cold"),
        ("0,'cosy',ok", "'cosy'"),
        (r'0,"A \"suite\", in C:\new",ok', r'A "suite", in C:\new'),
        (r"0,Cold\, wet,ok", "Cold, wet"),
        ('0,"Express" check-in was slow,ok', '"Express" check-in was slow'),
        ('0,"Express" was slow,"ok, thanks"', '"Express" was slow'),
        ('0,"Never again,ok', '"Never again'),
        ('0,"The "suite", so called, was small",ok', 'The "suite", so called, was small'),
        ('0,A 12" screen,ok', 'A 12" screen'),
    ],
)
def test_other_quoting_loses_no_row(line, text):
    assert load("a.csv", f"id,text,seen\n{line}\n{PLAIN}").texts == (text, *ANSWERS)


def test_a_stray_quote_is_reported_and_spoils_no_other_row():
    corpus = load("a.csv", 'id,text\n1,"Two\nlines"\n2,"Never again\n3,Fine\n4,"Hot, dry"\n')
    assert corpus.texts == ("Two\nlines", '"Never again', "Fine", "Hot, dry")
    assert "line 4" in corpus.notes[0]


def test_two_stray_quotes_do_not_swallow_the_rows_between_them():
    corpus = load("a.csv", 'id,text\n1,"Never again\n2,Fine\n3,A screen of 12"\n4,Hot\n')
    assert corpus.texts == ('"Never again', "Fine", 'A screen of 12"', "Hot")


@pytest.mark.parametrize("ending", ['25,"Cut in the', '25,"Cut after\na line break', "25,"])
def test_a_cut_off_file_is_still_refused(ending):
    with pytest.raises(InputError, match="cut off"):
        read("a.csv", f"id,text,seen\n{PLAIN}{ending}")


@pytest.mark.parametrize("ending", ['25,"Whole"', "25,Short,\n26,Whole", "25,Whole\n"])
def test_a_short_last_row_is_read(ending):
    assert load("a.csv", f"id,text,seen\n{PLAIN}{ending}").texts[-1] == "Whole"
    assert not read("a.csv", f"id,text,seen\n{PLAIN}{ending}").notes


def test_a_short_last_row_that_may_be_cut_off_is_read_and_reported():
    source = read("a.csv", f"id,text,seen\n{PLAIN}25,Whole")
    assert rows_of(source)[-1] == ["25", "Whole", ""]
    assert "last line has 2 of 3 cells" in source.notes[0]


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_a_table_that_r_wrote(name):
    lines = ['"age" "answer"', *(f'"{n}" {20 + n} "{text}"' for n, text in ROWS)]
    source = read(name, "\n".join([*lines, r'"25" NA "A \"suite\""', ""]))
    assert list(source.table) == ["column 1", "age", "answer"]
    assert source.table["answer"].tolist() == [*ANSWERS, 'A "suite"']


@pytest.mark.parametrize("separator", ",;\t|")
def test_tables_saved_as_text_give_their_rows(separator):
    rows = [["Nr", "Q1"], *([str(n), text] for n, text in ROWS)]
    content = as_csv(rows, delimiter=separator)
    assert rows_of(read("a.txt", content)) == rows
    both = load("a.zip", as_zip({"may.txt": content, "june.txt": content, "notes.txt": "Hello"}))
    assert both.texts == (*ANSWERS, *ANSWERS)
    assert len(read("a.txt", content, unit="line").table) == len(rows)


def test_the_separator_can_be_chosen():
    content = "a;b,c\nred;green,blue\npink;grey,black\n"
    assert read("a.csv", content).used.separator == "semicolon"
    assert list(read("a.csv", content, separator="comma").table) == ["a;b", "c"]
    assert read("a.csv", content, separator="none").table.shape[1] == 1


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize("quote", "'\"")
@pytest.mark.parametrize("separator", ";,")
def test_quoted_cells_after_a_space_and_without_a_header(name, quote, separator):
    texts = [text + f"{separator} sadly" * (n % 3) for n, text in ROWS] + ["It's cold"]
    rows = [["north", text, str(n % 5)] for n, text in enumerate(texts)]
    lines = [f"{separator} ".join(f"{quote}{cell}{quote}" for cell in row) for row in rows]
    assert rows_of(read(name, "\n".join([*lines, ""])))[1:] == rows


def test_prose_that_quotes_someone_stays_one_column():
    lines = [f"{text}, sadly" for text in ANSWERS[:8]] + [*ANSWERS[8:12], 'He said, "never"']
    for name in ("a.csv", "a.txt"):
        assert load(name, "\n".join(lines)).texts == tuple(lines)
