"""The Findings tab."""

from coclust.ui.explore import place
from coclust.ui.explore.tab import Tab
from coclust.ui.findings.crosstabs import crosstab_view
from coclust.ui.findings.dialogs import cell_dialog, pair_dialog, subject_dialog
from coclust.ui.findings.together import together_view
from coclust.ui.findings.waves import waves_view

WAVES = "Waves"

FINDINGS_TAB = Tab(
    "Findings",
    views={place.METADATA: crosstab_view, "Together": together_view, WAVES: waves_view},
    dialogs={"cell": cell_dialog, "pair": pair_dialog, "subject": subject_dialog},
)
