import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coclust.corpus.samples import load_sample
from coclust.errors import InputError
from coclust.methods import METHODS
from coclust.pipeline import fit
from coclust.settings import Settings
from coclust.store import parts
from coclust.store.database import Database
from coclust.store.workspace import Workspace
from coclust.themes import Annotation, Themes
from tests.store.runs import assert_same, corpus_of, teaching_corpus, teaching_run


def test_reading_creates_nothing(workspace):
    assert (workspace.corpus(), workspace.runs(), workspace.controls()) == (None, [], {})
    assert workspace.size_bytes() == 0
    assert not workspace.folder.exists()


@pytest.mark.skipif(os.name != "posix", reason="POSIX permissions")
def test_only_its_owner_can_read_it(workspace):
    workspace.set_controls({"seed": 1})
    for path in (workspace.folder, *workspace.folder.iterdir()):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0


@pytest.mark.parametrize("method", METHODS)
def test_a_run_comes_back_whole_after_a_restart(workspace, method):
    run = replace(
        teaching_run(method), themes=Themes(annotations={("doc", 1): Annotation("Money", "Check")})
    )
    workspace.save_run(run)
    assert_same(run, Workspace(workspace.folder).load_run(run.id))


@pytest.mark.parametrize(
    ("corpus", "values"),
    [
        (lambda: load_sample("teaching"), {"top_k": 3, "method": "bisection", "svd_dims": 5}),
        (lambda: corpus_of(b"site,a,b,c\nx,3,0,1\ny,0,4,1\nz,2,0,0\n"), {"doc_clusters": 2}),
    ],
    ids=["expansion and SVD", "count table"],
)
def test_other_kinds_of_run_come_back_whole(workspace, corpus, values):
    run = fit(corpus(), Settings.of(**values))
    workspace.save_run(run)
    assert_same(run, Workspace(workspace.folder).load_run(run.id))


@given(st.lists(st.text(st.characters(exclude_categories=()), max_size=300)))
def test_any_strings_survive(strings):
    class Shelf(dict):
        put = dict.__setitem__

    shelf = Shelf()
    name = parts.pack(replace(teaching_run().features, notes=tuple(strings)), shelf)
    read = parts.Reader(shelf.__getitem__).read(type(teaching_run().features), name)
    assert [each.encode("utf-16", "surrogatepass") for each in read.notes] == [
        each.encode("utf-16", "surrogatepass") for each in strings
    ]


def test_earlier_corpora_stay_with_their_runs(workspace):
    first, second = teaching_run(), teaching_run("bisection")
    workspace.set_corpus(first.corpus)
    workspace.save_run(first)
    workspace.save_run(second)
    workspace.set_corpus(load_sample("survey"))
    workspace.set_controls({"seed": 3, "stop_words": ("a",)})

    again = Workspace(workspace.folder)
    assert again.corpus().title == "Hotel survey"
    assert list(again.corpora().values()) == ["notes.csv", "Hotel survey"]
    assert again.controls() == {"seed": 3, "stop_words": ["a"]}
    newest, oldest = again.runs()
    assert (newest.id, newest.doc_clusters, newest.word_clusters) == (second.id, 6, None)
    assert (oldest.settings, oldest.corpus_title) == (first.settings, "notes.csv")
    assert oldest.scores["nmi"] > 0.5


def test_saving_again_keeps_names_and_a_blank_annotation_removes_one(workspace):
    run = teaching_run()
    workspace.save_run(run)
    workspace.annotate(run.id, "doc", 0, Annotation("Space"))
    workspace.annotate(run.id, "word", 2, Annotation(note="Vague"))
    workspace.save_run(run)
    workspace.annotate(run.id, "doc", 0, Annotation())
    assert workspace.load_run(run.id).annotations == {("word", 2): Annotation(note="Vague")}


def test_another_view_of_a_run_stores_only_what_is_new(workspace, monkeypatch):
    run = teaching_run("aibcc")
    workspace.save_run(run)
    hashed = []
    part_name = parts.part_name
    monkeypatch.setattr(parts, "part_name", lambda *each: hashed.append(each) or part_name(*each))
    workspace.save_run(run.cut(3))
    assert sorted(suffix for _, suffix in hashed) == ["json", "npy", "npy"]


def test_deleting_a_run_frees_its_space_and_spares_what_others_share(workspace):
    run = teaching_run("ibcc")
    view = run.at_alpha(0.9)
    workspace.set_corpus(run.corpus)
    bare = workspace.size_bytes()
    workspace.save_run(run)
    workspace.save_run(view)
    workspace.delete_run(run.id)
    assert_same(view, Workspace(workspace.folder).load_run(view.id))
    with pytest.raises(InputError, match="no longer"):
        workspace.load_run(run.id)
    workspace.delete_run(view.id)
    assert workspace.size_bytes() <= 1.3 * bare
    workspace.save_run(run)
    assert_same(run, Workspace(workspace.folder).load_run(run.id))


def test_deleting_a_corpus_takes_its_runs(workspace):
    workspace.set_corpus(teaching_corpus())
    workspace.save_run(teaching_run())
    workspace.delete_corpus(teaching_corpus().fingerprint)
    assert (workspace.corpus(), workspace.corpora(), workspace.runs()) == (None, {}, [])


def test_deleting_everything_leaves_no_file(workspace):
    workspace.save_run(teaching_run())
    with Database(workspace.folder / "sweeps.sqlite").transaction(writing=True):
        pass
    workspace.delete_all()
    assert not workspace.folder.exists()
    workspace.save_run(teaching_run())
    assert len(workspace.runs()) == 1


def test_a_full_workspace_refuses_runs_and_discards_nothing(workspace):
    kept = teaching_run()
    workspace.save_run(kept)
    full = Workspace(workspace.folder, quota_bytes=workspace.size_bytes())
    with pytest.raises(InputError, match="delete runs"):
        full.save_run(teaching_run("ibcc"))
    assert full.size_bytes() <= full.quota_bytes
    full.annotate(kept.id, "doc", 0, Annotation("Still saved"))
    assert [(each.id, each.annotated) for each in full.runs()] == [(kept.id, 1)]


def test_threads_and_tabs_lose_none_of_each_others_changes(workspace):
    run = teaching_run("aibcc")
    workspace.save_run(run)

    def work(number):
        tab = workspace if number % 2 else Workspace(workspace.folder)
        tab.save_run(run.cut(7 + number))
        tab.annotate(run.id, "word", number, Annotation(str(number)))
        tab.load_run(run.id)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(work, range(12)))
    assert (len(workspace.runs()), len(workspace.annotations(run.id))) == (13, 12)


KILLED_WRITER = """
import os, sys, time
from pathlib import Path
from coclust.store.database import Database
database = Database(Path(sys.argv[1]))
with database.transaction(writing=True):
    database.remove(database.sizes())
    database.put("workspace.json", os.urandom(20_000_000))
    print("half done", flush=True)
    time.sleep(600)
"""


def test_a_kill_in_the_middle_of_a_write_loses_nothing(workspace):
    run = teaching_run()
    workspace.save_run(run)
    file = workspace.folder / "workspace.sqlite"
    before = file.read_bytes()
    with subprocess.Popen([sys.executable, "-c", KILLED_WRITER, file], stdout=-1) as writer:
        assert writer.stdout.readline().strip() == b"half done"
        writer.kill()
    assert file.read_bytes() != before
    assert_same(run, Workspace(workspace.folder).load_run(run.id))
    assert file.stat().st_size == len(before)


def test_a_ruined_folder_gets_a_message_and_can_be_deleted(workspace):
    workspace.folder.mkdir()
    (workspace.folder / "workspace.sqlite").write_bytes(b"ruined" * 1000)
    with pytest.raises(InputError, match="cannot be read"):
        workspace.runs()
    workspace.delete_all()
    assert workspace.runs() == []
