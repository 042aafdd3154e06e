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
    visit.choose("Colour by", "party")
    visit.choose("Lean towards", "Republican")
    expect(drawn).to_contain_text("where party is Republican")
    assert int(found.locator("title").text_content().split()[-1].rstrip("%")) > 60
    picture = ElementTree.fromstring(saved(visit, "Save as SVG"))
    assert {"terrorists", "Share of its documents where party is Republican"} < {
        *picture.itertext()
    }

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
    cards = panel(visit, "word-clusters").locator('.cc-card:not([data-cluster="-1"])[data-cluster]')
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
    visit.page.get_by_placeholder("A synonym").fill("referee")
    visit.page.get_by_role("button", name="Count again").click()
    expect(panel(visit, "word").get_by_text("Its forms")).to_contain_text("referee")
    panel(visit, "word").get_by_role("button", name="Hide from cards").click()
    expect(panel(visit, "word").get_by_role("button", name="Show on cards")).to_be_visible()
    pick(visit, "Word clusters")
    expect(panel(visit, "word-clusters")).to_contain_text("Hidden words")
    visit.page.get_by_role("button", name="Save as a dictionary").click()
    listed = saved(visit, "LIWC format")
    assert "\nplanets\t" in listed or "\noven\t" in listed
    assert "referee" not in listed
