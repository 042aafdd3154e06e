"""The page's four tabs."""

from coclust.ui.explore import place
from coclust.ui.explore.blocks import block_dialog, blocks_view
from coclust.ui.explore.documents import document_dialog, documents_view
from coclust.ui.explore.findings_tab import FINDINGS_TAB
from coclust.ui.explore.hierarchy import hierarchy_view
from coclust.ui.explore.how_many import how_many_view
from coclust.ui.explore.naming import rename_dialog
from coclust.ui.explore.tab import Tab
from coclust.ui.explore.themes import themes_view
from coclust.ui.explore.words_tab import WORDS_TAB

THEMES_TAB = Tab(
    "Themes",
    views={place.THEMES: themes_view, place.DOCUMENTS: documents_view},
    dialogs={"document": document_dialog, "rename": rename_dialog},
    unfiltered={"rename"},
)
STRUCTURE_TAB = Tab(
    "Structure",
    views={
        place.BLOCKS: blocks_view,
        place.HIERARCHY: hierarchy_view,
        place.HOW_MANY: how_many_view,
    },
    dialogs={"block": block_dialog},
    unfiltered={place.HIERARCHY, place.HOW_MANY},
)
TABS = (THEMES_TAB, WORDS_TAB, FINDINGS_TAB, STRUCTURE_TAB)
