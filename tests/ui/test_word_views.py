import numpy as np
import pytest

from coclust.analysis.words.tables import top_words, word_table
from coclust.ui.words.correspondence import correspondence_view
from coclust.ui.words.keywords import keywords_view
from coclust.ui.words.map import word_map_view
from coclust.ui.words.page import word_clusters_view
from coclust.ui.words.word import word_view
from tests.analysis.runs import SHAPES, subset, with_other
from tests.store.runs import teaching_run
from tests.ui.drawn import Drawn

RUNS = SHAPES | {"filtered": lambda: subset(with_other(), np.arange(9))}


@pytest.mark.parametrize("shape", RUNS)
def test_the_views_of_words_suit_every_shape_of_run(shape):
    run = RUNS[shape]()
    assert "Used" in Drawn(word_view, run, word=run.matrix.words[-1]).panels["word"]
    for view, chart in ((keywords_view, "keywords"), (correspondence_view, "correspondence")):
        drawn = Drawn(view, run)
        assert chart in drawn.charts or "cc-notice" in drawn.text
        assert chart in drawn.charts or shape != "labelled"
    drawn, labels = Drawn(word_clusters_view, run), run.clustering.word_labels
    if labels is None:
        assert "documents only" in drawn.text
        return
    assert "".join(drawn.panels.values()).count("coherence") == len(run.clustering.ids("word"))
    assert len(Drawn(word_map_view, run).app.get("bidi_component")) == 1
    used = word_table(run)["documents"] > 0
    for cluster in {labels.min(), labels.max()}:
        page = Drawn(word_clusters_view, run, word_cluster=int(cluster))
        assert len(page.app.dataframe[0].value) == (used & (labels == cluster)).sum()


def test_a_card_and_its_page_list_the_words_in_the_order_of_their_ranks():
    run = teaching_run()
    words, html = top_words(run, "word")[0], Drawn(word_clusters_view, run).panels["word-clusters"]
    places = [html.index(f">{word}</button><button") for word in words]
    assert places == sorted(places)
    listed = Drawn(word_clusters_view, run, word_cluster=0).app.dataframe[0].value
    assert listed["Word"].tolist()[: len(words)] == words


@pytest.mark.parametrize(("typed", "found"), [("plan*", True), ("lanet", False), ("the", True)])
def test_what_is_no_clustered_word_is_searched_for_whole(typed, found):
    assert ("uses" in Drawn(word_view, teaching_run(), word=typed).panels) == found
