import re

from playwright.sync_api import expect

from tests.browser.exploring import card, cards, from_menu, panel, pick, search

TEACHING = "explore?corpus=teaching&doc_clusters=6&other=False"


def test_a_newcomer_goes_from_a_card_to_who_says_it_and_to_its_passages(visit):
    visit.open("explore")
    expect(visit.page.get_by_role("heading", name="8 themes")).to_be_visible()
    expect(cards(visit).nth(7).locator("blockquote")).to_be_in_viewport()
    leaning = cards(visit).filter(has_text="Stands out by party").first
    leaning.get_by_role("button", name=re.compile("Democratic|Republican")).click()
    expect(panel(visit, "crosstab")).to_contain_text("Republican")

    pick(visit, "Themes")
    read = card(visit, 0).get_by_role("button", name="Read")
    count = read.inner_text().removeprefix("Read ")
    read.click()
    expect(panel(visit, "found")).to_have_text(count)
    search(visit, "Terrorism")
    expect(panel(visit, "uses").locator("mark").first).to_contain_text("terror", ignore_case=True)
    assert "terror" not in visit.page.url.lower()
    visit.page.go_back()
    expect(panel(visit, "documents")).to_be_visible()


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

    pick(visit, "Structure")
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
    for order in ("Most borderline", "Random"):
        seen = first.inner_text()
        pick(visit, order)
        expect(first).not_to_have_text(seen)
    visit.choose("Theme", "All documents")
    search(visit, '"frozen planet"', "Search:")
    expect(first.locator(".cc-hit")).to_have_text("frozen planet")


def test_a_name_shows_everywhere_as_text_and_a_word_hides_at_once(visit):
    name = "<b>Ours</b> ![x](/y.png)"
    visit.open(TEACHING)
    cards(visit).first.get_by_role("button", name="Rename").click()
    visit.page.get_by_role("textbox", name="Name").fill(name)
    visit.page.get_by_role("textbox", name="Note").fill("Read again")
    visit.page.get_by_role("button", name="Save").click()
    expect(cards(visit).first).to_contain_text(name)
    pick(visit, "Structure")
    expect(visit.chart("explore-blocks")).to_contain_text("<b>Ours</b>")
    visit.page.reload()
    expect(visit.chart("explore-blocks")).to_contain_text("<b>Ours</b>")

    pick(visit, "Themes")
    chip = cards(visit).first.locator(".cc-word").first
    word = chip.inner_text()
    chip.hover()
    chip.locator(".cc-stop").click()
    shown = cards(visit).first.get_by_role("button", name=word, exact=True)
    expect(shown).to_have_count(0)
    from_menu(panel(visit, "theme-tools"), "More", word)
    expect(shown).to_have_count(1)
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
    heading = visit.page.get_by_role("heading", name=re.compile(r"These documents hold \d+"))
    suggested = int(heading.inner_text().split()[3])
    assert 5 <= suggested <= 9
    assert visit.traces("doc-likeness")[0]["name"] == "the two most alike themes"
    visit.page.get_by_role("button", name="Use this number").click()
    expect(visit.page.get_by_role("heading", name=f"{suggested} themes")).to_be_visible()
