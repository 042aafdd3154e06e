"""From clusters to their words, and from words to the sentences behind them."""

import streamlit as st

from coclust.ui import fits
from coclust.ui.explore import place
from coclust.ui.explore.header import run_footer, tab_switch, view_switch
from coclust.ui.explore.panel import dialog_asked_for, load_style
from coclust.ui.explore.tabs import TABS

load_style()
dialog = dialog_asked_for()
view = place.arrive([name for each in TABS for name in each.views])
tab = next(each for each in TABS if view in each.views)
with st.container(gap="xsmall"):
    tab_switch(TABS, tab)
    view_switch(tab)
    run = fits.require_run()
    place.stay_in(run)
    with st.container(gap="xsmall"):
        tab.views[view](run)
    run_footer(run)
for each in TABS:
    if dialog and dialog[0] in each.dialogs:
        each.dialogs[dialog[0]](run, *dialog[1:])
