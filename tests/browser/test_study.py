"""The user's work stays put, whatever order things are done in."""

import re

import pandas as pd
from playwright.sync_api import expect

from coclust.paths import SAMPLE_FOLDER
from tests.browser.exploring import panel, pick
from tests.browser.studying import card, open_rename, open_tab, rename, save, submit_rename, upload

TEACHING = (SAMPLE_FOLDER / "teaching.csv").read_bytes()


def set_count(visit, count):
    visit.set_number("Number of themes", count)
    expect(visit.page.get_by_role("heading", name=f"{count} themes")).to_be_visible()
    visit.settle()


def add_stop_word(visit, word):
    visit.go_to("Corpus")
    open_tab(visit, "Stop words")
    box = visit.page.get_by_role("textbox", name="Your own stop words")
    box.fill(word)
    box.blur()
    visit.settle()


def test_names_outlast_counts_a_restart_a_stop_word_and_other_runs(new_visit, cold_server):
    visit = new_visit(cold_server)
    upload(visit, "notes.csv", TEACHING)
    set_count(visit, 7)
    set_count(visit, 8)
    rename(visit, 0, "First")
    rename(visit, 7, "Last")
    set_count(visit, 7)
    expect(panel(visit, "history")).to_contain_text("Merged")

    visit.page.goto("about:blank")
    cold_server.kill()
    cold_server.start()
    visit.open("corpus").settle()
    add_stop_word(visit, "rocket")
    visit.go_to("Dashboard")
    expect(visit.chart("blocks")).to_contain_text("First")
    path = visit.traces("trajectory")[0]
    visit.click_point("trajectory", path["x"][20], path["y"][20])
    expect(visit.page.locator(".st-key-cc-status-heatmaps")).to_contain_text("aIBCC")
    pick(visit, "My themes")
    expect(visit.page.locator(".st-key-cc-status-heatmaps")).to_contain_text("7 ×")
    visit.choose("Study", "Teaching corpus")
    expect(visit.chart("blocks")).not_to_contain_text("First")
    visit.choose("Study", "notes.csv")
    expect(panel(visit, "themes")).to_contain_text("Last")


def test_two_tabs_overwrite_nothing_and_an_old_one_downloads_the_latest_names(visit, tmp_path):
    upload(visit, "notes.csv", TEACHING)
    set_count(visit, 6)
    words = card(visit, 1).locator(".cc-word").all_inner_texts()
    other, exporting = visit.new_tab().open("explore"), visit.new_tab().open("export")
    exporting.settle()
    open_rename(visit, 1)
    set_count(other, 7)
    submit_rename(visit, "Meant")
    expect(card(visit, 1)).to_contain_text("Meant")
    assert len(set(words) & set(card(visit, 1).locator(".cc-word").all_inner_texts())) >= 3

    other.page.reload()
    open_rename(other, 2)
    rename(visit, 2, note="A note")
    submit_rename(other, "A name")
    expect(card(other, 2)).to_contain_text("A note")
    names = set(pd.read_csv(save(exporting, "CSV table", tmp_path))["cluster_name"])
    assert {"Meant", "A name"} <= names


def test_an_old_address_takes_away_no_word_and_no_name(visit):
    old = visit.open("explore?corpus=teaching&doc_clusters=4")
    old.settle()
    address, newer = old.page.url, visit.new_tab().open("corpus")
    add_stop_word(newer, "rocket")
    old.page.goto(address)
    expect(old.page).to_have_url(re.compile("stop_words=rocket"))
    set_count(old, 6)
    rename(old, 5, "Mine")
    old.page.goto(address)
    expect(card(old, 5)).to_contain_text("Mine")
    old.page.get_by_role("button", name="Use its settings").click()
    expect(old.page.get_by_role("heading", name="4 themes")).to_be_visible()
    expect(panel(old, "themes")).to_contain_text("Mine")


def test_looking_at_every_page_stores_nothing(visit):
    folder = visit.server.home / "workspaces"
    before = set(folder.glob("*"))
    visit.open("?corpus=teaching&seed=3").settle()
    for title in ("Corpus", "Explore", "Compare", "Export"):
        visit.go_to(title)
        visit.settle()
    assert set(folder.glob("*")) == before
