import subprocess
from pathlib import Path

import pandas as pd
from playwright.sync_api import expect

from coclust import Study
from tests.browser.studying import open_tab, rename, save, upload
from tests.store.runs import teaching_table

MARKUP = '![](http://127.0.0.1:9/x.png) <img src=x onerror="throw 1"> </script><b>bold</b>'


def with_own_table(visit, tmp_path):
    """Upload a table on the Dashboard, and go on to the Export page."""
    table = teaching_table().assign(id=lambda own: own["id"] + MARKUP, remark="=1+1")
    table.to_csv(tmp_path / "notes.csv", index=False)
    upload(visit, "notes.csv", (tmp_path / "notes.csv").read_bytes())
    visit.go_to("Export")
    visit.settle()
    return table


def test_the_downloads_and_the_replay_hold_the_dashboards_clusters(visit, tmp_path):
    own = with_own_table(visit, tmp_path)
    table = pd.read_csv(save(visit, "CSV table", tmp_path))
    workbook = pd.read_excel(save(visit, "Excel workbook", tmp_path), engine="calamine")
    assert table["text"].tolist() == own["text"].tolist()
    assert (set(table["remark"]), set(workbook["remark"])) == ({"'=1+1"}, {"=1+1"})
    assert workbook["cluster"].equals(table["cluster"])
    assert "rocket" in set(pd.read_csv(save(visit, "Words", tmp_path))["word"])
    names = pd.read_csv(save(visit, "Names", tmp_path))["name"]
    assert set(table["cluster_name"].dropna()) <= set(names)

    open_tab(visit, "Replay")
    command = visit.page.locator("code", has_text="coclust run").inner_text()
    subprocess.run(f"{command} --no-curves", shell=True, cwd=tmp_path, check=True)
    assert pd.read_csv(tmp_path / "results" / "documents.csv").equals(table)


def test_new_documents_join_the_clusters(visit, tmp_path):
    with_own_table(visit, tmp_path)
    clearest = pd.read_csv(save(visit, "CSV table", tmp_path)).nlargest(3, "strength")
    open_tab(visit, "New documents")
    new = pd.DataFrame({"text": [*clearest["text"], "quokka wombat"], "other": "rocket"})
    visit.upload("new.csv", new.to_csv(index=False).encode())
    expect(visit.page.get_by_text("3 of 4 assigned")).to_be_visible()
    visit.settle()
    assigned = pd.read_csv(save(visit, "CSV table", tmp_path))
    assert assigned["cluster"][:3].tolist() == clearest["cluster"].tolist()
    visit.choose("Text columns", "other")
    expect(visit.page.get_by_text("4 of 4 assigned")).to_be_visible()


def test_a_copy_goes_to_a_colleague_and_comes_back_as_one_study(new_visit, tmp_path):
    sender, receiver = new_visit(), new_visit()
    with_own_table(sender, tmp_path)
    open_tab(sender, "Workspace")
    expect(sender.page.get_by_text("Other columns: none")).to_be_visible()
    sender.choose("Columns to include", "topic")
    sender.page.keyboard.press("Escape")
    expect(sender.page.get_by_text("Other columns: topic")).to_be_visible()
    shared = save(sender, "Copy to share", tmp_path)
    assert list(Study.load(shared).corpus.table) == ["topic", "text"]

    receiver.open("export?corpus=teaching").settle()
    open_tab(receiver, "Workspace")
    receiver.upload("broken.coclust", shared.read_bytes()[:-100])
    expect(receiver.page.get_by_role("alert")).to_contain_text("damaged")
    receiver.settle()
    receiver.upload("shared.coclust", shared.read_bytes())
    expect(receiver.page.get_by_text("Opened shared.coclust")).to_be_visible()
    for visit, theme, name in ((receiver, 0, "Theirs"), (sender, 1, "Mine")):
        visit.go_to("Explore")
        rename(visit, theme, name)
        visit.go_to("Export")
        open_tab(visit, "Workspace")
    sender.upload("back.coclust", save(receiver, "This study", tmp_path).read_bytes())
    expect(sender.page.get_by_text("Opened back.coclust")).to_be_visible()
    open_tab(sender, "Results")
    table = pd.read_csv(save(sender, "CSV table", tmp_path))
    assert {"Theirs", "Mine"} <= set(table["cluster_name"])
    assert "remark" in table

    open_tab(sender, "Workspace")
    sender.page.get_by_test_id("stDataFrame").click(position={"x": 16, "y": 50})
    sender.page.get_by_role("button", name="Delete ticked runs").click()
    sender.page.get_by_role("button", name="Yes, delete 1 run").click()
    expect(sender.page.get_by_text("Deleted 1 run.")).to_be_visible()
    sender.settle()
    folder = Path(sender.page.locator("code").inner_text())
    assert folder.parent == sender.server.home / "workspaces"
    sender.page.get_by_role("button", name="Delete everything").click()
    sender.page.get_by_role("button", name="Yes, delete everything").click()
    expect(sender.page.get_by_text("Everything was deleted.")).to_be_visible()
    sender.settle()
    assert not folder.exists()
