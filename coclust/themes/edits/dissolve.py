"""Giving up a theme."""

import numpy as np

from coclust.algorithms.model import OTHER
from coclust.analysis.coding.judged import judged, learnt_themes, stored_tables
from coclust.run import Run
from coclust.themes.edits.labels import given_up, labels_of, live_number, relabelled, tally, title
from coclust.themes.placing import homes


def dissolve(run: Run, theme: int) -> tuple[Run, str]:
    """Its documents, and its sub-themes', go where they fit, or to Other."""
    theme = live_number(run, "doc", theme)
    gone = [theme, *run.themes.sub_themes(theme)]
    members = np.flatnonzero(np.isin(run.clustering.doc_labels, gone))
    after = given_up(run, "doc", dict.fromkeys(gone, OTHER))
    labels = labels_of(after, "doc")
    labels[members] = allowed_homes(after, members)
    where = f" Its documents went to {tally(run, labels[members])}." if len(members) else ""
    return relabelled(after, "doc", labels), f"Dissolved {title(run, theme)}.{where}"


def allowed_homes(run: Run, members: np.ndarray) -> np.ndarray:
    """By the rule for new documents, but never where the user or Learn said no."""
    barred, learnt = judged(run).no[members], learnt_themes(run)
    barred[:, learnt] |= ~stored_tables(run)[1][members][:, learnt]
    return homes(run, members, barred)
