import io
import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coclust import Study
from coclust.corpus.samples import load_sample
from coclust.errors import InputError
from coclust.methods import METHODS
from coclust.pipeline import fit
from coclust.run import Run
from coclust.settings import Settings
from coclust.store.archive import open_run
from coclust.study import opening
from coclust.workspace import file as archive
from coclust.workspace import unpacking
from coclust.workspace.packing import Packer
from coclust.workspace.parts import Ref
from coclust.workspace.saved_runs import RunKeeper
from coclust.workspace.unpacking import Reader
from coclust.workspace.workspace import Workspace
from tests.corpus.helpers import as_zip
from tests.store.runs import assert_same, corpus_of, teaching_run
from tests.study.studies import as_bytes, inside, members, opened, uploaded, written


class Shelf(dict):
    put = dict.__setitem__


def read_back(value):
    if isinstance(value, Run):
        return RunKeeper().opened(Ref.to(read_back(RunKeeper().saved(value).get())))
    shelf = Shelf()
    name = Packer(shelf).pack(value)
    return Reader(shelf.__getitem__).read(type(value), name)


@pytest.fixture(scope="module")
def theirs():
    return uploaded(Workspace()).rename(0, "Theirs", "Their note")


@pytest.fixture(scope="module")
def their_file(theirs):
    return as_bytes(theirs)


@pytest.mark.parametrize("method", METHODS)
def test_a_run_comes_back_whole(method):
    assert_same(teaching_run(method), read_back(teaching_run(method)))


@pytest.mark.parametrize(
    ("corpus", "values"),
    [
        (lambda: load_sample("teaching"), {"top_k": 3, "method": "bisection", "svd_dims": 5}),
        (lambda: load_sample("survey"), {}),
        (lambda: corpus_of(b"site,a,b,c\nx,3,0,1\ny,0,4,1\nz,2,0,0\n"), {"doc_clusters": 2}),
    ],
    ids=["expansion and SVD", "meaning", "count table"],
)
def test_other_kinds_of_run_come_back_whole(corpus, values):
    run = fit(corpus(), Settings.of(**values))
    assert_same(run, read_back(run))


@given(st.lists(st.text(st.characters(exclude_categories=()), max_size=300), max_size=6))
def test_any_strings_survive(strings):
    read = read_back(replace(teaching_run().clustering, notes=tuple(strings)))
    assert [each.encode("utf-16", "surrogatepass") for each in read.notes] == [
        each.encode("utf-16", "surrogatepass") for each in strings
    ]


def test_it_opens_elsewhere_with_the_same_themes_and_history(theirs, their_file):
    study = opened(their_file)
    assert_same(theirs.run, study.run)
    assert not inside(study.undo()).has_themes


def test_it_holds_no_pickle(their_file):
    for name, content in members(their_file).items():
        if name.endswith(".npy"):
            np.load(io.BytesIO(content), allow_pickle=False)
        else:
            assert name.endswith((".strings", ".bytes")) or isinstance(json.loads(content), dict)


def with_index(data, **changes):
    files = members(data)
    index = json.loads(files["workspace.json"]) | changes
    return as_zip(files | {"workspace.json": json.dumps(index)})


def with_changed_texts(data):
    files = members(data)
    return as_zip(files | {name: files[name] + b"!" for name in files if name.endswith(".strings")})


DAMAGE = {
    "empty": (lambda data: b"", "damaged"),
    "truncated": (lambda data: data[:-200], "damaged"),
    "another zip": (lambda data: as_zip({"a.txt": "a"}), "damaged"),
    "changed texts": (with_changed_texts, "damaged"),
    "wrong types": (lambda data: with_index(data, contents={"studies": [1]}), "damaged"),
    "no such study": (lambda data: with_index(data, contents={"open": "x"}), "damaged"),
    "newer": (lambda data: with_index(data, version=4), "version 4.*newer"),
}


@pytest.mark.parametrize(("damage", "message"), DAMAGE.values(), ids=DAMAGE)
def test_a_bad_file_changes_nothing(tmp_path, their_file, damage, message):
    workspace = Workspace(tmp_path / "ours")
    with pytest.raises(InputError, match=message):
        opening.open_file(workspace, damage(their_file))
    assert not workspace.index().studies


@pytest.mark.parametrize("fault", ["labels", "indices"])
def test_a_run_whose_parts_do_not_fit_together_is_refused(fault):
    run = teaching_run()
    matrix = replace(run.matrix, words=run.matrix.words[1:])
    if fault == "indices":
        matrix = replace(run.matrix, counts=run.matrix.counts.copy())
        matrix.counts.indices[0] = 10**6
    with pytest.raises(InputError, match="damaged"):
        read_back(replace(run, matrix=matrix))


def test_a_damaged_run_locks_nothing_else_and_is_fitted_again(tmp_path):
    source = uploaded(Workspace()).rename(0, "Kept")
    lost = source.fitted("itcc")
    files = members(as_bytes(source))
    del files[f"parts/{Packer(Shelf()).pack(lost.clustering)}"]
    study = opened(as_zip(files), Workspace(tmp_path / "ours"))
    assert written(study) == {0: ("Kept", "")}
    with pytest.raises(InputError, match="run cannot be read"):
        inside(study).load_run(lost.id)
    assert (
        study.fitted("itcc").clustering.doc_labels.tolist() == lost.clustering.doc_labels.tolist()
    )


def test_a_file_cannot_pass_other_texts_off_under_a_known_fingerprint():
    honest = teaching_run().corpus
    forged = replace(honest, texts=tuple(text.replace("rocket", "forged") for text in honest.texts))
    settings = {"min_df": 4, "similarity": "words"}
    assert "forged" in opened(as_bytes(Study(forged))).fit(**settings).run.matrix.words
    assert "forged" not in Study(honest).fit(**settings).run.matrix.words


def test_the_unpacked_limit_binds_opening_and_downloading(theirs, their_file, monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 10_000)
    with pytest.raises(InputError, match="unpacks to more"):
        opened(their_file)
    with pytest.raises(InputError, match="Delete some runs"):
        as_bytes(theirs)


def test_reading_stops_when_its_memory_is_spent(their_file, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_UNPACKED_BYTES", 10_000)
    with pytest.raises(InputError):
        opened(their_file)


def test_open_run_takes_the_run_on_show_or_the_one_named(tmp_path):
    study = uploaded(Workspace())
    shown, newer = study.run, study.fitted("itcc")
    study.save(file := tmp_path / "saved.coclust")
    assert_same(shown, open_run(file))
    assert_same(newer, open_run(file, newer.id))
    with pytest.raises(InputError, match=newer.id):
        open_run(file, "missing")


def test_each_sentence_vector_is_stored_once_whatever_the_settings():
    def vectors(study):
        arrays = (
            np.load(io.BytesIO(each))
            for name, each in members(as_bytes(study)).items()
            if name.endswith(".npy")
        )
        return sum(each.shape[1] for each in arrays if each.ndim == 3)

    study = Study("sample:survey").rename(0, "Kept")
    once, common = vectors(study), study.words().nlargest(40, "documents")["word"].tolist()
    rows = len(study.run.matrix.rows)
    for count in (10, 25, 40):
        study.fit(stop_words=common[:count])
    assert len(study.run.matrix.rows) < rows and vectors(study) == once > 0
    assert_same(study.run, opened(as_bytes(study)).run)
