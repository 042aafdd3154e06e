"""The page's four tabs."""

from collections.abc import Callable

from coclust.ui.explore import place
from coclust.ui.explore.afresh import afresh_dialog
from coclust.ui.explore.blocks import block_dialog, blocks_view
from coclust.ui.explore.codebook import codebook_dialog
from coclust.ui.explore.coding import code_view
from coclust.ui.explore.defining import define_dialog
from coclust.ui.explore.documents import document_dialog, documents_view
from coclust.ui.explore.findings_tab import FINDINGS_TAB
from coclust.ui.explore.hierarchy import hierarchy_view
from coclust.ui.explore.history import history_dialog
from coclust.ui.explore.how_many import how_many_view
from coclust.ui.explore.learning import learn_dialog
from coclust.ui.explore.naming import rename_dialog
from coclust.ui.explore.non_answers import wordings_dialog
from coclust.ui.explore.notices import conflicts_dialog
from coclust.ui.explore.own_codes import own_codes_dialog
from coclust.ui.explore.questions import start_from_dialog
from coclust.ui.explore.split_merge import merge_dialog, split_dialog
from coclust.ui.explore.tab import Tab
from coclust.ui.explore.themes import themes_view
from coclust.ui.explore.words_tab import WORDS_TAB

_SHAPING: dict[str, Callable[..., None]] = {
    "rename": rename_dialog,
    "split": split_dialog,
    "merge": merge_dialog,
    "define": define_dialog,
    "learn": learn_dialog,
    "own_codes": own_codes_dialog,
    "codebook": codebook_dialog,
    "history": history_dialog,
    "afresh": afresh_dialog,
    "start_from": start_from_dialog,
    "conflicts": conflicts_dialog,
    "wordings": wordings_dialog,
}
THEMES_TAB = Tab(
    "Themes",
    views={place.THEMES: themes_view, place.DOCUMENTS: documents_view, place.CODE: code_view},
    dialogs={"document": document_dialog, **_SHAPING},
    unfiltered={place.CODE, *_SHAPING},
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
