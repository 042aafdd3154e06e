import json
from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.browser.exploring import panel, pick, search

# Measured in the browser, with its own fonts.
SHOWN_AND_OVERLAPPING = """map => {
    const boxes = [...map.querySelectorAll("text")].map(label => label.getBoundingClientRect())
        .filter(box => box.width);
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return [boxes.length, boxes.filter((a, n) => boxes.slice(0, n).some(b => meet(a, b))).length];
}"""


def saved(visit, name):
    with visit.page.expect_download() as download:
        visit.page.get_by_role("button", name=name).click()
    return download.value.path().read_text(encoding="utf-8")


def test_the_map_is_zoomed_searched_coloured_saved_and_clicked(visit):
    visit.open("explore?view=Word+map")
    drawn = visit.page.locator('[data-map="word-map"]')
    expect(drawn.locator("text").first).to_be_visible()
    first, overlapping = drawn.evaluate(SHOWN_AND_OVERLAPPING)
    assert first >= 250
    assert not overlapping
    drawn.get_by_role("button", name="Zoom in").dblclick()
    closer, overlapping = drawn.evaluate(SHOWN_AND_OVERLAPPING)
    assert closer > 2 * first
    assert not overlapping

    search(visit, "Terrorist", "Find on the map")
    found = drawn.locator(".cc-found")
    expect(found).to_have_attribute("data-word", "terrorists")
    expect(found).to_be_in_viewport()
    assert drawn.locator("line").count() > 200
    assert drawn.locator(".cc-chosen-links line").count() == drawn.locator(".cc-linked").count() - 1
    visit.choose("Colour by", "party")
    visit.choose("Lean towards", "Republican")
    expect(drawn).to_contain_text("where party is Republican")
    assert int(found.locator("title").text_content().split()[-1].rstrip("%")) > 60
    visit.page.get_by_role("button", name="Save").first.click()
    assert len(json.loads(saved(visit, "for VOSviewer"))["network"]["items"]) > 1000
    picture = ElementTree.fromstring(saved(visit, "Save as SVG"))
    assert {"terrorists", "Share of its documents where party is Republican"} < {
        *picture.itertext()
    }

    visit.page.keyboard.press("Escape")
    zoom = drawn.get_attribute("data-zoom")
    found.click()
    expect(panel(visit, "word").get_by_role("heading")).to_have_text("terrorists")
    bars = visit.traces("word-shares")[0]
    share, year = max(zip(bars["y"], bars["x"], strict=True))
    visit.click_point("word-shares", year, share / 2)
    expect(panel(visit, "found")).to_contain_text(f"where year is {year}")
    expect(panel(visit, "uses").locator("mark").first).to_contain_text("errorist")
    assert "terror" not in visit.page.url.lower()
    pick(visit, "Word map")
    expect(drawn).to_contain_text("where party is Republican")
    expect(drawn).to_have_attribute("data-zoom", zoom)


def test_a_cluster_is_read_edited_and_saved_as_a_dictionary(visit):
    visit.open("explore?corpus=teaching&doc_clusters=6&word_clusters=6&view=Word+clusters")
    cards = visit.page.locator('.cc-card:not([data-cluster="-1"])[data-cluster]')
    expect(cards).to_have_count(6)
    cards.first.get_by_text("Edit").click()
    cards.first.get_by_role("button", name="Split in two").click()
    expect(cards).to_have_count(7)
    cards.first.locator("header").drag_to(cards.nth(1))
    expect(cards).to_have_count(6)

    cards.first.get_by_role("heading").get_by_role("button").click()
    network = visit.page.locator('[data-map="word-network"]')
    expect(panel(visit, "uses").locator("mark").first).to_be_visible()
    assert network.locator("line").count() >= network.locator("text").count() - 1 > 5
    assert not network.evaluate(SHOWN_AND_OVERLAPPING)[1]
    word = network.locator("text").first.get_attribute("data-word")
    visit.settle()
    visit.page.locator(".dvn-scroller").click(position={"x": 16, "y": 52})
    visit.choose("Move the ticked words to", "Loose words")
    expect(panel(visit, "history")).to_contain_text(f"Moved “{word}” to the loose words")
    expect(network.locator(f'[data-word="{word}"]')).to_have_count(0)
    visit.page.get_by_role("button", name="Undo").first.click()
    network.locator(f'[data-word="{word}"]').click()

    panel(visit, "word").get_by_role("button", name="Join or part").click()
    visit.page.get_by_placeholder("A synonym").fill("zebra")
    visit.page.get_by_role("button", name="Count again").click()
    expect(visit.page.get_by_role("dialog")).to_contain_text("“zebra” is not in the text")
    visit.page.get_by_placeholder("A synonym").fill("referee")
    visit.page.get_by_role("button", name="Count again").click()
    expect(panel(visit, "word").get_by_text("Its forms")).to_contain_text("referee")
    panel(visit, "word").get_by_role("button", name="Hide from cards").click()
    expect(panel(visit, "word").get_by_role("button", name="Show on cards")).to_be_visible()
    pick(visit, "Word clusters")
    expect(panel(visit, "words-apart")).to_contain_text("Hidden words")
    visit.page.get_by_role("button", name="Save as a dictionary").click()
    listed = saved(visit, "LIWC format")
    assert "\nplanets\t" in listed or "\noven\t" in listed
    assert "referee" not in listed


def test_a_groups_words_lead_to_its_sentences_and_the_plot_to_a_cluster(visit):
    visit.open("explore?view=By+group").settle()
    visit.choose("Compare by", "party")
    expect(
        visit.page.get_by_text("The test counts independent texts: 17 against 14")
    ).to_be_visible()
    visit.settle()
    bars = visit.traces("keywords")[0]
    visit.click_point("keywords", bars["x"][-1] / 2, bars["y"][-1])
    expect(panel(visit, "found")).to_contain_text("elsewhere")
    expect(panel(visit, "uses").locator(".cc-document").first).to_contain_text("Republican")

    pick(visit, "Correspondence")
    visit.choose("Lay over", "president")
    expect(visit.chart("correspondence")).to_contain_text("Barack Obama")
    _, clusters, _ = visit.traces("correspondence")
    x, y, (_, _, title, _) = max(
        zip(clusters["x"], clusters["y"], clusters["customdata"], strict=True)
    )
    visit.click_point("correspondence", x, y)
    expect(panel(visit, "word-cluster")).to_contain_text(title)

    pick(visit, "Word map")
    visit.settle()
    pick(visit, "Word clusters")
    visit.settle()
    visit.page.get_by_role("slider", name="Background").press("ArrowRight")
    expect(panel(visit, "history")).to_contain_text("Moved into Background")


def test_a_words_page_survives_back_a_reload_and_a_restart(new_visit, cold_server):
    visit = new_visit(cold_server).open("explore?corpus=teaching&doc_clusters=6&top_k=0")
    heading = panel(visit, "word").get_by_role("heading")
    for typed, shown in (("oven", "oven"), ("Planet", "planets")):
        visit.settle()
        search(visit, typed)
        expect(heading).to_have_text(shown)
        assert typed.lower() not in visit.page.url.lower()
    visit.page.reload()
    expect(heading).to_have_text("planets")
    visit.page.go_back()
    expect(heading).to_have_text("oven")
    address = visit.page.url
    visit.page.goto("about:blank")
    cold_server.kill()
    cold_server.start()
    visit.page.goto(address)
    expect(heading).to_have_text("oven")
