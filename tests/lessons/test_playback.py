import gc
import weakref

import numpy as np
import pytest
from scipy.sparse import csr_array, save_npz

from coclust import pipeline
from coclust.analysis.names import cluster_titles
from coclust.corpus.build import make_corpus
from coclust.corpus.layout import guess_layout
from coclust.corpus.read import read_path
from coclust.errors import InputError
from coclust.figures.theme import PALETTE, cluster_colour
from coclust.lessons import alpha
from coclust.lessons.film import at_end, film_of, memberships_by_frame
from coclust.lessons.film_figure import state_figure, timeline_figure
from coclust.lessons.material import teaching, written
from coclust.lessons.narration import (
    describe_frames,
    describe_word,
    membership_table,
    restless_word,
)
from coclust.settings import Settings


def figures(run):
    film, words = film_of(run), run.matrix.words
    word = words.index(restless_word(run))
    drawn = (
        timeline_figure(film, words[word], memberships_by_frame(run, word)),
        state_figure(film, cluster_titles(at_end(run), "doc"), words),
    )
    frames = [*(each.frames for each in drawn), describe_frames(film), describe_word(run, word)]
    assert {len(each) for each in frames} == {len(film.curve)}
    return drawn


def fit_table(path, **settings):
    source = read_path(path)
    corpus = make_corpus(source, guess_layout(source))
    return pipeline.fit(corpus, Settings.of(method="ibcc", **settings))


def test_each_frame_is_the_run_at_that_alpha():
    run = alpha.annealed(0)
    film, joint = film_of(run), run.features.joint.toarray()
    for frame, row in film.curve[::4].iterrows():
        viewed = run.at_alpha(round(row["alpha"], 2)).clustering
        docs, words = viewed.doc_memberships, viewed.word_memberships
        shown = film.docs.memberships[frame][:, : docs.shape[1]]
        assert shown == pytest.approx(docs[film.docs.items])
        blocks = docs.T @ joint @ words
        lifts = blocks / np.outer(blocks.sum(axis=1), blocks.sum(axis=0))
        literal = np.einsum("dk,kl,wl->dw", docs[film.docs.items], lifts, words[film.words.items])
        assert film.lifts[frame] == pytest.approx(literal, rel=0.01)


def test_flows_carry_every_document_from_frame_to_frame():
    film = film_of(alpha.annealed(0))
    labels = film.docs.memberships.argmax(axis=2)
    for frame, flows in film.flows.groupby("frame"):
        for end, at in (("source", frame - 1), ("target", frame)):
            sizes = np.bincount(flows[end], flows["share"])
            assert sizes == pytest.approx(np.bincount(labels[at]) / labels.shape[1])


def test_a_cluster_has_the_colour_that_it_has_in_every_other_view():
    run = alpha.annealed(0)
    stripes = figures(run)[1].frames[-1].data[1].z
    colours = [PALETTE[row[len(row) // 2]] for row in stripes]
    labels = run.clustering.doc_labels[film_of(run).docs.items]
    assert colours == [cluster_colour("doc", label) for label in labels]


def test_the_numbers_give_each_item_its_whole_share():
    totals = membership_table(alpha.annealed(0)).groupby(["alpha", "side", "item"])["share"].sum()
    assert totals.to_numpy() == pytest.approx(1, abs=0.01)


def test_moving_alpha_reuses_the_film_which_dies_with_its_run():
    run = teaching().fit(method="ibcc", doc_clusters=3)
    film = weakref.ref(film_of(run))
    assert film_of(run.at_alpha(0.3)) is film()
    del run
    gc.collect()
    assert film() is None


@pytest.mark.parametrize(
    "settings",
    [
        {"alpha": 0.01},
        {"alpha": 0.4},
        {"alpha": 0.995},
        {"doc_clusters": 1},
        {"word_clusters": 1},
        {"top_k": 5},
        {"resplit": False},
        {"doc_clusters": 40, "word_clusters": 60},
    ],
    ids=str,
)
def test_any_path_plays_to_its_end(settings):
    run = teaching().fit(method="ibcc", **settings)
    timeline, _ = figures(run)
    assert timeline.frames[-1].data[-1].x == pytest.approx([run.settings.parameters["alpha"]])
    assert np.isfinite(film_of(run).lifts).all()


def test_identical_documents_never_split():
    run = written(dict.fromkeys("abc", "rain wind")).fit(method="ibcc", doc_clusters=2)
    figures(run)
    assert all("No document clusters" in line for line in describe_frames(film_of(run)))


def test_a_run_without_a_path_is_refused():
    with pytest.raises(InputError, match="no annealing path"):
        film_of(teaching().fit(method="bisection"))


def test_markup_in_a_count_table_stays_text(tmp_path):
    table = tmp_path / "sites.csv"
    table.write_text("site,<b>a,<b>b,<b>c,<b>d\nw,5,4,0,0\nx,4,5,1,0\ny,0,0,5,4\nz,0,1,4,5\n")
    for figure in figures(fit_table(table, doc_clusters=2)):
        assert "<b>" not in str(figure.layout)
        assert "&lt;b&gt;" in str(figure.layout)


def test_charts_stay_small_with_20000_documents(tmp_path):
    rng = np.random.default_rng(0)
    docs = np.repeat(np.arange(20_000), 6)
    planted = docs % 4 * 50 + rng.integers(50, size=len(docs))
    words = np.where(rng.random(len(docs)) < 0.7, planted, rng.integers(200, size=len(docs)))
    save_npz(tmp_path / "big.npz", csr_array((np.ones(len(docs)), (docs, words))))
    run = fit_table(tmp_path / "big.npz", doc_clusters=4, word_clusters=8)
    assert all(len(figure.to_json()) < 1e6 for figure in figures(run))
    assert len(set(film_of(run).docs.ends_in)) == 4
