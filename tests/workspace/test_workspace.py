import os
import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from coclust.errors import InputError
from coclust.study import opening
from coclust.study.inputs import read_wave
from coclust.workspace.database import Database
from coclust.workspace.workspace import Workspace
from tests.store.runs import assert_same, teaching_table
from tests.study.studies import (
    after_restart,
    as_bytes,
    at,
    in_a_tab,
    inside,
    opened,
    uploaded,
    written,
)


def stored_bytes(workspace):
    database = Database(workspace.folder / "workspace.sqlite")
    with database.transaction():
        return b"".join(map(database.get, database.sizes()))


def test_a_visitor_who_has_made_nothing_costs_no_folder(workspace):
    study = at(workspace, opening.open_sample(workspace, "teaching"))
    inside(study).change(by_user=False, seed=3)
    run = study.run
    assert not workspace.folder.exists()
    study.rename(0, "Mine")
    assert [each.id for each in inside(after_restart(study)).runs()] == [run.id]


@pytest.mark.skipif(os.name != "posix", reason="POSIX permissions")
def test_only_its_owner_can_read_it(saved):
    for path in (inside(saved).workspace.folder, *inside(saved).workspace.folder.iterdir()):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0


def test_each_study_comes_back_as_it_was_left(workspace, saved):
    left = saved.fit(stop_words=["rocket"], top_k=1000).fit(top_k=10).run
    other = uploaded(workspace, teaching_table()[:100], "other.csv", seed=4)
    assert other.controls["stop_words"] == ()
    back = after_restart(saved)
    assert inside(back).workspace.index().open == inside(other).id
    assert (back.controls["stop_words"], back.controls["seed"]) == (("rocket",), 0)
    assert_same(left, inside(back).held_run(inside(back).settings()))


def test_the_same_files_open_their_study_and_others_of_that_name_start_fresh(workspace):
    def six_files(start):
        texts = teaching_table()["text"][start : start + 6]
        files = [(f"{number}.txt", text.encode()) for number, text in enumerate(texts)]
        return at(workspace, opening.open_wave(workspace, read_wave(files)))

    first = six_files(0)
    inside(first).change(language="fr")
    assert six_files(6).controls["language"] == "auto"
    assert inside(six_files(0)).id == inside(first).id
    assert list(opening.titles(workspace.index()).values()) == ["6 files", "6 files (2)"]


def test_deleting_a_study_removes_every_copy_of_its_text(workspace, saved):
    table = teaching_table().replace("rocket", "secretword", regex=True)
    secret = uploaded(workspace, table, "secret.csv").rename(0, "secretword")
    secret.use_columns(label="").fit(min_df=2).use_columns(passage_words=20).fit()
    assert b"secretword" in stored_bytes(workspace)
    workspace.delete_study(inside(secret).id)
    assert b"secretword" not in stored_bytes(workspace)
    assert len(inside(after_restart(saved)).runs()) == 1


def test_deleting_a_run_frees_its_space_and_spares_the_themes(saved):
    first = saved.run
    saved.rename(0, "Kept")
    before = inside(saved).workspace.size_bytes()
    inside(saved).delete_runs(saved.fitted("ibcc").id, first.id)
    assert inside(saved).workspace.size_bytes() <= 1.1 * before
    assert (inside(after_restart(saved)).runs(), written(after_restart(saved))) == (
        [],
        {0: ("Kept", "")},
    )


def test_deleting_everything_leaves_no_file(workspace, saved):
    with Database(workspace.folder / "sweeps.sqlite").transaction(writing=True):
        pass
    workspace.delete_all()
    assert not workspace.folder.exists()
    assert len(inside(uploaded(workspace)).runs()) == 1


def test_a_full_workspace_refuses_runs_and_still_saves_names(saved):
    full = at(
        Workspace(inside(saved).workspace.folder, inside(saved).workspace.size_bytes()),
        inside(saved).id,
    )
    with pytest.raises(InputError, match="delete runs"):
        full.fitted("ibcc")
    full.rename(0, "Still saved")
    assert (len(inside(saved).runs()), written(saved)) == (1, {0: ("Still saved", "")})


@pytest.mark.parametrize("fault", ["read-only", "full"])
def test_on_a_disk_that_takes_nothing_work_can_be_read_named_and_downloaded(
    saved, monkeypatch, fault
):
    saved.rename(0, "Before")
    connect = sqlite3.connect

    def on_that_disk(path, **options):
        if fault == "read-only":
            return connect(f"file:{path}?mode=ro", uri=True, **options)
        connection = connect(path, **options)
        connection.execute("PRAGMA query_only = ON")  # even a journal needs room
        return connection

    with monkeypatch.context() as patched:
        patched.setattr(sqlite3, "connect", on_that_disk)
        study = after_restart(saved).rename(1, "During")
        assert "not saved yet" in inside(study).workspace.problem
        assert written(opened(as_bytes(study))) == {0: ("Before", ""), 1: ("During", "")}
    study.rename(2, "After")
    assert (inside(study).workspace.problem, len(written(after_restart(study)))) == ("", 3)


def test_threads_and_processes_lose_none_of_each_others_changes(saved):
    seen = saved.run

    def work(number):
        tab = in_a_tab(saved if number % 2 else after_restart(saved), seen)
        tab.rename(number // 2, **{"note" if number % 2 else "name": str(number)})

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(work, range(12)))
    assert written(saved) == {theme: (str(2 * theme), str(2 * theme + 1)) for theme in range(6)}


def test_a_list_of_studies_stays_readable_while_another_process_changes_them(saved):
    listed = Workspace(inside(saved).workspace.folder).index()
    saved.rename(0, "Meanwhile")
    assert listed.studies[inside(saved).id].get().data.title == "notes.csv"


KILLED_WRITER = """
import os, sys, time
from pathlib import Path
from coclust.workspace.database import Database
database = Database(Path(sys.argv[1]))
with database.transaction(writing=True):
    database.remove(database.sizes())
    database.put("workspace.json", os.urandom(20_000_000))
    print("half done", flush=True)
    time.sleep(600)
"""


def test_a_kill_in_the_middle_of_a_write_loses_nothing(saved):
    run, file = saved.run, inside(saved).workspace.folder / "workspace.sqlite"
    before = file.read_bytes()
    with subprocess.Popen([sys.executable, "-c", KILLED_WRITER, file], stdout=-1) as writer:
        assert writer.stdout.readline().strip() == b"half done"
        writer.kill()
    assert file.read_bytes() != before
    assert_same(run, after_restart(saved).run)


def test_a_ruined_folder_gets_a_message_and_can_be_deleted(workspace):
    workspace.folder.mkdir()
    (workspace.folder / "workspace.sqlite").write_bytes(b"ruined" * 1000)
    with pytest.raises(InputError, match="cannot be read"):
        workspace.index()
    workspace.delete_all()
    assert not workspace.index().studies
