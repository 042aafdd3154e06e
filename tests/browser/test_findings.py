import re

import pandas as pd
from playwright.sync_api import expect

from tests.analysis.findings import STORY, survey_table
from tests.browser.exploring import panel, pick
from tests.browser.studying import save, upload

MARKUP = '![](http://127.0.0.1:9/x.png) <img src=x onerror="throw 1">'


def with_survey(visit):
    table = survey_table().replace({"region": {"East": MARKUP}})
    upload(visit, "survey.csv", table.to_csv(index=False).encode())
    return table


def base(visit):
    return panel(visit, "crosstab").locator("tfoot .cc-total").first


def test_a_filtered_crosstab_goes_into_a_report_that_is_previewed(visit, tmp_path):
    table, page = with_survey(visit), visit.page
    pick(visit, "Findings", "region")
    expect(panel(visit, "crosstab").locator("thead")).to_contain_text(MARKUP[:40])
    everyone = base(visit).inner_text()

    page.get_by_role("button", name="Filter").click()
    visit.choose("Filter by", "region")
    expect(page.get_by_role("option")).to_have_count(0)
    visit.settle()
    page.get_by_role("combobox", name="Values").click()
    north = page.get_by_role("option", name=re.compile("north", re.IGNORECASE))
    count = re.search(r"\((\d+)\)", north.inner_text())[1]
    assert int(count) > (table["region"] == "North").sum()  # "north " is the same place
    north.click()
    expect(panel(visit, "filter")).to_contain_text(f"{count} of {everyone}")
    page.reload()
    pick(visit, "rating")
    expect(panel(visit, "crosstab").locator("thead")).to_contain_text("Mean")
    expect(base(visit)).to_have_text(count)
    page.get_by_role("button", name="Add to the report").click()
    expect(page.get_by_role("button", name="Take out of the report")).to_be_visible()

    cell = panel(visit, "crosstab").locator("td[data-action]").first
    inside = cell.get_attribute("title").split()[0]
    cell.click()
    expect(panel(visit, "found")).to_contain_text(f"{inside} document")
    panel(visit, "filter").get_by_role("button", name="Clear").click()
    expect(panel(visit, "filter")).to_be_empty()

    visit.go_to("Export")
    page.get_by_role("tab", name="Report").click()
    preview = page.frame_locator('iframe[title="The report"]')
    expect(preview.locator("#crosstabs h3")).to_contain_text("by rating, where region is")
    visit.settle()
    page.get_by_label("Title", exact=True).fill(MARKUP)
    page.keyboard.press("Enter")
    expect(preview.locator("h1")).to_have_text(MARKUP)
    quotation = preview.locator("blockquote").first
    gone = quotation.inner_text().removesuffix("Leave out").strip()
    quotation.get_by_role("button").click()
    expect(preview.locator("body")).not_to_contain_text(gone)
    theme = preview.locator("#themes tbody th").last.locator("b").inner_text()
    preview.locator("#themes tbody th").last.get_by_role("button").click()
    expect(preview.locator("#themes")).to_contain_text("Not every theme is shown")
    visit.settle()
    page.get_by_text("Appendix", exact=True).click()
    expect(preview.locator("#trajectory")).to_be_attached()
    visit.settle()
    preview.locator("#word-map h2 button").click()
    expect(preview.locator("#word-map")).to_have_count(0)
    visit.settle()
    report = save(visit, "Report", tmp_path)

    page.set_viewport_size({"width": 360, "height": 700})
    visit.context.unroute_all()
    visit.context.set_offline(True)
    requests = []
    page.goto("about:blank")
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    expect(page.locator(".js-plotly-plot")).to_have_count(5)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("#crosstabs tfoot .cc-total").first).to_have_text(count)
    expect(page.locator("button[data-action], #word-map")).to_have_count(0)
    assert gone not in page.content()
    expect(page.locator("h1")).to_have_text(MARKUP)
    assert [url for url in requests if not url.startswith(("data:", "blob:"))] == [report.as_uri()]
    assert theme not in page.locator("#themes b").all_inner_texts()


def test_a_wave_joins_after_a_question_and_its_new_subject_becomes_a_theme(visit):
    table, page = with_survey(visit), visit.page
    pick(visit, "Findings", "Waves")
    expect(page.get_by_text("Add a wave")).to_be_visible()
    wave = pd.DataFrame({"said": [*table["text"][::6], *STORY], "region": "South"})
    visit.upload("March.csv", wave.to_csv(index=False).encode())
    expect(page.get_by_text("no column called “text”. Which one")).to_be_visible()
    add = page.get_by_role("button", name=f"Add {len(wave)} rows")
    expect(add).to_have_count(0)
    visit.choose("Text columns", "said")
    page.keyboard.press("Escape")
    add.click()

    expect(page.get_by_text("1 new subject in March")).to_be_visible()
    expect(add).to_have_count(0)
    expect(panel(visit, "rising")).to_contain_text("volcano")
    subjects = panel(visit, "subjects")
    subjects.get_by_role("button", name=f"Read {len(STORY)} documents").click()
    expect(panel(visit, "subject")).to_contain_text("volcano")
    page.keyboard.press("Escape")
    subjects.get_by_role("button", name="Make it a theme").click()
    risen = panel(visit, "changes").locator("tbody tr").first
    expect(risen).to_contain_text(re.compile(rf"volcano.*0% \(0\).*\({len(STORY)}\).*▲"))
    expect(subjects.get_by_role("button", name="Make it a theme")).to_have_count(0)


def test_a_pair_of_themes_opens_its_documents_and_a_download_outlasts_page_runs(visit):
    table, page = survey_table(), visit.page
    table.loc[:11, "text"] = table["text"][:12] + " " + table["text"][-12:].to_numpy()
    upload(visit, "pairs.csv", table.to_csv(index=False).encode())
    pick(visit, "Findings", "Together")
    visit.settle()
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    first = pd.read_csv(download.value.path()).iloc[0]
    for view in ("Waves", "Who and when", "Together"):
        pick(visit, view)
        visit.settle()
    assert page.request.get(download.value.url).status == 200
    panel(visit, "together").locator("td[data-action]").first.click()
    expect(page.get_by_role("dialog")).to_contain_text(f"{first['documents']} document")
