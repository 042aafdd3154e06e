from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coclust import pipeline
from coclust.analysis.blocks import SIMILARITY, block_table
from coclust.analysis.names import cluster_titles
from coclust.analysis.runs.picture import _spread, matrix_picture
from coclust.corpus.samples import load_sample
from coclust.figures.heatmaps import blocks_figure, matrix_figure
from coclust.figures.theme import MUTED
from coclust.methods import METHODS
from coclust.settings import Settings
from coclust.themes.model import Theme, Themes
from tests.analysis.runs import SHAPES, with_other


def fit(**values):
    return pipeline.fit(load_sample("teaching"), Settings.of(doc_clusters=6, **values))


def test_a_block_is_its_mass_over_chance():
    run = fit(top_k=0)
    joint, labels = run.features.joint.toarray(), run.clustering
    for block in block_table(run).itertuples():
        docs, words = (
            labels.doc_labels == block.doc_cluster,
            labels.word_labels == block.word_cluster,
        )
        mass = joint[docs][:, words].sum()
        assert block.mass == pytest.approx(mass, rel=1e-4)
        assert block.lift == pytest.approx(
            mass / joint[docs].sum() / joint[:, words].sum(), rel=1e-4
        )


@pytest.mark.parametrize("method", METHODS)
def test_similarities_are_a_block_of_their_own_and_no_word_cluster(method):
    run = fit(method=method, top_k=5)
    blocks, picture = block_table(run), matrix_picture(run)
    assert blocks["mass"].sum() == pytest.approx(1, rel=1e-4)
    assert picture.columns.iloc[-1][["cluster", "title"]].tolist() == [SIMILARITY, "Similarity"]
    labels = run.clustering.word_labels
    assert labels is None or len(labels) == len(run.matrix.words)
    assert picture.before.shape == picture.after.shape
    figure = blocks_figure(blocks)
    assert figure.layout.xaxis2.ticktext == ("Similarity",)
    # Each cluster resembles the related documents that lean to it, and few of the others.
    doublings = figure.data[1].z
    assert np.diag(doublings)[:6].min() > 1 and np.median(doublings) < -1


def test_other_and_the_loose_words_come_last_and_grey():
    run = with_other()
    blocks, picture = block_table(run), matrix_picture(run)
    assert blocks["mass"].sum() == pytest.approx(1, rel=1e-4)
    blocks = blocks[blocks["word_cluster"] != SIMILARITY]
    assert blocks.iloc[-1][["doc_title", "word_title"]].tolist() == ["Other", "Loose words"]
    assert picture.rows["title"].iloc[-1] == "Other"
    assert picture.columns.query("cluster != @SIMILARITY")["title"].iloc[-1] == "Loose words"
    layout = blocks_figure(blocks).layout
    for axis in (layout.xaxis, layout.yaxis):
        assert [MUTED in tick for tick in axis.ticktext][-2:] == [False, True]


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_of_run_is_drawn_whole(shape):
    run = SHAPES[shape]()
    blocks, picture = block_table(run), matrix_picture(run)
    drawn = blocks_figure(blocks, raw_mass=True).data
    assert sum(trace.z.sum() for trace in drawn) == pytest.approx(1, rel=1e-4)
    assert matrix_figure(picture, True).data[0].z.shape == picture.before.shape


def test_labels_of_many_word_clusters_keep_apart_and_a_hover_names_the_rest():
    blocks = block_table(fit(method="itcc", word_clusters=80))
    figure = blocks_figure(blocks, room_for=32)
    assert len(figure.layout.xaxis.tickvals) > 15
    assert np.diff(figure.layout.xaxis.tickvals).min() >= 80 / 32
    assert len({cell[4] for cell in figure.data[0].customdata[0]}) == 80


def test_sorting_brings_out_blocks_that_the_loaded_order_hides():
    picture = matrix_picture(fit())
    assert picture.after.std() > 1.3 * picture.before.std()


@given(st.lists(st.floats(1e-3, 1e3), min_size=1, max_size=50), st.data())
def test_every_bin_gets_an_item_and_the_order_is_kept(widths, data):
    bins = data.draw(st.integers(1, len(widths)))
    spread = _spread(np.array(widths), bins)
    assert np.unique(spread).tolist() == list(range(bins))
    assert (np.diff(spread) >= 0).all()


def test_a_users_name_replaces_the_words_and_stays_text():
    run = replace(fit(), themes=Themes(records={("doc", 2): Theme("", "<b>x</b> %{y}")}))
    assert cluster_titles(run, "doc")[2] == "D2 <b>x</b> %{y}"
    tick = blocks_figure(block_table(run)).layout.yaxis.ticktext[2]
    hover = matrix_figure(matrix_picture(run), True).data[1].customdata[2][0][2]
    for text in (tick, hover):
        assert text.startswith("D2 &lt;b&gt;x&lt;/b&gt; %&#123;y}")
