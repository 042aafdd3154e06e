import io
import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from coclust.corpus.samples import load_sample
from coclust.errors import InputError
from coclust.run import run_id
from coclust.settings import Settings
from coclust.store import archive, parts
from coclust.store.archive import open_run
from coclust.store.workspace import Workspace
from coclust.themes import Annotation, Themes
from tests.corpus.helpers import as_zip
from tests.store.runs import assert_same, teaching_run


@pytest.fixture
def their_file(elsewhere):
    run = teaching_run()
    elsewhere.set_corpus(run.corpus)
    elsewhere.set_controls(run.settings.flat())
    elsewhere.save_run(run)
    elsewhere.annotate(run.id, "doc", 0, Annotation("Theirs", "Their note"))
    return elsewhere.to_bytes()


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as file:
        return {name: file.read(name) for name in file.namelist()}


def with_index(data, **changes):
    files = members(data)
    return as_zip(
        files | {"workspace.json": json.dumps(json.loads(files["workspace.json"]) | changes)}
    )


def shown_run(workspace):
    return workspace.load_run(run_id(workspace.corpus(), Settings.of(**workspace.controls())))


def test_it_opens_on_another_machine_showing_the_same_run(workspace, their_file):
    workspace.set_corpus(load_sample("survey"))
    workspace.merge(their_file)
    opened, run = shown_run(Workspace(workspace.folder)), teaching_run()
    corpus = replace(run.corpus, fingerprint=opened.corpus.fingerprint)
    names = {("doc", 0): Annotation("Theirs", "Their note")}
    assert_same(replace(run, corpus=corpus, themes=Themes(annotations=names)), opened)
    assert "Hotel survey" in workspace.corpora().values()


def test_it_holds_only_json_arrays_and_strings(their_file):
    for name, content in members(their_file).items():
        if name.endswith(".npy"):
            np.load(io.BytesIO(content), allow_pickle=False)
        else:
            assert name.endswith(".strings") or isinstance(json.loads(content), dict)


def test_opening_what_we_hold_adds_no_copy_and_loses_no_note(workspace, their_file):
    run = teaching_run()
    workspace.save_run(run)
    workspace.annotate(run.id, "doc", 0, Annotation("Ours", "Our note"))
    workspace.merge(their_file)
    workspace.merge(their_file)
    assert [each.id for each in workspace.runs()] == [run.id]
    joined = Annotation("Ours", "Our note\nAlso named: Theirs\nTheir note")
    assert workspace.annotations(run.id) == {("doc", 0): joined}


@pytest.mark.parametrize("we_hold_it", [False, True])
@pytest.mark.parametrize("altered", ["corpus", "clustering"])
def test_other_content_never_gets_a_known_fingerprint_or_id(
    workspace, elsewhere, altered, we_hold_it
):
    run = teaching_run()
    other = {
        "corpus": replace(run.corpus, texts=run.corpus.texts[::-1]),
        "clustering": replace(run.clustering, doc_labels=run.clustering.doc_labels[::-1].copy()),
    }
    elsewhere.save_run(replace(run, **{altered: other[altered]}))
    if we_hold_it:
        workspace.save_run(run)
    workspace.merge(elsewhere.to_bytes())
    [opened] = [each for each in workspace.runs() if each.id != run.id]
    assert opened.corpus_fingerprint != run.corpus.fingerprint
    assert workspace.has_run(run.id) == we_hold_it
    if we_hold_it:
        assert_same(run, workspace.load_run(run.id))


def test_a_run_alone_takes_no_other_corpus_with_it(workspace, elsewhere):
    run = teaching_run("aibcc", word_clusters=9)
    elsewhere.set_corpus(load_sample("survey"))
    elsewhere.save_run(run)
    elsewhere.save_run(teaching_run())
    data = elsewhere.to_bytes(run.id, alone=True)
    assert not any(b"Seafront" in content for content in members(data).values())
    workspace.merge(data)
    assert [each.settings for each in workspace.runs()] == [run.settings]
    assert workspace.controls()["override_cut"] is True


def flip_a_byte(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 0xFF]) + data[middle + 1 :]


def change_a_part(data):
    files = members(data)
    name = next(name for name in files if name.endswith(".strings"))
    return as_zip(files | {name: files[name] + b"!"})


DAMAGE = {
    "empty": (lambda data: b"", "damaged"),
    "truncated": (lambda data: data[:-200], "damaged"),
    "flipped byte": (flip_a_byte, "damaged"),
    "another zip": (lambda data: as_zip({"a.txt": "a"}), "damaged"),
    "missing part": (lambda data: as_zip(dict(list(members(data).items())[:-1])), "damaged"),
    "changed part": (change_a_part, "damaged"),
    "wrong types": (lambda data: with_index(data, contents={"runs": [1]}), "damaged"),
    "no such corpus": (lambda data: with_index(data, contents={"current": "x"}), "damaged"),
    "newer": (lambda data: with_index(data, version=2), "version 2.*newer"),
}


@pytest.mark.parametrize(("damage", "message"), DAMAGE.values(), ids=DAMAGE)
def test_a_bad_file_changes_nothing(workspace, their_file, damage, message):
    workspace.set_corpus(load_sample("survey"))
    before = members(workspace.to_bytes()), workspace.size_bytes()
    with pytest.raises(InputError, match=message):
        workspace.merge(damage(their_file))
    assert (members(workspace.to_bytes()), workspace.size_bytes()) == before


@pytest.mark.parametrize("fault", ["labels", "indices"])
def test_parts_that_do_not_fit_together_are_refused(workspace, elsewhere, fault):
    run = teaching_run()
    if fault == "labels":
        run = replace(run, matrix=replace(run.matrix, words=run.matrix.words[1:]))
    else:
        counts = run.matrix.counts.copy()
        counts.indices[0] = 10**6
        run = replace(run, matrix=replace(run.matrix, counts=counts))
    elsewhere.save_run(run)
    with pytest.raises(InputError, match="damaged"):
        workspace.merge(elsewhere.to_bytes())
    assert workspace.corpora() == {}


def test_the_unpacked_limit_binds_opening_and_downloading(
    workspace, elsewhere, their_file, monkeypatch
):
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 10_000)
    with pytest.raises(InputError, match="unpacks to more"):
        workspace.merge(their_file)
    for attempt in (elsewhere.check_downloadable, elsewhere.to_bytes):
        with pytest.raises(InputError, match="Delete some runs"):
            attempt()


def test_reading_stops_when_its_memory_is_spent(workspace, their_file, monkeypatch):
    monkeypatch.setattr(parts, "MAX_UNPACKED_BYTES", 10_000)
    with pytest.raises(InputError):
        workspace.merge(their_file)


def test_a_file_that_would_pass_the_quota_changes_nothing(workspace, their_file):
    with pytest.raises(InputError, match="full"):
        Workspace(workspace.folder, quota_bytes=20_000).merge(their_file)
    assert workspace.runs() == []


def test_controls_that_the_dashboard_cannot_show_are_dropped(workspace, elsewhere):
    elsewhere.set_corpus(teaching_run().corpus)
    elsewhere.set_controls({"seed": 4, "alpha": 7, "stop_words": 5, "unknown": 1})
    workspace.merge(elsewhere.to_bytes())
    assert workspace.controls() == {"seed": 4}


def test_open_run_takes_the_run_on_show_or_the_one_named(elsewhere, tmp_path):
    shown, newer = teaching_run(), teaching_run("itcc")
    elsewhere.save_run(shown)
    elsewhere.save_run(newer)
    file = tmp_path / "saved.coclust"
    file.write_bytes(elsewhere.to_bytes(shown.id))
    assert_same(shown, open_run(file))
    assert_same(newer, open_run(file, newer.id))
    with pytest.raises(InputError, match=newer.id):
        open_run(file, "missing")
