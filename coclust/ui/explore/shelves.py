"""The documents that the reader asked for: a theme's, a search's, or those set apart somehow."""

import numpy as np
import streamlit as st

from coclust.algorithms.model import OTHER
from coclust.analysis.base import base_of
from coclust.analysis.documents.mentions import mention_table
from coclust.analysis.documents.search import search
from coclust.analysis.documents.tone import has_tone, theme_mentions
from coclust.analysis.nothing import fits_no_theme, says_nothing
from coclust.features.tone.scoring import COMPLAINT, PRAISE
from coclust.run import Run
from coclust.ui.explore import place

MENTIONS, STARRED, PLACED, MOVED, NOTHING = "mentions", "starred", "placed", "moved", "nothing"
SHELVES = {
    MENTIONS: "that mention this theme",
    STARRED: "that you starred",
    PLACED: "that you placed",
    MOVED: "that Learn changed",
    NOTHING: "with nothing to say",
    PRAISE: "that praise this theme",
    COMPLAINT: "that complain of this theme",
}
_MOVED_ROWS = "explore-moved"


def keep_moved(rows: np.ndarray) -> None:
    st.session_state[_MOVED_ROWS] = rows


def _labels_of(run: Run, theme: int) -> list[int]:
    return run.themes.sub_themes(theme) or [theme]


def members(run: Run, theme: int) -> np.ndarray:
    if theme == OTHER:
        return base_of(run).inside & fits_no_theme(run)
    labels = run.clustering.doc_labels
    return base_of(run).inside & ((theme == place.ALL) | np.isin(labels, _labels_of(run, theme)))


def mentioning(run: Run, theme: int) -> np.ndarray:
    table = mention_table(run)
    wanted = np.isin(np.arange(table.shape[1]), _labels_of(run, theme))
    return base_of(run).inside & (table @ wanted.astype(np.int32) > 0)


def also_mentioned(run: Run, doc: int) -> list[int]:
    """The themes that a document speaks of besides its own."""
    themes = mention_table(run)[[doc]].nonzero()[1].tolist()
    return [each for each in themes if each != run.clustering.doc_labels[doc]]


def asked_for(run: Run, theme: int) -> np.ndarray:
    """For each document, whether it is among those that the place names."""
    at = place.here()
    chosen = mentioning(run, theme) if at.among == MENTIONS else members(run, theme)
    if at.among in (PRAISE, COMPLAINT):
        own = theme_mentions(run, theme) if has_tone(run) else None
        docs = () if own is None else own["doc"][own["tone"] == at.among]
        chosen = base_of(run).inside & np.isin(np.arange(len(chosen)), docs)
    elif at.among and at.among != MENTIONS:
        rows = {
            STARRED: run.themes.starred,
            PLACED: list(run.themes.placed),
            MOVED: st.session_state.get(_MOVED_ROWS, ()),
            NOTHING: run.matrix.rows[says_nothing(run)],
        }
        chosen = chosen & np.isin(run.matrix.rows, rows[at.among])
    return chosen & search(run, at.query) if at.query.strip() else chosen
