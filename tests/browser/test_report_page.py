import re

from playwright.sync_api import expect

from coclust import Study
from tests.browser.studying import open_tab, save, upload
from tests.study.planted import planted_table


def test_the_filter_and_the_masks_are_chosen_on_the_page_and_hold_in_the_files(visit, tmp_path):
    table, page = planted_table()[["text", "region"]], visit.page
    table["text"] += ", said Debbie at the " + table["region"] + "ern desk"
    north = int((table["region"] == "north").sum())
    upload(visit, "survey.csv", table.to_csv(index=False).encode())
    page.get_by_role("button", name="Filter").click()
    visit.choose("Filter by", "region")
    page.keyboard.press("Escape")
    visit.choose("Values", "north")
    visit.settle()

    visit.go_to("Export")
    visit.settle()
    assert len(save(visit, "CSV table", tmp_path).read_text().splitlines()) == 1 + len(table)
    page.get_by_text("Only the filtered rows").first.click()
    expect(page.get_by_text(f"It holds {north} of")).to_have_count(2)
    visit.settle()
    rows = save(visit, "CSV table", tmp_path)
    assert "region-is-north" in rows.name and len(rows.read_text().splitlines()) == 1 + north

    open_tab(visit, "Report")
    preview = page.frame_locator('iframe[title="The report"]')
    preview.locator("q del", has_text="Debbie").first.click()
    expect(preview.locator("q del")).to_have_count(0)
    preview.locator("q span", has_text="desk").first.click()
    expect(preview.locator("q del").first).to_have_text("desk")
    visit.settle()
    # The click that leaves the box is the one that asks for the file.
    page.get_by_label("Your summary").fill("Typed a moment ago")
    report = save(visit, "Report", tmp_path).read_text("utf-8")
    assert "Typed a moment ago" in report and "only those where region is north" in report
    assert "said Debbie at the northern […]" in report and not re.search("southern|desk", report)

    open_tab(visit, "Workspace")
    assert len(Study.load(save(visit, "Copy to share", tmp_path)).documents()) == north
