import contextlib
import gzip
import tracemalloc

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coclust import limits
from coclust.corpus.read import read_files, read_path
from coclust.errors import InputError, Stopped
from tests.corpus.helpers import as_csv, as_workbook, as_zip, load, read, words_of
from tests.corpus.test_count_tables import FILES as COUNT_FILES

ROWS = [["id", "text"], *([str(number), f"some words, row {number}"] for number in range(50))]
FRAME = pd.DataFrame(ROWS[1:], columns=ROWS[0])
FILES = {
    "a.csv": as_csv(ROWS).encode(),
    "a.csv.gz": gzip.compress(as_csv(ROWS).encode()),
    "a.xlsx": as_workbook({"Data": ROWS}),
    "a.json": FRAME.to_json(orient="records").encode(),
    "a.jsonl": FRAME.to_json(orient="records", lines=True).encode(),
    "a.parquet": FRAME.to_parquet(),
    "a.zip": as_zip({f"{number}.txt": text for number, text in ROWS}),
}
MATRICES = {name: COUNT_FILES[name] for name in ("a.mtx", "a.npz", "matlab.mat", "cluto.mat")}


@pytest.mark.parametrize("name", [*FILES, *MATRICES, "a.pdf", "a.docx", "a.txt"])
def test_an_empty_file_is_named(name):
    with pytest.raises(InputError, match=f"{name} is empty"):
        read(name, b"")


@pytest.mark.parametrize("name", FILES | MATRICES)
def test_a_truncated_file_is_named(name):
    with pytest.raises(InputError, match=f"{name}.*cut off"):
        read(name, (FILES | MATRICES)[name][:-9])


@pytest.mark.parametrize("name", FILES)
def test_too_many_rows_are_refused(name, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 40)
    with pytest.raises(InputError, match="limit of 40 rows"):
        read(name, FILES[name])


@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.parquet", "a.xlsx"])
def test_too_many_cells_are_refused(name, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 60)
    with pytest.raises(InputError, match="limit of 60 cells"):
        read(name, FILES[name])


def test_a_matrix_is_refused_by_its_stated_size():
    market = "%%MatrixMarket matrix coordinate real general\n2000000000 3 1\n1 1 1\n"
    with pytest.raises(InputError, match=r"limit of .* rows"):
        read("a.mtx", market)
    with pytest.raises(InputError, match=r"limit of .* columns"):
        read("a.mat", "1 2000000000 1\n1 1\n")


def test_a_large_file_is_refused(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 100)
    (tmp_path / "a.csv").write_bytes(FILES["a.csv"])
    with pytest.raises(InputError, match="larger than the limit"):
        read_path(tmp_path / "a.csv")
    with pytest.raises(InputError, match="larger than the limit"):
        read("a.csv", FILES["a.csv"])


@pytest.mark.parametrize("name", ["a.csv.gz", "a.zip", "a.xlsx", "a.docx", "a.npz", "nested.zip"])
def test_an_archive_past_the_limit_is_refused_without_being_held(name, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 20 * 2**20)
    content = b"a" * 40 * 2**20
    packed = as_zip({"a.txt": content}) if name != "a.csv.gz" else gzip.compress(content)
    if name == "nested.zip":
        packed = as_zip({"a.txt.gz": gzip.compress(content)})
    tracemalloc.start()
    with pytest.raises(InputError, match="unpacks to more than the limit of 20 MB"):
        read(name, packed)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20 * 2**20


def test_too_many_words_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORDS", 2)
    with pytest.raises(InputError, match="--min-df"):
        words_of("oak ash elm")


def test_reading_reports_progress_and_can_be_stopped():
    shares = []

    def on_step(step):
        shares.append(step.progress)
        if step.progress > 0.5:
            raise Stopped

    with pytest.raises(Stopped):
        read_files([("a.csv", b"id,text\n" + b"1,some words\n" * 30_000)], on_step=on_step)
    assert len(shares) > 3
    assert shares == sorted(shares)


@settings(max_examples=300)
@given(
    st.sampled_from(["a.csv", "a.txt", "a.json", "a.mat"]),
    st.lists(st.sampled_from([*'12,,;\t\n\n" []{}:-.', "id", "text", "é", "\0"]), max_size=30),
)
def test_any_content_gives_a_corpus_or_a_message(name, pieces):
    with contextlib.suppress(InputError):
        corpus = load(name, "".join(pieces))
        assert len(corpus.ids) == len(corpus.table) == len(corpus.left_out) > 0
