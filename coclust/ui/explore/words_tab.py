"""The Words tab."""

from coclust.ui.explore import place
from coclust.ui.explore.tab import Tab
from coclust.ui.explore.word import word_view
from coclust.ui.explore.word_clusters import word_cluster_dialog, word_clusters_view

WORDS_TAB = Tab(
    "Words",
    views={place.WORD_CLUSTERS: word_clusters_view, place.WORD: word_view},
    dialogs={"words": word_cluster_dialog},
)
