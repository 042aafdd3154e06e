import csv

from playwright.sync_api import expect

from coclust.paths import SAMPLE_FOLDER
from tests.corpus.helpers import as_csv, as_workbook
from tests.study.test_columns import answers, with_hidden_parts

with (SAMPLE_FOLDER / "survey.csv").open(encoding="utf-8") as survey:
    HEADER, *ANSWERS = csv.reader(survey)

ACCOUNT = "159 rows read, 144 clustered, 4 with nothing to say, 11 left out"


def main_area(visit):
    return visit.page.get_by_test_id("stMain")


def open_tab(visit, name):
    visit.settle()
    visit.page.get_by_role("tab", name=name, exact=True).click()
    visit.settle()


def load_survey(visit):
    visit.open("corpus").settle()
    visit.upload("answers.csv", as_csv([HEADER, *ANSWERS]).encode())
    expect(main_area(visit)).to_contain_text(ACCOUNT)
    visit.settle()


def test_a_messy_workbook_goes_through_to_a_heatmap(visit):
    messy = [["Guest survey 2025"], ["Exported", "Monday"], [], [None, *HEADER]]
    for number, row in enumerate(ANSWERS):
        messy += [[None, *row], []] if number % 40 == 0 else [[None, *row]]
    book = as_workbook({"Cover": [["Draft"]], "All": messy, "Pilot": [HEADER, *ANSWERS[:80]]})
    visit.open("corpus").settle()
    visit.upload("guests.xlsx", book)
    expect(main_area(visit)).to_contain_text(ACCOUNT)
    expect(main_area(visit)).to_contain_text("Skipped 2 rows above the table")
    open_tab(visit, "Left out")
    expect(visit.page.get_by_role("heading", name="No text")).to_be_visible()

    visit.choose("Sheet", "Pilot")
    expect(main_area(visit)).to_contain_text("80 rows read")
    visit.settle()
    visit.go_to("Dashboard")
    expect(main_area(visit)).to_contain_text("80 rows")
    assert "heatmap" in {trace["type"] for trace in visit.traces("blocks")}


def test_a_failed_load_keeps_the_corpus(visit):
    load_survey(visit)
    visit.upload("broken.xlsx", as_workbook({"Data": ANSWERS})[:-100])
    expect(visit.page.get_by_role("alert")).to_contain_text("broken.xlsx is cut off")
    expect(main_area(visit)).to_contain_text("159 rows read, 144 clustered")


def test_rows_can_be_filtered_and_made_additional(visit):
    load_survey(visit)
    visit.choose("Use only rows where", "trip")
    visit.choose("is one of", "leisure")
    visit.page.keyboard.press("Escape")
    open_tab(visit, "Left out")
    business = sum(row[3] == "business" for row in ANSWERS)
    expect(main_area(visit)).to_contain_text(f"Left out by the row filter {business} rows")

    open_tab(visit, "Additional documents")
    visit.choose("From this corpus's rows where", "trip")
    visit.choose("has one of", "business")
    written = sum(row[3] == "business" and row[5] != "" for row in ANSWERS)
    expect(main_area(visit)).to_contain_text(f"{written} additional documents")


def test_pasted_text_shows_each_setting_at_work_and_stays_text(visit):
    visit.open("corpus").settle()
    visit.page.get_by_text("Paste text instead").click()
    lines = ["<kbd>Rooms</kbd> were not clean ![](http://127.0.0.1/x.png)", "The room is not clean"]
    visit.page.get_by_role("textbox", name="A document on each line").fill("\n".join(lines))
    visit.page.get_by_role("button", name="Use this text").click()
    expect(visit.page.get_by_role("alert")).to_contain_text("minimum document frequency")

    open_tab(visit, "Words")
    expect(visit.page.get_by_label("Stem words", exact=True)).to_be_checked()
    visit.set_number("Minimum document frequency", 2)
    after = visit.page.locator(".cc-after")
    expect(after).to_have_text("room clean")
    expect(visit.page.locator(".cc-before")).to_have_text(lines[0])
    visit.page.get_by_text("Keep negations").click()
    expect(after).to_have_text("room not clean")

    open_tab(visit, "Stop words")
    own = visit.page.get_by_role("textbox", name="Your own stop words")
    own.fill("Rooms")
    own.blur()
    open_tab(visit, "Words")
    expect(after).to_have_text("not clean")


def test_weights_kinds_and_hidden_rows_are_chosen_here_and_undone_on_explore(visit):
    page = visit.open("corpus").page
    visit.settle()
    visit.upload("book.xlsx", with_hidden_parts(answers().drop(columns="wish")))
    page.get_by_role("button", name="Weight by it").click()
    expect(page.get_by_role("button", name="Weight by it")).to_be_hidden()
    open_tab(visit, "Left out")
    expect(main_area(visit)).to_contain_text("Columns hidden in the spreadsheet town")
    page.get_by_role("button", name="Bring them in").first.click()
    expect(page.get_by_role("button", name="Set them aside")).to_be_visible()

    open_tab(visit, "Kinds and values")
    values = page.locator(".cc-after")
    visit.choose("Missing values", "77.0")
    page.keyboard.press("Escape")
    expect(values).to_have_text("30 8 40 9 50 9 (blank) 3")
    visit.choose("Column", "town", main_area(visit))
    for town in ("New York", "NYC"):
        visit.settle()
        visit.choose("Values to merge or reorder", town)
        page.keyboard.press("Escape")
    page.get_by_role("button", name="Merge into the first").click()
    expect(values).to_have_text("Bath 6 Leeds 12 New York 11")
    visit.settle()
    visit.choose("Kind", "Number")
    expect(page.get_by_role("alert")).to_contain_text("cannot be read as numbers")

    visit.go_to("Explore")
    expect(main_area(visit)).to_contain_text("of 29, weighted")
    page.get_by_role("button", name="Undo", exact=True).first.click()
    expect(main_area(visit)).to_contain_text("Undone: Changed how “town” is read.")
