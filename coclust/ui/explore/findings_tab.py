"""The Findings tab."""

from coclust.ui.explore import place
from coclust.ui.explore.metadata import metadata_view
from coclust.ui.explore.tab import Tab

FINDINGS_TAB = Tab("Findings", views={place.METADATA: metadata_view})
