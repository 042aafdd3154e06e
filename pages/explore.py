"""From themes to their words and documents, and the tools that shape them."""

import streamlit as st

from coclust.ui import fits
from coclust.ui.explore import place
from coclust.ui.explore.afresh import beside_notice, start_when_fitted
from coclust.ui.explore.ahead import work_ahead
from coclust.ui.explore.editing import is_beside, note_whose
from coclust.ui.explore.header import run_footer, top_row, view_switch
from coclust.ui.explore.notices import open_decisions
from coclust.ui.explore.panel import dialog_asked_for, load_style
from coclust.ui.explore.questions import follow_address, question_switch
from coclust.ui.explore.tabs import TABS
from coclust.ui.explore.themes import outdated_themes
from coclust.ui.findings.filter import filter_bar
from coclust.ui.run_notes import run_notes

load_style()
dialog = dialog_asked_for()
view = place.arrive([name for each in TABS for name in each.views])
tab = next(each for each in TABS if view in each.views)
follow_address()
with st.container():
    start_when_fitted()
fit = fits.request()  # first, since continuing the themes adds to the history
with st.container(gap="xsmall"):
    top_row(TABS, tab)
    question_switch()
    with st.container(horizontal=True, vertical_alignment="center", key="cc-views"):
        view_switch(tab, fit.run)
        st.space("stretch")
        if (whole := fit.run) is not None:
            run = whole if view in tab.unfiltered else filter_bar(whole)
    if whole is None:
        fits.fit_status(fit)
        if fit.outdated and view == place.THEMES:
            outdated_themes(fit.outdated)
        st.stop()
    place.stay_in(whole)
    note_whose(whole)
    run_notes(whole)
    with st.container(gap="xsmall"):
        if is_beside():
            beside_notice(whole)
        else:
            open_decisions()
        tab.views[view](run)
    run_footer(whole)
for each in TABS:
    if dialog and (name := dialog[0]) in each.dialogs:
        each.dialogs[name](whole if name in each.unfiltered else run, *dialog[1:])
work_ahead(whole)
