"""Every view draws something on every shape of run, and users' text stays text."""

import json
from functools import cache

import pytest
from streamlit.testing.v1 import AppTest

from coclust.analysis.blocks import block_order
from coclust.analysis.groupings import groupable_columns
from coclust.analysis.names import cluster_titles
from coclust.ui.explore import place
from coclust.ui.explore.blocks import blocks_view
from coclust.ui.explore.documents import document_dialog, documents_view
from coclust.ui.explore.drilldown import show_block
from coclust.ui.explore.hierarchy import hierarchy_view
from coclust.ui.explore.metadata import metadata_view
from coclust.ui.explore.themes import themes_view
from coclust.ui.explore.word import word_view
from coclust.ui.explore.word_clusters import word_cluster_dialog, word_clusters_view
from tests.analysis.runs import SHAPES

FIRST_CHOICES = {"show": "Cards", "labels": "Confusion matrix", "periods": "Over time"}


def script():
    import streamlit as st

    from coclust.ui.explore import place

    view, arguments, changes = st.session_state["drawn"]
    place.go(**vars(place.Place()) | changes)
    view(*arguments)


@cache
def app():
    """One for all the tests, as each new one scans the installed packages."""
    return AppTest.from_function(script)


class Drawn:
    """The panels' HTML and the charts' traces, by key, and the rest of the page's text."""

    def __init__(self, view, *arguments, choices=None, **changes):
        self.app = app()
        self.app.session_state["drawn"] = view, arguments, changes
        for key, option in (FIRST_CHOICES | (choices or {})).items():
            self.app.session_state[key] = option
        self.app.run(timeout=60)
        assert not self.app.exception, self.app.exception[0].stack_trace
        mounted = [json.loads(each.proto.json) for each in self.app.get("bidi_component")]
        self.panels = {each["name"]: each["html"] for each in mounted if "html" in each}
        self.charts = {
            each["name"]: json.loads(each["figure"])["data"] for each in mounted if "figure" in each
        }
        self.text = " ".join(each.proto.body for each in self.app.get("html"))
        assert "<img" not in repr([self.panels, self.charts, self.text])


@pytest.fixture(scope="module", params=SHAPES)
def run(request):
    return SHAPES[request.param]()


def test_each_theme_has_a_card_with_a_quotation(run):
    cards = Drawn(themes_view, run).panels["themes"]
    assert cards.count("<article") == cards.count("<blockquote") == len(cluster_titles(run, "doc"))


def test_word_clusters_have_cards_and_a_map_or_offer_a_method(run):
    drawn, clusters = Drawn(word_clusters_view, run), cluster_titles(run, "word")
    if not clusters:
        assert drawn.app.button[0].label == "Switch to sIBCC"
        return
    assert drawn.panels["word-clusters"].count("coherence") == len(clusters)
    points = Drawn(word_clusters_view, run, choices={"show": "Map"}).charts["word-map"][-1]
    assert {each[0] for each in points["customdata"]} == set(clusters)
    assert len(Drawn(word_cluster_dialog, run, max(clusters)).app.dataframe[0].value)


def test_a_word_is_shown_in_context(run):
    drawn = Drawn(word_view, run, word=run.matrix.words[0].upper())
    assert "cc-hit" in drawn.panels["uses"]
    assert ("memberships" in drawn.panels) == (run.clustering.word_memberships is not None)
    assert "“zzz”" in Drawn(word_view, run, word="zzz").text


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


def test_every_column_can_be_crossed(run):
    own_charts = {"date": "timeline", run.corpus.layout.label_column: "confusion"}
    by_chance = dict.fromkeys(("labels", "periods"), "Against chance")
    for column in groupable_columns(run):
        charts = Drawn(metadata_view, run, column=column).charts
        assert list(charts) == [own_charts.get(column, "crossed")]
        if column in own_charts:
            assert "crossed" in Drawn(metadata_view, run, column=column, choices=by_chance).charts
    if not groupable_columns(run):
        assert "no other columns" in Drawn(metadata_view, run).text


def test_the_hierarchy_is_drawn_or_offered(run):
    drawn = Drawn(hierarchy_view, run)
    if run.clustering.tree is None:
        assert drawn.app.button[0].label == "Switch to aIBCC"
    else:
        assert set(drawn.charts) == {"hierarchy", "recut", "doc-costs", "word-costs"}
