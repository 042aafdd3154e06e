import re

from playwright.sync_api import expect

from tests.browser.exploring import panel, pick, search

TEACHING = "explore?corpus=teaching&doc_clusters=6"


def cards(visit, name="themes"):
    return panel(visit, name).locator(".cc-card")


def test_a_newcomers_four_questions(visit):
    visit.open("explore")
    expect(cards(visit)).to_have_count(8)
    expect(cards(visit).last.locator("blockquote")).to_be_in_viewport()
    schools = cards(visit).filter(has=visit.page.get_by_role("button", name="teachers", exact=True))
    schools.get_by_role("button", name="Democratic").click()
    crossed = visit.traces("crossed")[0]
    assert len(crossed["z"]) == 8
    assert all(democratic * republican <= 0 for democratic, republican in crossed["z"])
    visit.click_point("crossed", 1, 0)
    expect(panel(visit, "found")).to_contain_text("where party is Republican")
    expect(panel(visit, "documents").locator(".cc-muted").first).to_contain_text("Republican")

    search(visit, "Terrorism")
    expect(panel(visit, "word")).to_contain_text("Nearest words")
    bars = visit.traces("word-shares")[0]
    share, year = max(zip(bars["y"], bars["x"], strict=True))
    assert year == 2002
    visit.click_point("word-shares", year, share / 2)
    expect(panel(visit, "found")).to_contain_text("where year is 2002")
    passage = panel(visit, "uses").locator(".cc-document").first
    expect(passage).to_contain_text("2002 · George W. Bush")
    expect(passage.locator("mark").first).to_contain_text("terror")
    assert "terror" not in visit.page.url.lower()


def test_a_block_on_the_dashboard_leads_to_its_words_and_their_sentences(visit):
    visit.open("?corpus=teaching&doc_clusters=6").settle()
    visit.click_point("blocks", 0, 0)
    first = panel(visit, "block-words").get_by_role("button").first
    word = first.inner_text()
    expect(visit.chart("zoom")).to_contain_text(word)
    expect(panel(visit, "block-documents").locator("mark").first).to_have_css("font-weight", "600")
    first.click()
    expect(visit.page).to_have_title("Explore · Coclust Explorer")
    expect(panel(visit, "word").get_by_role("heading")).to_have_text(word)
    document = panel(visit, "uses").locator(".cc-document").first
    document.get_by_text("Why is this document here?").click()
    expect(document.get_by_text("Words for").first).to_be_visible()

    pick(visit, "Blocks")
    pick(visit, "Raw mass")
    expect(visit.chart("explore-blocks")).to_contain_text("share of all words")
    visit.click_point("explore-blocks", 0, 0)
    panel(visit, "block-title").get_by_role("button").click()
    expect(panel(visit, "cluster")).to_contain_text("D0")
    expect(visit.page.get_by_role("dialog")).to_have_count(0)


def test_documents_are_paged_sorted_and_searched(visit):
    visit.open(f"{TEACHING}&view=Documents")
    first = panel(visit, "documents").locator(".cc-text").first
    seen = first.inner_text()
    visit.page.get_by_test_id("stPagination").get_by_role("button", name="2").click()
    expect(first).not_to_have_text(seen)
    expect(first).to_be_in_viewport()
    seen = first.inner_text()
    pick(visit, "Most borderline")
    expect(first).not_to_have_text(seen)
    visit.choose("Document cluster", "All clusters")
    search(visit, "frozen planet", "Search these documents")
    expect(first.locator(".cc-hit")).to_have_text("frozen planet")


def test_a_name_shows_everywhere_as_text_and_outlives_a_stop_word(visit):
    name = "<b>Ours</b> ![x](/y.png)"
    visit.open(TEACHING)
    cards(visit).first.get_by_role("button", name="Rename").click()
    visit.page.get_by_role("textbox", name="Name").fill(name)
    visit.page.get_by_role("textbox", name="Note").fill("Read again")
    visit.page.get_by_role("button", name="Save").click()
    expect(cards(visit).first).to_contain_text(name)
    pick(visit, "Who and when")
    expect(visit.chart("confusion")).to_contain_text(name)
    visit.page.reload()
    expect(visit.chart("confusion")).to_contain_text(name)

    pick(visit, "Themes")
    chip = cards(visit).first.locator(".cc-word").first
    word = chip.inner_text()
    chip.hover()
    chip.locator(".cc-stop").click()
    expect(panel(visit, "stop-words")).to_contain_text(word)
    visit.settle()
    expect(cards(visit)).to_have_count(6)
    expect(panel(visit, "themes").get_by_role("button", name=word, exact=True)).to_have_count(0)
    expect(cards(visit).filter(has_text="Read again")).to_contain_text(name)
    panel(visit, "stop-words").get_by_role("button").click()
    expect(cards(visit).first).to_contain_text("Read again")
    visit.go_to("Dashboard")
    expect(visit.chart("blocks")).to_contain_text("<b>Ours</b>")


def test_the_trajectory_and_the_costs_recut_the_hierarchy(visit):
    visit.open(f"{TEACHING}&view=Hierarchy")
    visit.page.get_by_role("button", name="Switch to aIBCC").click()
    path = visit.traces("recut")[0]
    words = path["y"][path["x"].index(2)]
    visit.click_point("recut", 2, words)
    expect(visit.page.get_by_text(re.compile(r"aIBCC.* 2 × \d+ clusters"))).to_be_visible()
    visit.settle()
    costs = visit.traces("word-costs")[0]
    visit.click_point("word-costs", 3, costs["y"][costs["x"].index(3)])
    expect(visit.chart("recut")).to_contain_text("cut: 2 × 3")
    assert visit.traces("recut")[0] == path
    pick(visit, "Themes")
    expect(cards(visit)).to_have_count(2)


def test_the_suggestion_finds_the_planted_topics_and_can_be_used(visit):
    visit.open("explore?corpus=teaching&doc_clusters=3&view=How+many%3F")
    heading = visit.page.get_by_role("heading", name=re.compile(r"Try \d+ document"))
    suggested = int(heading.inner_text().split()[1])
    assert abs(suggested - 6) <= 1
    assert [each["name"] for each in visit.traces("doc-information")] == ["your corpus", "shuffled"]
    visit.page.get_by_role("button", name="Use these numbers").click()
    expect(cards(visit)).to_have_count(suggested)
