"""Every view draws something on every shape of run, and users' text stays text."""

import re
from functools import cache

import numpy as np
import pytest

from coclust import Study
from coclust.algorithms.model import OTHER
from coclust.analysis.base import base_of
from coclust.analysis.blocks import block_order
from coclust.analysis.documents.mentions import mention_table
from coclust.analysis.names import theme_titles
from coclust.analysis.nothing import fits_no_theme, says_nothing
from coclust.analysis.words.tables import top_words
from coclust.ui.explore import place
from coclust.ui.explore.blocks import blocks_view
from coclust.ui.explore.coding import code_view
from coclust.ui.explore.defining import define_dialog
from coclust.ui.explore.documents import document_dialog, documents_view
from coclust.ui.explore.drilldown import show_block
from coclust.ui.explore.hierarchy import hierarchy_view
from coclust.ui.explore.split_merge import split_dialog
from coclust.ui.explore.theme_cards import ThemeCards
from coclust.ui.explore.themes import themes_view
from tests.analysis.runs import MARKUP, SHAPES, subset, with_other
from tests.store.runs import teaching_corpus
from tests.ui.drawn import Drawn


@cache
def shaped():
    """Every kind of edit at once, under names that look like markup."""
    study = Study(teaching_corpus(), similarity="words").fit(doc_clusters=6)
    rows = study.run.matrix.rows[study.run.clustering.doc_labels == 0].tolist()
    study.rename(0, MARKUP, MARKUP).split(1, sub_themes=True).merge(2, 3)
    study.move(rows[0], to=None).mention(rows[1], 4).check(rows[2], 0, fits=True, random=True)
    study.add_theme(MARKUP, words=["zzz"])
    study.edit("star", documents=rows[3:4])
    return study.run


def counted_labels(run):
    return base_of(run).rows_of(run.clustering.doc_labels)


RUNS = SHAPES | {
    "shaped": shaped,
    "shaped and filtered": lambda: subset(shaped(), np.arange(0, 90, 9)),
    "filtered to Other": lambda: subset(with_other(), np.array([0, 7])),
}


@pytest.fixture(scope="module", params=RUNS)
def run(request):
    return RUNS[request.param]()


def test_each_theme_has_a_card_with_its_size_and_a_quotation(run):
    cards, labels = Drawn(themes_view, run).panels["themes"], counted_labels(run)
    nothing = says_nothing(run)[base_of(run).inside]
    said = labels[~nothing]
    assert cards.count("<blockquote") == len(set(said))
    assert cards.count("<article") == len(theme_titles(run)) + (OTHER in said) + nothing.any()
    for label in set(said):
        card = cards.split(f'data-cluster="{label}"')[1].split("</article>")[0]
        assert f"Read {np.sum(said == label)} " in card and f"of {len(labels)}<" in card


def test_a_parent_adds_up_its_sub_themes_and_a_mention_adds_to_a_share():
    run = shaped()
    cards, labels = ThemeCards(run), run.clustering.doc_labels
    assert f"Read {np.isin(labels, list(run.themes.parents)).sum()} " in cards.size(1)
    mentioning = mention_table(run).toarray()[:, 4]
    assert f"Read the {mentioning.sum()} documents that mention it" in cards.size(4)
    assert "1 of 1 checked fit" in cards.size(0)


def test_documents_are_listed_with_their_reasons(run):
    listed = Drawn(documents_view, run, cluster=place.ALL).panels["documents"]
    if len(run.clustering.ids("doc")) > 1:
        assert "Why is this" in listed
    assert bool(re.search("Its neighbours|that pulled it", listed)) == (
        run.features.similarities is not None
    )
    assert Drawn(documents_view, run, cluster=999, query="(zzz").panels["documents"] == ""
    assert "cc-text" in Drawn(document_dialog, run, 0).panels["whole-document"]


@pytest.mark.parametrize("order", ["Most typical", "Random", "Most borderline"])
def test_other_can_be_read_in_any_order(order):
    run = with_other()
    drawn = Drawn(documents_view, run, cluster=OTHER, choices={"order": order})
    rows = [int(row) for row in re.findall(r'data-row="(\d+)"', drawn.panels["documents"])]
    assert len(rows) == 10 and set(rows) <= set(run.matrix.rows[fits_no_theme(run)])
    assert "fits no theme" in drawn.panels["documents"]


def test_each_queue_asks_about_a_document_and_only_a_random_one_cannot_be_skipped(run):
    for queue in ("", "teaching"):
        asked = Drawn(code_view, run.unfiltered, queue=queue).panels["question"]
        assert "What does this speak of?" in asked
        assert ("Skip" in asked) == bool(queue)


def test_the_shaping_dialogs_preview_without_markup():
    run = shaped()
    assert Drawn(split_dialog, run, 2).panels["parts"].count("<article") == 2
    word = top_words(run, "doc")[0][0]
    defined = Drawn(define_dialog, run, {"words": [word, MARKUP], "name": MARKUP})
    assert "It would take" in defined.panels["preview"] and "cc-hit" in defined.panels["preview"]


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
