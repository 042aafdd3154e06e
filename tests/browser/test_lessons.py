import re
from urllib.parse import parse_qsl, urlsplit

import numpy as np
from playwright.sync_api import expect

from tests.browser.lessons import CHARTS, open_tab


def press(visit, name):
    visit.page.get_by_role("button", name=name, exact=True).click()


def scrubber(visit):
    return visit.page.get_by_role("slider", name="Scrub")


def expect_frame(visit, charts, frame):
    for key in charts:
        expect(visit.chart(key)).to_have_attribute("data-frame", str(frame))


def trace(visit, key, name):
    return next(each for each in visit.traces(key) if each["name"] == name)


def colours(visit, key):
    return set(np.ravel(trace(visit, key, "documents")["z"]))


def link(visit):
    return dict(parse_qsl(urlsplit(visit.page.url).query))


def expect_it_to_fill_the_window(visit):
    visit.page.wait_for_function(
        """() => {
            const page = document.querySelector("[data-testid=stMain]");
            const charts = [...document.querySelectorAll(".cc-plot .main-svg")];
            const foot = Math.max(...charts.map(chart => chart.getBoundingClientRect().bottom));
            return page.scrollHeight == page.clientHeight
                && foot <= innerHeight && foot > innerHeight - 30;
        }""",
        timeout=20_000,
    )


def test_every_lesson_fills_any_projector_and_has_its_equation(visit):
    visit.open("learn")
    for lesson, charts in CHARTS.items():
        open_tab(visit, lesson)
        for key in charts:
            visit.chart(key)
        visit.settle()
        for width, height in ((1920, 1080), (1280, 720), (1280, 650)):
            visit.page.set_viewport_size({"width": width, "height": height})
            expect_it_to_fill_the_window(visit)
        press(visit, "The equation")
        expect(visit.page.locator(".katex-display")).to_be_in_viewport(ratio=1)
        expect(visit.page.locator(".katex-error")).to_have_count(0)
        visit.page.keyboard.press("Escape")


def test_the_table_sorts_itself(visit):
    shuffled = trace(visit.open("learn"), "sorting", "counts")
    press(visit, "Play")
    expect_frame(visit, ["sorting"], 3)
    expect(visit.page.locator(".caption")).to_contain_text("3 blocks")

    def on_diagonal(cells):
        return np.mean(np.array(cells["x"]) // 4 == np.array(cells["y"]) // 4)

    assert on_diagonal(shuffled) < 0.7 < 0.9 < on_diagonal(trace(visit, "sorting", "counts"))


def test_the_annealing_plays_pauses_steps_and_scrubs(visit):
    charts = CHARTS["Alpha"]
    visit.open("learn?lesson=Alpha")
    press(visit, "Back to the start")
    expect_frame(visit, charts, 0)
    expect(visit.page.locator(".caption")).to_contain_text("No document clusters yet")
    assert len(colours(visit, "alpha-state")) == 1
    assert np.ptp(trace(visit, "alpha-state", "table")["z"]) <= 1

    press(visit, "Play")
    expect(visit.page.locator(".caption")).to_contain_text("On average")
    press(visit, "Pause")
    paused = int(scrubber(visit).input_value())
    press(visit, "Step back")
    expect_frame(visit, charts, paused - 1)
    press(visit, "Step forward")
    expect_frame(visit, charts, paused)
    alpha = trace(visit, "alpha-path", "now")["x"][0]
    expect(scrubber(visit)).to_have_attribute("aria-valuetext", f"α = {alpha:.2f}")

    scrubber(visit).press("End")
    last = scrubber(visit).get_attribute("max")
    expect_frame(visit, charts, last)
    assert len(colours(visit, "alpha-state")) == 6
    assert np.ptp(trace(visit, "alpha-state", "table")["z"]) > 100

    scrubber(visit).press("ArrowLeft")
    visit.choose("Follow a word", "beat")
    expect(visit.page.locator(".caption")).to_contain_text("“beat” is")
    expect(visit.chart("alpha-path")).to_contain_text("“beat”")
    visit.settle()
    assert trace(visit, "alpha-path", "now")["x"] == [0.98]
    assert link(visit) == {"lesson": "Alpha", "word": "beat", "at": "0.98"}

    open_tab(visit, "Gamma")
    visit.chart("costs")
    visit.settle()
    assert link(visit) == {"lesson": "Gamma"}

    visit.page.go_back()
    expect(scrubber(visit)).to_have_attribute("aria-valuetext", "α = 0.98")
    expect(visit.page.locator(".caption")).to_contain_text("“beat” is")
    visit.open("learn?lesson=Alpha&at=0.8")
    expect(scrubber(visit)).to_have_attribute("aria-valuetext", "α = 0.80")


def test_a_link_restores_its_lesson_on_a_cold_server(new_visit, cold_server):
    sender = new_visit().open("learn?lesson=Gamma")
    sender.chart("costs")
    sender.set_number("Seed", 7)
    sender.page.get_by_role("slider", name="γ").press("ArrowRight")
    expect(sender.chart("costs")).to_have_attribute("data-subject", "7 4.0")
    sender.settle()
    scrubber(sender).fill("5")
    expect(sender.page).to_have_url(re.compile("at=5"))

    student = new_visit(cold_server).open("learn?" + urlsplit(sender.page.url).query)
    for each in (sender, student):
        expect_frame(each, CHARTS["Gamma"], 5)
    expect(student.page.get_by_role("spinbutton", name="Seed")).to_have_value("7")
    assert student.traces("costs") == sender.traces("costs")
    expect(student.page.locator(".caption")).to_have_text(
        sender.page.locator(".caption").inner_text()
    )


def test_controls_change_the_verdict_and_the_link(visit):
    verdict = visit.open("learn?lesson=Top-k&k=0").page.locator(".cc-verdict")
    expect(verdict).to_contain_text("a tie")
    visit.page.get_by_role("slider", name="Top-k").press("ArrowRight")
    expect(verdict).to_contain_text("break the tie")
    assert link(visit)["k"] == "1"
    visit.page.get_by_role("radio", name="By meaning").click()
    expect(verdict).to_contain_text("share no word")
    expect(visit.open("learn?lesson=Noise&clusters=3").page.locator(".cc-verdict")).to_contain_text(
        "3 clusters"
    )
    visit.open("learn?lesson=Annealing&published=true").chart("races")
    expect(visit.page.get_by_label("Both as published", exact=True)).to_be_checked()


def test_a_mistyped_link_opens_the_first_lesson(visit):
    visit.open("learn?lesson=Delta&seed=many&at=late")
    expect_frame(visit, ["sorting"], 0)
    visit.settle()
    expect(visit.page.get_by_text("impossible setting")).to_contain_text(["Delta", "many"])
    assert visit.subject("sorting") == "0"


def test_the_dashboard_plays_its_own_run_and_lessons_leave_it_alone(visit):
    charts = ["player-path", "player-state"]
    visit.open("?corpus=teaching&doc_clusters=4&seed=3")
    visit.page.get_by_text("Play the annealing").click()
    own = visit.subject("player-state")
    expect(scrubber(visit)).to_have_attribute("aria-valuetext", "α = 0.99")
    assert len(colours(visit, "player-state")) == 4
    visit.settle()
    press(visit, "Back to the start")
    expect_frame(visit, charts, 0)
    assert len(colours(visit, "player-state")) == 1

    visit.go_to("Lessons")
    assert visit.subject("sorting") == "0"
    visit.set_number("Seed", 5)
    expect(visit.chart("sorting")).to_have_attribute("data-subject", "5")
    visit.go_to("Dashboard")
    assert visit.subject("annealing") == own
    visit.settle()
    assert link(visit)["seed"] == "3"


def test_the_player_outlasts_a_refit_and_its_link_restores_it(new_visit):
    sender = new_visit().open("?corpus=teaching&doc_clusters=4&play=true")
    first = sender.subject("player-state")
    sender.chart("player-state").scroll_into_view_if_needed()  # which would close an open list
    sender.settle()
    sender.page.get_by_role("combobox", name="Follow a word").fill("planet")
    sender.page.get_by_role("option").first.click()
    expect(sender.page).to_have_url(re.compile("word=planet"))
    sender.settle()
    scrubber(sender).press("ArrowLeft")
    expect(sender.page).to_have_url(re.compile("at=0.98"))
    sender.set_number("Seed", 41)
    expect(sender.chart("player-state")).not_to_have_attribute("data-subject", first)
    sender.settle()

    student = new_visit().open("?" + urlsplit(sender.page.url).query)
    for each in (sender, student):
        expect(scrubber(each)).to_have_attribute("aria-valuetext", "α = 0.98")
        expect(each.page.locator(".caption")).to_contain_text("“planet")
    assert student.subject("player-state") == sender.subject("player-state")
