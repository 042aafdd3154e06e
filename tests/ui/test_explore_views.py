"""Every view draws something on every shape of run, and users' text stays text."""

import pytest

from coclust.analysis.blocks import block_order
from coclust.analysis.names import cluster_titles
from coclust.ui.explore import place
from coclust.ui.explore.blocks import blocks_view
from coclust.ui.explore.documents import document_dialog, documents_view
from coclust.ui.explore.drilldown import show_block
from coclust.ui.explore.hierarchy import hierarchy_view
from coclust.ui.explore.themes import themes_view
from tests.analysis.runs import SHAPES
from tests.ui.drawn import Drawn


@pytest.fixture(scope="module", params=SHAPES)
def run(request):
    return SHAPES[request.param]()


def test_each_theme_has_a_card_with_a_quotation(run):
    cards = Drawn(themes_view, run).panels["themes"]
    assert cards.count("<article") == cards.count("<blockquote") == len(cluster_titles(run, "doc"))


def test_documents_are_listed_with_their_reasons(run):
    listed = Drawn(documents_view, run, cluster=999).panels["documents"]
    several = len(cluster_titles(run, "doc")) > 1
    assert ("Why is this" in listed) == several
    assert ("that pulled it" in listed) == (run.features.similarities is not None)
    nothing = Drawn(documents_view, run, cluster=place.ALL, query="(zzz")
    assert nothing.panels["documents"] == ""
    assert "cc-text" in Drawn(document_dialog, run, 0).panels["whole-document"]


def test_blocks_open(run):
    docs, words = block_order(run)
    assert "explore-blocks" in Drawn(blocks_view, run).charts
    opened = [Drawn(show_block, run, docs[0], word) for word in {words[0], words[-1]}]
    assert any("zoom" in each.charts and each.panels["block-documents"] for each in opened)


def test_the_hierarchy_is_drawn_or_offered(run):
    drawn = Drawn(hierarchy_view, run)
    if run.clustering.tree is None:
        assert drawn.app.button[0].label == "Switch to aIBCC"
    else:
        assert set(drawn.charts) == {"hierarchy", "recut", "doc-costs", "word-costs"}
