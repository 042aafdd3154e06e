"""Nothing lost and nothing leaked."""

import re

from playwright.sync_api import expect

from coclust.paths import SAMPLE_FOLDER
from tests.browser.studying import upload

TEACHING = (SAMPLE_FOLDER / "teaching.csv").read_bytes()


def upload_private_file(visit):
    upload(visit, "private.csv", TEACHING.replace(b"planet", b"secretword"))
    visit.go_to("Dashboard")
    visit.settle()


def test_work_comes_back_after_a_refresh_and_after_the_server_is_killed(new_visit, cold_server):
    visit = new_visit(cold_server)
    upload_private_file(visit)
    before = visit.subject("blocks")
    visit.set_number("Seed", 11)
    expect(visit.page.locator(".st-key-cc-status-heatmaps")).to_contain_text("seed 11")
    # The caption is text, and so is there before the chart has been drawn again.
    expect(visit.chart("blocks")).not_to_have_attribute("data-subject", before)
    run = visit.subject("blocks")

    visit.page.reload()
    assert visit.subject("blocks") == run

    visit.page.goto("about:blank")
    cold_server.kill()
    cold_server.start()
    assert visit.open().subject("blocks") == run
    expect(visit.page.get_by_role("spinbutton", name="Seed", exact=True)).to_have_value("11")


def test_a_visitor_cannot_see_or_list_anothers_upload_even_with_their_url(new_visit):
    owner, other = new_visit(), new_visit()
    upload_private_file(owner)
    assert re.fullmatch(r"/\?private=[0-9a-f]+", owner.page.url.removeprefix(owner.server.url))
    cookies = {cookie["name"]: cookie for cookie in owner.context.cookies()}
    assert cookies["coclust_visitor"]["httpOnly"]

    other.page.goto(owner.page.url + "&corpus=teaching")
    assert other.subject("blocks") != owner.subject("blocks")
    for visit, listed in ((owner, 1), (other, 0)):
        visit.settle()
        visit.page.get_by_role("combobox", name="Study").click()
        expect(visit.page.get_by_role("option", name="Teaching corpus")).to_be_visible()
        expect(visit.page.get_by_role("option", name="private")).to_have_count(listed)
        visit.page.keyboard.press("Escape")
    for title in ("Corpus", "Compare", "Export"):
        other.go_to(title)
        other.settle()
        assert "private.csv" not in other.page.content()
