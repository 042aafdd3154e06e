import shlex
import subprocess
import sys

import pandas as pd
from playwright.sync_api import expect

from coclust.store.archive import open_run
from tests.store.runs import teaching_table

MARKUP = '![](http://127.0.0.1:9/x.png) <img src=x onerror="throw 1"> </script><b>bold</b>'


def with_own_table(visit, tmp_path):
    """Upload a table on the Dashboard, and go on to the Export page."""
    table = teaching_table().assign(id=lambda own: own["id"] + MARKUP, remark="=1+1")
    table.to_csv(tmp_path / "notes.csv", index=False)
    visit.open().settle()
    visit.upload("notes.csv", (tmp_path / "notes.csv").read_bytes())
    expect(visit.page.get_by_text(f"{len(table)} rows")).to_be_visible()
    visit.go_to("Export")
    visit.settle()
    return table


def open_tab(visit, name):
    visit.page.get_by_role("tab", name=name).click()
    visit.settle()


def save(visit, button, folder):
    with visit.page.expect_download() as download:
        visit.page.get_by_role("button", name=button).click()
    download.value.save_as(folder / download.value.suggested_filename)
    return folder / download.value.suggested_filename


def test_the_downloads_and_the_replay_hold_the_dashboards_clusters(visit, tmp_path):
    own = with_own_table(visit, tmp_path)
    table = pd.read_csv(save(visit, "CSV table", tmp_path))
    workbook = pd.read_excel(save(visit, "Excel workbook", tmp_path), engine="calamine")
    assert table["text"].tolist() == own["text"].tolist()
    assert (set(table["remark"]), set(workbook["remark"])) == ({"'=1+1"}, {"=1+1"})
    assert workbook["cluster"].equals(table["cluster"])
    assert "rocket" in set(pd.read_csv(save(visit, "Words", tmp_path))["word"])
    assert set(table["cluster_name"]) <= set(pd.read_csv(save(visit, "Names", tmp_path))["name"])
    report = save(visit, "Report", tmp_path)

    open_tab(visit, "Replay")
    command = visit.page.locator("code", has_text="coclust run").inner_text()
    script = "from coclust.cli import main; main()"
    arguments = [*shlex.split(command)[1:], "--no-curves"]
    subprocess.run([sys.executable, "-c", script, *arguments], cwd=tmp_path, check=True)
    assert pd.read_csv(tmp_path / "results" / "documents.csv").equals(table)

    visit.context.unroute_all()
    visit.context.set_offline(True)
    requests = []
    visit.page.goto("about:blank")
    visit.page.on("request", lambda request: requests.append(request.url))
    visit.page.goto(report.as_uri())
    expect(visit.page.locator(".js-plotly-plot")).to_have_count(5)
    expect(visit.page.locator("article").first).to_contain_text(MARKUP)
    assert [url for url in requests if not url.startswith(("data:", "blob:"))] == [report.as_uri()]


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


def test_a_workspace_travels_to_another_visitor_and_can_be_deleted(new_visit, tmp_path):
    sender, receiver = new_visit(), new_visit()
    with_own_table(sender, tmp_path)
    table = pd.read_csv(save(sender, "CSV table", tmp_path))
    open_tab(sender, "Workspace")
    assert open_run(save(sender, "This run", tmp_path)).corpus.title == "notes.csv"
    data = save(sender, "Whole workspace", tmp_path).read_bytes()

    receiver.open("export").settle()
    open_tab(receiver, "Workspace")
    receiver.upload("broken.coclust", data[:-100])
    expect(receiver.page.get_by_role("alert")).to_contain_text("damaged")
    receiver.settle()
    receiver.upload("workspace.coclust", data)
    expect(receiver.page.get_by_text("Opened workspace.coclust")).to_be_visible()
    open_tab(receiver, "Results")
    assert pd.read_csv(save(receiver, "CSV table", tmp_path)).equals(table)

    def saved_runs():
        return int(sender.page.get_by_text("with their corpora").inner_text().split()[0])

    before = saved_runs()
    sender.page.get_by_test_id("stDataFrame").click(position={"x": 16, "y": 50})
    sender.page.get_by_role("button", name="Delete ticked runs").click()
    sender.page.get_by_role("button", name="Yes, delete 1 run").click()
    expect(sender.page.get_by_text("Deleted 1 run.")).to_be_visible()
    sender.settle()
    assert saved_runs() == before - 1
    sender.page.get_by_role("button", name="Delete everything").click()
    sender.page.get_by_role("button", name="Yes, delete everything").click()
    expect(sender.page.get_by_text("Everything was deleted.")).to_be_visible()
    sender.settle()
    assert saved_runs() == 0
    folder = sender.page.locator("code").inner_text().rpartition("workspaces")[2][1:]
    assert len(folder) == 32
    assert not (sender.server.home / "workspaces" / folder).exists()
