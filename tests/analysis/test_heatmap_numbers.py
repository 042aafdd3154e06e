from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coclust import pipeline
from coclust.analysis.blocks import SIMILARITY, block_table
from coclust.analysis.names import cluster_table, cluster_titles
from coclust.analysis.picture import _spread, matrix_picture
from coclust.corpus.samples import load_sample
from coclust.figures.heatmaps import blocks_figure, matrix_figure
from coclust.methods import METHODS
from coclust.settings import Settings
from coclust.themes import Annotation, Themes


def fit(**values):
    return pipeline.fit(load_sample("teaching"), Settings.of(doc_clusters=6, **values))


def test_a_block_is_its_mass_over_chance():
    run = fit()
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
    assert cluster_table(run, "word")["size"].sum() in (0, len(run.matrix.words))
    assert picture.before.shape == picture.after.shape
    assert "Similarity" in blocks_figure(blocks).layout.xaxis.ticktext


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
    run = replace(fit(), themes=Themes(annotations={("doc", 2): Annotation("<b>x</b> %{y}")}))
    assert cluster_titles(run, "doc")[2] == "D2 <b>x</b> %{y}"
    tick = blocks_figure(block_table(run)).layout.yaxis.ticktext[2]
    hover = matrix_figure(matrix_picture(run), True).data[1].customdata[2][0][2]
    for text in (tick, hover):
        assert text.startswith("D2 &lt;b&gt;x&lt;/b&gt; %&#123;y}")
