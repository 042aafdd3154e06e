import io

import numpy as np
import pytest
from scipy.io import mmwrite, savemat
from scipy.sparse import csr_array, save_npz

from coclust.corpus.build import make_corpus
from coclust.corpus.layout import guess_layout
from coclust.corpus.matrix import build_matrix, count_new
from coclust.corpus.model import ALL_ZERO, CLUSTERED
from coclust.corpus.read import read_path
from coclust.corpus.text_settings import TextSettings
from coclust.errors import InputError
from tests.corpus.answers import ANSWERS, ROWS
from tests.corpus.helpers import corpus_of, load, read

COUNTS = [[1.5, 0, 2], [0, 3, 0], [4, 0, 1], [0, 0, 7]]
WIDE = "site,oak,ash,elm\nA,1.5,0,2\nB,0,3,0\nC,4,0,1\nD,0,0,7\n"
CLUTO = "4 3 6\n1 1.5 3 2\n2 3\n1 4 3 1\n3 7\n"


def saved(write, content):
    stream = io.BytesIO()
    write(stream, content)
    return stream.getvalue()


FILES = {
    "wide.csv": WIDE,
    "decimal commas.csv": WIDE.replace(",", ";").replace(".", ","),
    "blanks.csv": WIDE.replace(",0", ","),
    "numbered.csv": ",oak,ash,elm\n1,1.5,0,2\n2,0,3,0\n3,4,0,1\n4,0,0,7\n",
    "from R.csv": WIDE.removeprefix("site,"),
    "no row names.csv": "oak,ash,elm\n1.5,0,2\n0,3,0\n4,0,1\n0,0,7\n",
    "bare.csv": "1.5,0,2\n0,3,0\n4,0,1\n0,0,7\n",
    "years.csv": WIDE.replace("oak,ash,elm", "2001,2002,2003"),
    "totals.csv": "site,oak,ash,elm,Total\nA,1.5,0,2,3.5\nB,0,3,0,3\nC,4,0,1,5\nD,0,0,7,7\n"
    "Total,5.5,3,10,18.5\n",
    "triples.csv": "doc,word,n\nA,oak,1.5\nB,ash,3\nA,elm,2\nC,oak,4\nC,elm,1\nD,elm,3\nD,elm,4\n",
    "a.mtx": saved(mmwrite, csr_array(COUNTS)),
    "a.npz": saved(save_npz, csr_array(COUNTS)),
    "matlab.mat": saved(savemat, {"A": csr_array(COUNTS)}),
    "dense matlab.mat": saved(savemat, {"X": np.array(COUNTS)}),
    "cluto.mat": CLUTO,
    "dense cluto.mat": "4 3\n1.5 0 2\n0 3 0\n4 0 1\n0 0 7\n",
}


@pytest.mark.parametrize("name", FILES)
def test_every_form_gives_the_same_counts(name):
    corpus = load(name, FILES[name])
    matrix = build_matrix(corpus, TextSettings())
    assert corpus.texts is None
    assert matrix.counts.toarray().tolist() == COUNTS
    assert len(set(corpus.ids)) == 4
    assert len(set(matrix.words)) == 3


def test_cluto_names_and_classes_are_picked_up(tmp_path):
    (tmp_path / "a.mat").write_text(CLUTO)
    (tmp_path / "a.mat.clabel").write_text("oak\nash\nelm\n")
    (tmp_path / "a.mat.rclass").write_text("wet\ndry\nwet\ndry\n")
    source = read_path(tmp_path / "a.mat")
    assert source.words == ("oak", "ash", "elm")
    assert make_corpus(source, guess_layout(source)).labels == ("wet", "dry", "wet", "dry")
    (tmp_path / "a.mat.clabel").write_text("oak\n")
    with pytest.raises(InputError, match="3 columns"):
        read_path(tmp_path / "a.mat")


def test_matlab_names_and_classes_are_picked_up():
    terms = np.array(["oak", "ash", "elm"], object)
    variables = {"A": csr_array(COUNTS), "terms": terms, "labels": np.array([1.0, 2, 1, 2])}
    corpus = load("a.mat", saved(savemat, variables))
    assert (corpus.source.words, corpus.labels) == (tuple(terms), ("1", "2", "1", "2"))


def test_a_label_column_is_not_counted():
    corpus = load("a.csv", "id,label,oak,ash\n1,0,2,0\n2,1,0,3\n3,1,0,1\n")
    assert (corpus.source.words, corpus.labels) == (("oak", "ash"), ("0", "1", "1"))


def test_zero_lines_are_set_aside_and_reported():
    matrix = build_matrix(load("a.csv", "site,a,b,c\nA,1,0,2\nB,0,0,0\nC,3,0,1\n"), TextSettings())
    assert matrix.status == (CLUSTERED, ALL_ZERO, CLUSTERED)
    assert matrix.words == ("a", "c")
    assert matrix.notes == ("Set aside 1 all-zero column: b.",)


@pytest.mark.parametrize("cell", ["-1", "NaN", "inf", "NA", "many"])
def test_an_impossible_count_is_refused_by_name(cell):
    with pytest.raises(InputError, match=f"row “B”, column “ash” holds “{cell}”"):
        read("a.csv", WIDE.replace("3", cell))


@pytest.mark.parametrize("value", [-1, np.nan, np.inf])
def test_an_impossible_count_in_a_matrix_is_refused_by_name(value):
    with pytest.raises(InputError, match="row “2”, column “column 1”"):
        read("a.npz", saved(save_npz, csr_array([[1.0, 2], [value, 3]])))


def test_thousands_separators_are_understood_or_refused():
    assert read("a.csv", "s;a;b\nA;1.234,5;2\nB;1;2\n").counts[0, 0] == 1234.5
    assert read("a.csv", "s;a;b\nA;1,234.5;2\nB;1;2\n").counts[0, 0] == 1234.5
    with pytest.raises(InputError, match="decimals or thousands"):
        read("a.csv", "s;a;b\nA;1,234;2\nB;1;2\n")


def test_a_survey_with_many_ratings_is_text():
    rows = "".join(f"{n},1,2,3,4,5,the room was fine {n}\n" for n in range(9))
    assert load("a.csv", "id,q1,q2,q3,q4,q5,q6\n" + rows).layout.text_columns == ("q6",)


def test_new_rows_and_additional_rows_match_by_column_name():
    corpus, other = load("a.csv", WIDE), load("b.csv", "site,elm,yew,oak\nE,1,2,1\nF,7,0,0\n")
    both = make_corpus(corpus.source, corpus.layout, other.source)
    matrix = build_matrix(both, TextSettings())
    counts, unknown = count_new(other, matrix, TextSettings())
    assert counts.toarray().tolist() == [[1, 0, 1], [0, 0, 7]]
    assert unknown.tolist() == [0.5, 0]
    assert matrix.additional.toarray().tolist() == [[1, 0, 1]]  # F repeats D
    with pytest.raises(InputError, match="made from a count table"):
        count_new(corpus_of(["oak and elm"]), matrix, TextSettings())


@pytest.mark.parametrize("name", ["id", "doc_id", "file", "shelf mark"])
def test_a_title_before_a_text_id_is_not_the_id(name):
    rows = [f"{text},d{n},{2 * (n % 2)},0,{3 * (n % 3)},0,1\n" for n, text in ROWS]
    corpus = load(
        "a.csv", f"title,{name},oak,ash,elm,yew,fir\n{''.join(rows)}Total,,24,0,72,0,24\n"
    )
    assert list(corpus.ids) == [f"d{n}" for n, _ in ROWS]
    assert corpus.table["title"].tolist() == ANSWERS
    assert corpus.source.words == ("oak", "ash", "elm", "yew", "fir")
