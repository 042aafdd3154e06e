import gzip
import re

import numpy as np
from playwright.sync_api import expect

from coclust.paths import SAMPLE_FOLDER

VIEWS = ("annealing", "trajectory", "before", "after", "blocks")
TEACHING = (SAMPLE_FOLDER / "teaching.csv").read_bytes()


def subjects(visit):
    visit.settle()
    return {view: visit.subject(view) for view in ("annealing", "trajectory", "blocks")}


def status(visit, view):
    return visit.page.locator(f".st-key-cc-status-{view}")


def slide(visit, label, key):
    visit.page.get_by_role("slider", name=label).press(key)


def method_switch(visit, label):
    return visit.page.get_by_role("radio", name=label, exact=True)


def back_from_explore(visit):
    """An upload goes on to there."""
    expect(visit.page).to_have_title(re.compile("Explore ·"))
    visit.go_to("Dashboard")


def test_a_cold_server_fills_in_every_view_and_obeys_every_control(new_visit, cold_server):
    visit = new_visit(cold_server).open()
    errors = []
    visit.page.on("console", lambda said: said.type == "error" and errors.append(said.text))
    first = subjects(visit)
    for label in ("Word clusters", "Top-k similarity"):
        expect(visit.page.get_by_role("spinbutton", name=label)).to_have_value("")
    for view in VIEWS:
        expect(visit.chart(view)).to_be_in_viewport(ratio=0.9)
    curve = visit.traces("annealing")[0]
    assert curve["y"][0] < 1e-6 < 0.5 < curve["y"][-1]
    assert visit.traces("trajectory")[0]["x"][-1] == 1
    assert len(visit.traces("blocks")[0]["z"]) in (8, 9)  # with Other, if any
    expect(visit.chart("blocks")).to_contain_text(re.compile("health|tax|school"))
    expect(status(visit, "heatmaps")).to_contain_text("sIBCC")
    visit.chart("annealing").evaluate("plot => plot.neverRemounted = true")

    slide(visit, "α (IBCC)", "ArrowLeft")
    expect(status(visit, "heatmaps")).to_contain_text("IBCC, α = 0.98")
    assert subjects(visit)["trajectory"] == first["trajectory"]
    assert visit.traces("annealing")[0] == curve
    slide(visit, "α (IBCC)", "Home")
    expect(visit.page.get_by_text("no clusters yet")).to_be_visible()
    slide(visit, "α (IBCC)", "End")
    expect(status(visit, "heatmaps")).to_contain_text("IBCC, α = 0.99")

    trajectory = visit.traces("trajectory")[0]
    slide(visit, "γ (aIBCC)", "Home")
    expect(status(visit, "heatmaps")).to_contain_text("aIBCC, γ = 0.01")
    assert subjects(visit)["annealing"] == first["annealing"]
    assert visit.traces("trajectory")[0]["y"] != trajectory["y"]
    assert len(visit.traces("blocks")[0]["z"][0]) > 60
    lefts = (
        visit.chart("blocks")
        .locator(".xtick text")
        .evaluate_all("labels => labels.map(label => label.getBoundingClientRect().left)")
    )
    assert np.diff(lefts).min() > 11

    method_switch(visit, "sIBCC").click()
    expect(status(visit, "heatmaps")).to_contain_text("sIBCC")
    for label, value, shown in (
        ("Document clusters", 5, "5 ×"),
        ("Word clusters", 9, "5 × 9"),
        ("Seed", 3, "seed 3"),
        ("Top-k similarity", 10, "top-k 10"),
    ):
        visit.set_number(label, value)
        expect(status(visit, "heatmaps")).to_contain_text(shown)
        for method in ("ibcc", "aibcc"):
            expect(status(visit, method)).to_contain_text(shown)
    expect(visit.chart("trajectory")).to_contain_text("cut: 5 × 9")
    for view in ("before", "blocks"):
        expect(visit.chart(view)).to_contain_text("Similarity")
    assert np.diag(visit.traces("blocks")[1]["z"])[:5].min() > 0.5
    assert [error for error in errors if "404" not in error] == []

    visit.page.get_by_text("Parts", exact=True).click()
    expect(visit.chart("annealing")).to_contain_text("I(W;D̃)")
    assert visit.chart("annealing").evaluate("plot => plot.neverRemounted")

    visit.upload("answers.csv.gz", gzip.compress(TEACHING))
    back_from_explore(visit)
    expect(status(visit, "heatmaps")).to_contain_text("NMI")
    expect(visit.chart("blocks")).not_to_contain_text("iraq")


def test_a_fit_can_be_stopped_and_never_leaves_an_old_chart_looking_current(visit):
    visit.open().settle()
    visit.set_number("Document clusters", 150)
    status(visit, "ibcc").get_by_role("button", name="Stop").click()
    expect(status(visit, "ibcc")).to_contain_text("Stopped")
    expect(visit.page.locator('[data-chart="annealing"]')).to_have_attribute("data-stale", "true")

    status(visit, "ibcc").get_by_role("button", name="Run again").click()
    expect(status(visit, "ibcc").get_by_role("button", name="Stop")).to_be_visible()
    visit.set_number("Document clusters", 8)
    expect(status(visit, "ibcc")).to_contain_text("8 ×")


def test_a_link_restores_the_sample_and_its_settings(new_visit):
    sender = new_visit().open("?corpus=teaching&doc_clusters=6")
    sender.settle()
    sender.set_number("Seed", 7)
    expect(sender.page).to_have_url(re.compile("seed=7"))

    receiver = new_visit()
    receiver.page.goto(sender.page.url)
    assert subjects(receiver) == subjects(sender)
    expect(status(receiver, "heatmaps")).to_contain_text("seed 7")


def test_a_bad_link_names_its_fault_and_the_page_still_works(visit):
    visit.open("?corpus=teaching&gamma=much")
    expect(visit.page.get_by_role("alert")).to_contain_text("gamma = much")
    visit.chart("blocks")


def test_a_bad_upload_or_setting_gets_a_message_and_loses_nothing(visit):
    before = subjects(visit.open("?corpus=teaching&doc_clusters=6"))
    visit.upload("empty.csv", b"")
    expect(visit.page.get_by_role("alert")).to_contain_text("empty.csv")
    assert subjects(visit) == before
    visit.page.get_by_role("button", name="Dismiss").click()

    visit.set_number("Word clusters", 500)
    expect(visit.page.get_by_role("alert")).to_contain_text(
        "cannot be more than the number of words"
    )
    visit.page.locator(".st-key-cc-automatic-word_clusters button:visible").click()
    expect(status(visit, "heatmaps")).to_contain_text("sIBCC")
    assert subjects(visit) == before


def test_a_corpus_too_small_to_fit_says_once_what_to_change(visit):
    visit.open("?corpus=teaching").settle()
    visit.upload("three.txt", b"Cats purr\nDogs bark\nBirds sing")
    back_from_explore(visit)
    expect(visit.page.get_by_role("link", name="on the Corpus page")).to_be_visible()
    expect(visit.page.get_by_role("alert")).to_have_count(1)
    expect(visit.page.get_by_role("alert")).to_contain_text("minimum document frequency or")
    visit.upload("teaching.csv", TEACHING)
    back_from_explore(visit)
    expect(status(visit, "heatmaps")).to_contain_text("on 240")


def test_a_chart_saves_as_an_image_and_as_numbers(visit):
    visit.open("?corpus=teaching&doc_clusters=6").settle()
    visit.chart("blocks").hover()
    holder = visit.page.locator(".st-key-cc-chart-blocks")
    with visit.page.expect_download() as numbers:
        holder.get_by_role("button", name="CSV").click()
    assert "doc_cluster,word_cluster" in numbers.value.path().read_text("utf-8")
    with visit.page.expect_download() as image:
        holder.get_by_role("button", name="Save as image").click()
    assert image.value.path().read_bytes().startswith(b"\x89PNG")


def test_my_themes_join_the_switch_follow_a_count_and_can_be_compared(visit):
    page = visit.open("?corpus=teaching&doc_clusters=6").page
    visit.settle()
    expect(method_switch(visit, "My themes")).to_have_count(0)
    visit.go_to("Explore")
    page.get_by_text("Rename").first.click()
    page.get_by_role("textbox", name="Name").fill("My very own")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    visit.go_to("Dashboard")
    expect(method_switch(visit, "My themes")).to_be_checked()
    visit.set_number("Document clusters", 7)
    expect(status(visit, "heatmaps")).to_contain_text(re.compile(r"7 ×.*D\d"))
    method_switch(visit, "ITCC").click()
    expect(visit.chart("blocks")).not_to_contain_text("My very own")
    method_switch(visit, "My themes").click()
    expect(visit.chart("blocks")).to_contain_text("My very own")

    visit.go_to("Compare")
    expect(page.get_by_role("combobox", name="Run B")).to_have_value("My themes")
    expect(visit.chart("flows")).to_contain_text("My very own")


def test_a_cut_and_a_lowered_top_k_are_told_on_the_first_screen(visit):
    visit.open("?corpus=teaching&doc_clusters=6&top_k=900&method=aibcc&cut=9x20").settle()
    expect(visit.page.get_by_text("Top-k was lowered")).to_be_in_viewport(ratio=1)
    for view in VIEWS:
        expect(visit.chart(view)).to_be_in_viewport(ratio=0.9)
    visit.set_number("Seed", 4)
    expect(status(visit, "heatmaps")).to_contain_text(re.compile("9 × 20.*seed 4.*you clicked"))
    visit.page.get_by_role("button", name="Cut by a click. Reset").click()
    expect(status(visit, "heatmaps")).to_contain_text("6 ×")


def test_a_failed_upload_stays_behind_in_its_study(visit):
    visit.open("?corpus=teaching").settle()
    visit.upload("empty.csv", b"")
    expect(visit.page.get_by_role("alert")).to_contain_text("empty.csv")
    other = visit.new_tab().open("?corpus=survey&similarity=words")
    other.chart("blocks")
    expect(other.page.get_by_role("alert")).to_have_count(0)
