import io
import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from coclust.paths import SAMPLE_FOLDER
from tests.browser.test_dashboard import back_from_explore

FILE_NAME = "<i>50%_of![x](x.png).csv"


def show(visit, view):
    visit.page.get_by_role("radio", name=view).click()
    visit.settle()


def press(visit, name):
    visit.page.get_by_role("button", name=name).click()


def download(visit, name):
    with visit.page.expect_download() as started:
        press(visit, name)
    return started.value.path().read_text(encoding="utf-8-sig")


def table(visit, name):
    return pd.read_csv(io.StringIO(download(visit, name)))


def finished(visit):
    words = visit.page.get_by_text(re.compile(r"\d+ of \d+ fits finished")).inner_text()
    return [int(each) for each in re.findall(r"\d+", words)]


def upload_teaching(visit):
    visit.open().chart("annealing")
    visit.settle()
    visit.upload(FILE_NAME, (SAMPLE_FOLDER / "teaching.csv").read_bytes())
    back_from_explore(visit)
    expect(visit.page.get_by_text("240 rows")).to_be_visible()
    visit.settle()


def choose_run(visit, side, words):
    # Scrolling closes the list, so it must be over before the list opens.
    visit.page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 0)")
    visit.settle()
    visit.page.get_by_role("combobox", name=f"Run {side}").fill(words)
    visit.page.get_by_role("option").first.click()
    visit.settle()


def test_two_runs_are_compared(visit):
    page = visit.page
    upload_teaching(visit)
    visit.set_number("Document clusters", 3)
    visit.settle()
    visit.go_to("Compare")
    visit.chart("flows")
    expect(page.get_by_text("On all 240 documents.")).to_be_visible()
    expect(page.locator(".cc-wraps td", has_text="Document clusters")).to_be_visible()
    history = table(visit, "History as CSV")
    counts = history.query("method == 'sibcc'")["doc_clusters"]
    assert 3 in set(counts) and counts.isna().any()  # one was typed, and one was found

    moved = table(visit, "Moved as CSV")
    expect(page.get_by_text(f"{len(moved)} of 240.")).to_be_visible()
    first = moved.iloc[0]
    points = visit.traces("flows")[0]
    band = [
        place
        for place, about in enumerate(points["customdata"])
        if about[2:] == [first["title_a"], first["title_b"]]
    ]
    visit.click_point("flows", points["x"][band[1]], points["y"][band[1]])
    size = points["customdata"][band[1]][1]
    expect(page.get_by_role("combobox", name="Move")).to_have_value(re.compile(f"^{size} from"))
    visit.settle()
    assert table(visit, "Moved as CSV").equals(moved[:size])

    choose_run(visit, "A", "aIBCC")
    press(visit, "Open A")
    expect(page.locator(".st-key-cc-status-heatmaps")).to_contain_text("aIBCC")


def test_every_method_in_one_click(visit):
    upload_teaching(visit)
    visit.go_to("Compare")
    show(visit, "Every method")
    expect(visit.page.get_by_role("spinbutton", name="Document clusters")).to_have_value("8")
    press(visit, "Run every method")
    expect(visit.page.get_by_text("18 of 18 fits finished")).to_be_visible()
    visit.settle()
    summary = table(visit, "Table as CSV")
    assert summary["seeds"].tolist() == [3] * 6
    assert summary["nmi"][0] > 0.6
    cell = visit.page.get_by_role(
        "cell", name=f"{summary['nmi'][0]:.3f} ± {summary['nmi_sd'][0]:.3f}"
    )
    assert cell.first.evaluate("cell => cell.scrollWidth <= cell.clientWidth")
    assert visit.traces("sweep-left")[1]["x"] == pytest.approx(summary["nmi"].tolist())
    assert r"\textless{}i\textgreater{}50\%\_of" in download(visit, "LaTeX")
    expect(visit.page.locator("code")).to_contain_text(f" sweep '{FILE_NAME}'")


def test_a_stopped_sweep_keeps_its_points_through_a_restart_and_goes_on(new_visit, cold_server):
    visit = new_visit(cold_server).open("compare")
    page = visit.page
    visit.chart("flows")
    show(visit, "Sweeps")
    visit.choose("Experiment", "Figure 7")
    visit.settle()
    visit.set_number("Seeds", 50)
    expect(page.get_by_text("0 of 450 fits finished")).to_be_visible()
    press(visit, "Run the sweep")
    assert visit.traces("sweep-left")[0]["x"][0] == 0.01
    page.reload()
    visit.chart("sweep-left")
    press(visit, "Stop")
    visit.settle()
    done, total = finished(visit)
    assert 0 < done < total
    before = table(visit, "Each fit")

    page.goto("about:blank")
    cold_server.kill()
    cold_server.start()
    visit.open("compare").chart("sweep-left")
    assert finished(visit) == [done, total]
    visit.set_number("Seeds", done // 9 + 1)
    visit.settle()
    press(visit, "Run the rest")
    total = 9 * (done // 9 + 1)
    expect(page.get_by_text(f"{total} of {total} fits finished")).to_be_visible()
    assert table(visit, "Each fit")[:done].equals(before)


def test_your_own_sweep_reports_bad_values_and_failed_fits(visit):
    page = visit.page
    visit.open().settle()
    visit.upload("few.csv", pd.read_csv(SAMPLE_FOLDER / "teaching.csv")[:60].to_csv().encode())
    back_from_explore(visit)
    visit.go_to("Compare")
    show(visit, "Sweeps")
    page.get_by_role("combobox", name="Experiment").fill("own")
    page.get_by_role("option", name="Your own sweep").click()
    values = page.get_by_role("textbox", name="Values")
    values.fill("two")
    values.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("“two” is not a value")
    values.fill("2, 100, 4")
    values.press("Enter")
    press(visit, "Run the sweep")
    expect(page.get_by_text("6 of 9 fits finished, and 3 failed")).to_be_visible()
    expect(page.get_by_text("These fits failed")).to_contain_text("document clusters = 100")
    assert visit.traces("sweep-left")[0]["x"] == [2, 4]
    press(visit, "Delete results")
    press(visit, "Delete the 9 fits of this sweep")
    expect(page.get_by_text("0 of 9 fits finished")).to_be_visible()


def test_a_sweep_has_its_own_count_and_its_link_restores_it(new_visit):
    sender = new_visit().open("?corpus=teaching&doc_clusters=6")
    sender.settle()
    sender.go_to("Compare")
    show(sender, "Sweeps")
    sender.choose("Experiment", "Figure 7")
    sender.settle()
    sender.set_number("Document clusters", 3)
    command = sender.page.locator("code")
    expect(command).to_contain_text("--doc-clusters 3")

    student = new_visit()
    student.page.goto(sender.page.url)
    expect(student.page.locator("code")).to_have_text(command.inner_text())
    sender.page.go_back()
    expect(command).to_contain_text("--doc-clusters 6")
    sender.page.go_forward()
    expect(command).to_contain_text("--doc-clusters 3")
    sender.go_to("Dashboard")
    expect(sender.page.locator(".st-key-cc-status-heatmaps")).to_contain_text("6 ×")


def test_a_finished_sweep_outlasts_a_change_on_the_dashboard(new_visit):
    visit = new_visit().open("compare?corpus=teaching&similarity=words&doc_clusters=6&seed=2")
    page = visit.page
    visit.settle()
    show(visit, "Sweeps")
    page.get_by_role("combobox", name="Experiment").fill("own")
    page.get_by_role("option", name="Your own sweep").click()
    visit.settle()
    visit.set_number("Seeds", 1)
    expect(page.get_by_text("0 of 6 fits finished. Press “Run the sweep”")).to_be_visible()
    press(visit, "Run the sweep")
    expect(page.get_by_text("6 of 6 fits finished")).to_be_visible()
    command = page.locator("code").inner_text()

    visit.go_to("Dashboard")
    visit.settle()
    visit.set_number("Seed", 7)
    visit.settle()
    visit.go_to("Compare")
    expect(page.get_by_text("6 of 6 fits finished")).to_be_visible()
    student = new_visit()
    student.page.goto(page.url)
    expect(student.page.locator("code")).to_have_text(command)

    press(visit, "Use the Dashboard’s new settings")
    expect(page.get_by_text("0 of 6 fits finished")).to_be_visible()
    press(visit, "Sweeps so far (1)")
    page.get_by_test_id("stPopoverBody").get_by_role("button", name="Open").click()
    expect(page.get_by_text("6 of 6 fits finished")).to_be_visible()
    visit.settle()


def test_a_link_restores_runs_a_and_b_and_each_click_is_one_step_back(new_visit):
    def pair(visit):
        visit.chart("flows")
        visit.settle()
        boxes = (visit.page.get_by_role("combobox", name=f"Run {side}") for side in "AB")
        names = [box.input_value().partition(": ")[2] for box in boxes]
        return names, visit.page.get_by_test_id("stMetricValue").all_inner_texts()

    sender = new_visit().open("?corpus=teaching&doc_clusters=6&similarity=words")
    sender.settle()
    sender.set_number("Seed", 4)
    sender.settle()
    sender.go_to("Compare")
    first = pair(sender)
    choose_run(sender, "A", "aIBCC")
    choose_run(sender, "B", ": IBCC")
    chosen = pair(sender)
    assert [name.split()[0] for name in chosen[0]] == ["aIBCC", "IBCC"]

    student = new_visit()
    student.page.goto(sender.page.url)
    assert pair(student) == chosen
    sender.page.reload()
    assert pair(sender) == chosen

    for _ in "AB":
        sender.page.go_back()
        sender.settle()
    assert pair(sender) == first
    sender.page.go_back()
    expect(sender.page).to_have_title("Dashboard · Coclust Explorer")

    student.open("compare?corpus=teaching&a=0123456789abcdef&b=seed%3Dmuch")
    expect(student.page.get_by_text("run A is not in this study")).to_be_visible()
    expect(student.page.get_by_text("seed = much")).to_be_visible()
    student.chart("flows")
