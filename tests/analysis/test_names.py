from dataclasses import replace

import numpy as np

from coclust.analysis.names import cluster_names, cluster_table, cluster_titles, theme_titles
from coclust.analysis.words.tables import top_words
from coclust.themes.model import Definition, Theme, Themes
from tests.analysis.runs import subset, with_other


def test_other_and_loose_words_are_named_last_but_are_no_clusters():
    run = with_other()
    for side, name in (("doc", "Other"), ("word", "Loose words")):
        assert list(cluster_titles(run, side).items())[-1] == (-1, name)
        assert cluster_table(run, side)["cluster"].tolist() == run.clustering.ids(side)


def test_a_filter_changes_no_name():
    run = with_other()
    few = cluster_names(subset(run, np.arange(1, 5)), "doc")
    assert few and few.items() <= cluster_names(run, "doc").items()


def test_themes_without_documents_keep_a_title_until_they_are_retired():
    themes = Themes(
        records={
            ("doc", 1): Theme(parent=23),
            ("doc", 3): Theme(parent=23),
            ("doc", 20): Theme(name="Empty"),
            ("doc", 21): Theme(definition=Definition(("refund", "money back"))),
            ("doc", 22): Theme(name="Gone", heir=-1),
            ("doc", 23): Theme(),
        }
    )
    words = top_words(with_other(), "doc")
    titles = theme_titles(replace(with_other(), themes=themes))
    assert list(titles) == [*with_other().clustering.ids("doc"), 20, 21, 23]
    assert titles[23] == f"D23 {words[1][0]}, {words[3][0]}"
    assert (titles[20], titles[21]) == ("D20 Empty", "D21 refund, money back")
