import pytest

from coclust.corpus.layout import chosen_layout
from coclust.corpus.model import ReadOptions
from coclust.corpus.read import top_rows
from coclust.errors import InputError
from tests.corpus.answers import ANSWERS, ROWS
from tests.corpus.helpers import as_csv, as_workbook, load, read

ASKED = "What should we change?"
QUALTRICS = [
    ["StartDate", "Duration (in seconds)", "ResponseId", "Q1", "Q2"],
    ["Start Date", "Duration (in seconds)", "Response ID", "Your age", "What should\nwe change?"],
    [f'{{"ImportId":"{name}"}}' for name in ("startDate", "duration", "_recordId", "Q1", "Q2")],
    *([f"2025-03-{n:02} 10:00:00", 60 + n, f"R_{n}x", 20 + n % 3, text] for n, text in ROWS),
]
OLD_QUALTRICS = [["V1", "V2", "Q1", "Q2"], ["ResponseID", "Finished", "Your age", ASKED]]
OLD_QUALTRICS += [[f"R_{n}x", 1, 20 + n, text] for n, text in ROWS]
MONKEY = [
    ["Respondent ID", "Start Date", "How did you come?", "", "", "", "", ASKED],
    ["", "", "Bus", "Car", "Bike", "Train", "On foot", "Open-Ended Response"],
    *([100 + n, "03/01/2025 10:00 AM", "Bus" * (n % 2), "Car", "", "", "", t] for n, t in ROWS),
]
CHOICES = [["id", "How did you come?", "", ASKED], ["", "Bus", "Car", ""]]
CHOICES += [[n, "Bus" * (n % 2), "Car" * (n % 3 > 0), text] for n, text in ROWS]
ORANGE = [["id", "kind", ASKED], ["s", "a b", "string"], ["meta", "class", "include=True"]]
ORANGE += [[f"r{n}", "ab"[n % 2], text] for n, text in ROWS]
TABLE = [["ID", "Date", "Site", ASKED], *([n, f"2025-01-{n:02}", "ab"[n % 2], t] for n, t in ROWS)]
FORM = [["Client:", "Some Hotels", "Wave:", 3], ["Fieldwork:", "Jan 2025", "Base:", "24 guests"]]
WORDS_ONLY = [["Name", ASKED], *([f"Guest {chr(64 + n)}", text] for n, text in ROWS)]
PLACES = [["Site", "Trip", ASKED], *(["ab"[n % 2], "xyz"[n % 3], text] for n, text in ROWS)]
SURVEYS = {
    "Qualtrics": (QUALTRICS, "1-3", "Response ID"),
    "Qualtrics without import ids": (QUALTRICS[:2] + QUALTRICS[3:], "1-2", "Response ID"),
    "old Qualtrics": (OLD_QUALTRICS, "1-2", "ResponseID"),
    "SurveyMonkey": (MONKEY, "1-2", "Respondent ID"),
    "questions over choices": (CHOICES, "1-2", "id"),
    "Orange": (ORANGE, "1-3", "id"),
    "a form above": ([*FORM, [], *TABLE], "4", "ID"),
    "a form directly above": (FORM + TABLE, "3", "ID"),
    "a wide title": ([["Some Hotels", "Guest survey", "Draft", "Internal"], *TABLE], "2", "ID"),
    "a form above words only": ([["Client:", "Some Hotels"], [], *WORDS_ONLY], "3", "Name"),
    "plain words above words": ([["Hotels", "Draft", "Internal"], *PLACES], "2", ""),
    "a title set off above one column": ([["Survey"], [], *(r[1:] for r in WORDS_ONLY)], "3", ""),
    "a title above Qualtrics": ([["Guest survey"], *QUALTRICS], "2-4", "Response ID"),
}


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
@pytest.mark.parametrize("survey", SURVEYS)
def test_no_header_row_is_a_document(survey, name):
    rows, header, id_column = SURVEYS[survey]
    corpus = load(name, as_csv(rows) if name == "a.csv" else as_workbook({"Data": rows}))
    assert corpus.texts == tuple(ANSWERS)
    assert (corpus.layout.text_columns, corpus.layout.id_column) == ((ASKED,), id_column)
    assert corpus.source.used.header == header


def test_choices_are_named_after_their_question():
    columns = list(read("a.csv", as_csv(MONKEY)).table)
    assert columns[2:4] == ["How did you come? - Bus", "How did you come? - Car"]


def test_a_question_can_be_chosen_by_its_code_or_as_typed():
    source = read("a.csv", as_csv(QUALTRICS))
    for name in ("Q2", QUALTRICS[1][-1]):
        assert chosen_layout(source, text_columns=name).text_columns == (ASKED,)


@pytest.mark.parametrize("width", [1, 2])
@pytest.mark.parametrize(
    "heading",
    [
        "Thinking of your whole stay with us, from booking to leaving, what one thing should we "
        "change first? (optional)",
        "Please tell us about anything at all that we could do to make your next stay with us "
        "better than this one was.",
        "Q7. Things that you would like us to change before you come and stay with us here again",
    ],
)
def test_a_long_question_is_a_heading(heading, width):
    rows = [["Site", heading], *(["ab"[n % 2], text] for n, text in ROWS)]
    assert load("a.csv", as_csv([row[-width:] for row in rows])).texts == tuple(ANSWERS)


@pytest.mark.parametrize(
    "first", [["N/A", "Why so cold?"], ["", "Feedback"], ["Not rated", "Fine"], ["3", "Why?"]]
)
def test_an_odd_first_row_is_still_data(first):
    rows = [["rating", "comment"], first, *([n % 5, text] for n, text in ROWS)]
    assert load("a.csv", as_csv(rows)).texts == (first[1], *ANSWERS)


def test_a_question_in_a_table_without_a_header_is_data():
    rows = [["a", "x", "Why so cold?"], *PLACES[1:]]
    assert load("a.csv", as_csv(rows)).texts == ("Why so cold?", *ANSWERS)


def test_a_row_of_words_among_words_is_not_taken_for_the_header():
    rows = [["Team", "Remarks"], *WORDS_ONLY[1:9], ["Feedback", "Fine"], *WORDS_ONLY[9:]]
    assert len(read("a.csv", as_csv(rows)).table) == len(rows) - 1


def test_the_header_row_can_be_pointed_at():
    content = as_csv([*FORM, [], *TABLE])
    assert list(top_rows([("a.csv", content.encode())], ReadOptions()))[:4] == [1, 2, 4, 5]
    source = read("a.csv", content, header="2")
    assert (source.header[0], len(source.table)) == ("Fieldwork:", 25)
    assert list(read("a.csv", as_csv(QUALTRICS), header="1-2").table)[-1] == ASKED
    with pytest.raises(InputError, match="Row 3 is empty"):
        read("a.csv", content, header="3")
    with pytest.raises(InputError, match="yes, no, a row's number"):
        read("a.csv", content, header="first")
