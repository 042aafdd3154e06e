"""Back, reload and a restart keep the reader's place."""

import re

from playwright.sync_api import expect

from tests.browser.exploring import cards, panel, pick

TEACHING = "corpus=teaching&doc_clusters=6&similarity=words"


def test_back_from_another_page_returns_to_the_view_that_was_left(visit):
    for address in ("learn?lesson=Gamma&gamma=4&seed=2", f"explore?{TEACHING}&view=Blocks"):
        visit.open(address).settle()
        left = visit.page.url
        visit.go_to("Dashboard")
        visit.settle()
        visit.set_number("Word clusters", 5 + len(address) % 7)  # a setting is no step
        visit.settle()
        visit.page.go_back()
        visit.settle()
        assert set(re.split("[?&]", left)) <= set(re.split("[?&]", visit.page.url))


def test_back_moves_the_player_to_its_address(visit):
    visit.open("learn?lesson=Alpha&at=0.8").settle()
    visit.choose("Follow a word", "beat")
    visit.settle()
    visit.page.get_by_role("slider").press("End")
    expect(visit.page.locator("output")).to_have_text("α = 0.99")
    visit.page.go_back()
    expect(visit.page.locator("output")).to_have_text("α = 0.80")


def test_a_word_cluster_s_page_and_an_export_tab_survive_a_reload(visit):
    visit.open(f"explore?{TEACHING}").settle()
    pick(visit, "Words")
    title = cards(visit, "word-clusters").nth(2).get_by_title("Open its page")
    name = title.inner_text()
    title.click()
    expect(panel(visit, "word-cluster")).to_contain_text(name)
    visit.page.reload()
    expect(panel(visit, "word-cluster")).to_contain_text(name)
    visit.page.go_back()
    expect(panel(visit, "word-clusters")).to_be_visible()

    visit.go_to("Export")
    visit.page.get_by_role("tab", name="Replay").click()
    visit.settle()
    visit.page.reload()
    expect(visit.page.get_by_role("tab", name="Replay")).to_have_attribute("aria-selected", "true")


def test_a_crosstab_s_column_and_cell_survive_a_reload_and_stay_out_of_the_address(visit):
    visit.open("explore?corpus=survey&similarity=words").settle()
    pick(visit, "Findings", "hotel")
    expect(panel(visit, "crosstab")).to_contain_text("Seafront")
    visit.settle()
    visit.page.reload()
    panel(visit, "crosstab").locator("td[data-action]").first.click()
    expect(panel(visit, "found")).to_contain_text("where hotel is Airport")
    visit.settle()
    found = panel(visit, "found").inner_text()
    visit.page.reload()
    expect(panel(visit, "found")).to_have_text(found, use_inner_text=True)
    assert not re.search("hotel|airport", visit.page.url, re.IGNORECASE)


def test_a_tab_offers_its_settings_back_after_a_link_in_another(visit):
    visit.open(f"?{TEACHING}&word_clusters=7").settle()
    visit.new_tab().open(f"?{TEACHING}&seed=3").settle()
    visit.page.get_by_text("Parts", exact=True).click()
    visit.page.get_by_role("button", name="Use its settings").click()
    expect(visit.page.locator(".st-key-cc-status-heatmaps")).to_contain_text(
        "6 × 7 clusters · seed 0"
    )


def test_the_first_click_after_a_restart_counts(new_visit, cold_server):
    visit = new_visit(cold_server).open(f"explore?{TEACHING}")
    visit.settle()
    visit.page.reload()  # after a fit's progress bar, Streamlit would redraw by itself
    visit.settle()
    app = visit.page.get_by_test_id("stApp")
    cold_server.kill()
    expect(app).not_to_have_attribute("data-test-connection-state", "CONNECTED")
    cold_server.start()
    expect(app).to_have_attribute("data-test-connection-state", "CONNECTED")
    visit.settle()
    pick(visit, "Structure")
    expect(visit.page.get_by_role("radio", name="Hierarchy")).to_be_visible()
