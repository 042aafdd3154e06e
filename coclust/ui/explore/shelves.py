"""The documents that the reader asked for: a theme's, a search's, or those set apart somehow."""

from weakref import WeakKeyDictionary

import numpy as np
import streamlit as st
from scipy.sparse import csr_array

from coclust.analysis.mentions import mention_table
from coclust.analysis.search import search
from coclust.run import Run
from coclust.ui.explore import place

MENTIONS, STARRED, PLACED, MOVED = "mentions", "starred", "placed", "moved"
SHELVES = {
    MENTIONS: "that mention this theme",
    STARRED: "that you starred",
    PLACED: "that you placed",
    MOVED: "that Learn moved",
}
_MOVED_ROWS = "explore-moved"
_tables: WeakKeyDictionary[Run, csr_array] = WeakKeyDictionary()


def keep_moved(rows: np.ndarray) -> None:
    st.session_state[_MOVED_ROWS] = rows


def family(run: Run, theme: int) -> list[int]:
    """The labels of a theme's documents: its sub-themes', if it has any."""
    return [child for child, parent in run.themes.parents.items() if parent == theme] or [theme]


def members(run: Run, theme: int) -> np.ndarray:
    labels = run.clustering.doc_labels
    return np.full(len(labels), True) if theme == place.ALL else np.isin(labels, family(run, theme))


def _mentions(run: Run) -> csr_array:
    """Worked out once for all the cards and documents of a page."""
    if run not in _tables:
        _tables[run] = mention_table(run)
    return _tables[run]


def mentioning(run: Run, theme: int) -> np.ndarray:
    table = _mentions(run)
    wanted = np.isin(np.arange(table.shape[1]), family(run, theme))
    return table @ wanted.astype(np.int32) > 0


def also_mentioned(run: Run, doc: int) -> list[int]:
    """The themes that a document speaks of besides its own."""
    themes = _mentions(run)[[doc]].nonzero()[1].tolist()
    return [each for each in themes if each != run.clustering.doc_labels[doc]]


def asked_for(run: Run, theme: int) -> np.ndarray:
    """For each document, whether it is among those that the place names."""
    at = place.here()
    chosen = mentioning(run, theme) if at.among == MENTIONS else members(run, theme)
    if at.among and at.among != MENTIONS:
        rows = {
            STARRED: run.themes.starred,
            PLACED: list(run.themes.placed),
            MOVED: st.session_state.get(_MOVED_ROWS, ()),
        }
        chosen = chosen & np.isin(run.matrix.rows, rows[at.among])
    return chosen & search(run, at.query) if at.query.strip() else chosen
