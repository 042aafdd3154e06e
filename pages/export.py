"""Take the results away, repeat the run, assign new documents, and look after the workspace."""

import streamlit as st

from coclust.ui import address
from coclust.ui.export.new_documents import new_documents_view
from coclust.ui.export.replay import replay_view
from coclust.ui.export.report import report_view
from coclust.ui.export.results import results_view
from coclust.ui.export.subject import exported_run
from coclust.ui.export.workspace import workspace_view

RUN_VIEWS = {
    "Results": results_view,
    "Report": report_view,
    "New documents": new_documents_view,
    "Replay": replay_view,
}

names = [*RUN_VIEWS, "Workspace"]
tie = address.linked("tab", names[0], names)
*run_tabs, workspace_tab = st.tabs(names, default=tie.pop("value"), **tie)
for tab, view in zip(run_tabs, RUN_VIEWS.values(), strict=True):
    if tab.open:
        with tab:
            view(exported_run())
# It needs no run, so it works when the fit fails or the workspace is full.
if workspace_tab.open:
    with workspace_tab:
        workspace_view()
