"""The Words tab."""

from coclust.ui.explore import place
from coclust.ui.explore.tab import Tab
from coclust.ui.words.correspondence import correspondence_view
from coclust.ui.words.forms import forms_dialog
from coclust.ui.words.keywords import keywords_view
from coclust.ui.words.map import word_map_view
from coclust.ui.words.page import word_clusters_view
from coclust.ui.words.word import word_view

WORDS_TAB = Tab(
    "Words",
    views={
        place.WORD_CLUSTERS: word_clusters_view,
        "Word map": word_map_view,
        "By group": keywords_view,
        "Correspondence": correspondence_view,
        place.WORD: word_view,
    },
    dialogs={"forms": forms_dialog},
    unfiltered={"forms"},
)
