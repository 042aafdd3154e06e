from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from coclust.algorithms.model import Clustering
from coclust.analysis.runs.agreement import adjusted_rand
from coclust.analysis.runs.comparison import compare, differing_settings
from coclust.corpus.build import make_corpus
from coclust.corpus.model import RowFilter
from coclust.corpus.samples import load_sample
from coclust.errors import InputError
from coclust.figures.flows import flow_figure
from coclust.pipeline import fit
from coclust.settings import Settings
from coclust.themes.model import Theme, Themes
from tests.analysis.runs import with_other


def run_of(corpus, **values):
    return fit(corpus, Settings.of(**{"method": "itcc", "doc_clusters": 4} | values))


def relabelled(run, labels):
    return replace(run, clustering=Clustering(np.asarray(labels), run.clustering.word_labels))


def filtered(corpus, topics, **layout):
    keep = RowFilter("topic", tuple(topics))
    return make_corpus(corpus.source, replace(corpus.layout, keep=keep, **layout))


@given(st.lists(st.tuples(st.integers(-1, 4), st.integers(195, 199)), min_size=1, max_size=40))
def test_adjusted_rand_equals_scikit_learns(pairs):
    first, second = np.array(pairs).T
    assert adjusted_rand(first, second) == pytest.approx(adjusted_rand_score(first, second))


def test_renumbered_clusters_agree_and_only_the_moved_documents_are_listed(teaching):
    a = run_of(teaching)
    labels = (a.clustering.doc_labels + 1) % 4
    same = compare(a, relabelled(a, labels))
    assert same.agreement() == pytest.approx({"stay": 1, "ari": 1, "nmi": 1, "word_ari": 1})
    assert same.moved_documents().empty

    labels[[3, 70]] = (labels[[3, 70]] + 1) % 4
    comparison = compare(a, relabelled(a, labels))
    moved, rows = comparison.moved_documents(), a.matrix.rows[[3, 70]]
    assert set(zip(moved["id"], moved["text"], moved["cluster_b"], strict=True)) == {
        (teaching.ids[row], teaching.texts[row], label)
        for row, label in zip(rows, labels[[3, 70]], strict=True)
    }
    assert comparison.agreement()["stay"] == pytest.approx(1 - 2 / len(labels))


def test_flows_hold_every_document_and_match_one_to_one(teaching):
    comparison = compare(run_of(teaching), run_of(teaching, method="bisection", doc_clusters=7))
    flows = comparison.flows
    matched = flows[flows["matched"]]
    assert flows["documents"].sum() == len(comparison.a.matrix.rows)
    assert matched["cluster_a"].is_unique and matched["cluster_b"].is_unique
    assert len(comparison.moved_documents()) == (flows["documents"] * ~flows["matched"]).sum()
    assert "word_ari" not in comparison.agreement()


@pytest.mark.parametrize("passage_words", [0, 6])
def test_other_rows_of_one_corpus_compare_on_the_shared_documents(teaching, passage_words):
    topics = sorted(set(teaching.labels))
    a, b = (
        run_of(filtered(teaching, each, passage_words=passage_words), min_df=1)
        for each in (topics[:4], topics[3:])
    )
    comparison = compare(a, b)
    ids_a = [a.corpus.ids[row] for row in a.matrix.rows[comparison.rows_a]]
    assert ids_a == [b.corpus.ids[row] for row in b.matrix.rows[comparison.rows_b]]
    assert ids_a == [a.corpus.ids[r] for r in a.matrix.rows if a.corpus.labels[r] == topics[3]]
    assert differing_settings(a, b)["setting"].tolist() == ["Row filter"]


def test_a_reordered_copy_of_the_file_compares_by_text(teaching):
    source = replace(teaching.source, table=teaching.source.table[:9:-1].reset_index(drop=True))
    a, b = run_of(teaching), run_of(make_corpus(source, teaching.layout))
    comparison = compare(a, b)
    assert len(comparison.rows_a) == len(b.matrix.rows)
    assert [a.corpus.ids[row] for row in a.matrix.rows[comparison.rows_a]] == [
        b.corpus.ids[row] for row in b.matrix.rows[comparison.rows_b]
    ]


def test_runs_with_nothing_in_common_say_so(teaching):
    with pytest.raises(InputError, match="different corpora"):
        compare(run_of(teaching), run_of(load_sample("survey")))
    topics = sorted(set(teaching.labels))
    with pytest.raises(InputError, match="share no document"):
        compare(run_of(filtered(teaching, topics[:3])), run_of(filtered(teaching, topics[3:])))


def test_differing_settings(teaching):
    table = differing_settings(run_of(teaching, seed=2), run_of(teaching, method="bisection"))
    assert table.to_numpy().tolist() == [
        ["Method", "ITCC", "Bisection"],
        ["Seed", "2", "0"],
        ["Word clusters", "automatic", "–"],
    ]


def test_the_flow_figure_shows_names_as_text_and_each_flow_once(teaching):
    a = replace(run_of(teaching), themes=Themes(records={("doc", 0): Theme("", "<b>bold</b>")}))
    flows = compare(a, run_of(teaching, doc_clusters=6)).flows
    figure = flow_figure(flows)
    assert figure.layout.yaxis.ticktext[0] == "D0 &lt;b&gt;bold&lt;/b&gt;"
    assert "<b>bold" not in str(figure.data[0].customdata)
    bars = [shape.y1 - shape.y0 for shape in figure.layout.shapes if shape.type == "rect"]
    sizes = np.bincount(a.clustering.doc_labels)
    assert np.divide(bars[:4], sum(bars[:4])) == pytest.approx(sizes / sizes.sum())
    assert sum(shape.type == "path" for shape in figure.layout.shapes) == len(flows)


def test_other_matches_only_other_and_is_drawn_last():
    a = with_other()
    labels = a.clustering.doc_labels
    swapped = np.select([labels == -1, labels == 1], [1, -1], labels)
    swapped[0] = -1
    comparison = compare(a, relabelled(a, swapped))
    moved = comparison.moved_documents()
    assert set(zip(moved["cluster_a"], moved["cluster_b"], strict=True)) == {(-1, 1), (1, -1)}
    assert comparison.agreement()["stay"] == pytest.approx(1 - len(moved) / len(labels))
    layout = flow_figure(comparison.flows).layout
    for axis in (layout.yaxis, layout.yaxis2):
        assert axis.ticktext[np.argmax(axis.tickvals)] == "Other"


def test_two_versions_of_a_file_differ_in_their_contents(teaching):
    table = teaching.source.table.copy()
    table.loc[3, teaching.layout.text_columns[0]] = "a corrected answer about the planet"
    a, b = (
        run_of(make_corpus(replace(teaching.source, table=each), teaching.layout))
        for each in (teaching.source.table, table)
    )
    assert differing_settings(a, b).to_numpy().tolist() == [
        ["Contents", "240 rows, 1 not in B", "240 rows, 1 not in A"]
    ]
