"""The Corpus page's choices about a file: each is shown, lasts, and changes only itself."""

from playwright.sync_api import expect

from tests.browser.test_corpus_page import ANSWERS, HEADER, main_area, open_tab
from tests.corpus.helpers import as_csv

SURVEY = as_csv([HEADER, *ANSWERS]).encode()


def box(visit, label):
    return visit.page.get_by_role("combobox", name=label, exact=True)


def upload_many(visit, files):
    given = [
        {"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files
    ]
    visit.page.locator("input[type=file]").first.set_input_files(given)


def test_an_upload_stays_and_a_failed_one_changes_nothing(visit):
    visit.open("corpus").settle()
    for rows in (159, 120, 80):
        visit.upload(f"{rows}.csv", as_csv([HEADER, *ANSWERS[:rows]]).encode())
        expect(main_area(visit)).to_contain_text(f"{rows} rows read")
        visit.settle()
        expect(main_area(visit)).to_contain_text(f"{rows}.csv")

    visit.upload("counts.csv", b"site;oak;ash\nA;1;-2\nB;0;3\n")
    expect(visit.page.get_by_role("alert")).to_contain_text("A count must be")
    expect(main_area(visit)).to_contain_text("80 rows read")
    sidebar = visit.page.get_by_test_id("stSidebar")
    expect(sidebar.get_by_label("Cells are parted by")).to_have_value("Work it out: Commas")

    visit.page.get_by_text("Read that file another way").click()
    visit.choose("The table holds", "Texts", within=main_area(visit))
    visit.page.get_by_role("button", name="Try again").click()
    expect(main_area(visit).get_by_role("heading", name="counts.csv")).to_be_visible()


def test_each_choice_changes_only_itself_and_lasts(visit):
    rows = [[f"{n}é", *row[1:]] for n, row in enumerate(ANSWERS * 300)]
    visit.open("corpus").settle()
    visit.upload("big.csv", as_csv([HEADER, *rows]).encode("cp1252"))
    expect(main_area(visit).get_by_role("heading", name="big.csv")).to_be_visible()
    visit.choose("Encoding", "Central European")
    visit.choose("Label", "trip")
    visit.choose("Id", "date")
    visit.settle()

    visit.page.reload()
    expect(box(visit, "Encoding")).to_have_value("Central European")
    expect(box(visit, "Label")).to_have_value("trip")
    expect(box(visit, "Id")).to_have_value("date")
    expect(main_area(visit)).to_contain_text("Read as cp1250")

    visit.page.get_by_text("Replace with a corrected file").click()
    corrected = {"name": "right.csv", "mimeType": "text/csv", "buffer": SURVEY}
    visit.page.locator("input[type=file]").nth(1).set_input_files(corrected)
    expect(main_area(visit)).to_contain_text("159 rows read")
    expect(box(visit, "Label")).to_have_value("trip")
    expect(box(visit, "Id")).to_have_value("date")


def test_six_other_files_start_with_fresh_settings(visit):
    texts = [row[-1] for row in ANSWERS if row[-1]]
    visit.open("corpus").settle()
    upload_many(visit, [(f"{n}.txt", "\n".join(texts[n:60:6])) for n in range(6)])
    expect(main_area(visit)).to_contain_text("6 rows read")
    visit.choose("One document is", "A line")
    expect(main_area(visit)).to_contain_text("60 rows read")
    open_tab(visit, "Words")
    automatic = box(visit, "Language").input_value()
    visit.choose("Language", "Danish")
    visit.settle()
    expect(box(visit, "Language")).to_have_value("Danish")

    upload_many(visit, [(f"{n}.txt", "\n".join(texts[60 + n :: 6])) for n in range(6)])
    expect(box(visit, "One document is")).to_have_value("Work it out: A file")
    visit.settle()  # the old box stays beside the new one until the page is drawn
    expect(box(visit, "Language")).to_have_value(automatic)


def test_what_is_left_open_is_asked_and_the_header_can_be_pointed_at(visit):
    asks = "<b>Worst</b> ![](http://example.invalid/x.png)?"
    texts = [row[-1] for row in ANSWERS if row[-1]]
    rows = [[f"{n % 12 + 1}/3/2025", text, texts[-n]] for n, text in enumerate(texts)]
    visit.open().settle()
    visit.upload("two.csv", as_csv([["Survey"], ["Day", "Best?", asks], *rows]).encode())
    expect(visit.page).to_have_title("Corpus · Coclust Explorer")
    expect(visit.page.get_by_role("heading", name=asks)).to_be_visible()
    visit.settle()
    visit.page.get_by_role("button", name="Use this one").first.click()
    expect(main_area(visit)).not_to_contain_text("Which column holds the text?")
    visit.page.get_by_role("button", name="Day first").click()
    expect(box(visit, "Dates")).to_have_value("Day first")
    visit.settle()

    # The box of text columns may be emptied on the way to another column.
    texts_box = visit.page.get_by_test_id("stMultiSelect").first
    texts_box.get_by_role("button", name="Clear all").click()
    visit.settle()
    expect(visit.page.get_by_role("alert")).to_have_count(0)
    visit.choose("Text columns", "Worst")
    visit.page.keyboard.press("Escape")
    visit.settle()
    expect(texts_box).to_contain_text("Worst")
    expect(texts_box).not_to_contain_text("Best?")

    expect(box(visit, "Column names")).to_have_value("Work it out: Row 2")
    visit.page.get_by_role("button", name="Point at the header row").click()
    expect(visit.page.get_by_role("dialog")).to_contain_text(asks)
    visit.page.get_by_role("button", name="Row 4", exact=True).click()
    expect(main_area(visit)).to_contain_text(f"{len(rows) - 2} rows read")
    expect(box(visit, "Column names")).to_have_value("Row 4")
