"""Giving up a theme."""

import numpy as np

from coclust.algorithms.model import OTHER
from coclust.analysis.space import run_space
from coclust.analysis.taught import is_barred
from coclust.run import Run
from coclust.study.edits.registry import edit, live_id
from coclust.study.regrouping import family, regrouped, renamed_mentions, tally, title

_OUTERMOST = 0.1  # a document fits a theme if it is closer to it than this share of its members


@edit
def dissolve(run: Run, theme: int) -> tuple[Run, str]:
    """Its documents, and its sub-themes', go where they fit, or to Other."""
    theme, themes = live_id(run, "doc", theme), run.themes
    gone = family(run, theme)
    labels = run.clustering.doc_labels.copy()
    members = np.flatnonzero(np.isin(labels, gone))
    labels[members] = OTHER
    labels[members] = _homes(run, labels, members)
    heirs = dict.fromkeys(gone, OTHER)
    retired = {("doc", each): OTHER for each in gone}
    after = regrouped(
        run,
        labels,
        retired={**themes.retired, **retired},
        annotations={key: each for key, each in themes.annotations.items() if key not in retired},
        definitions={n: each for n, each in themes.definitions.items() if n not in gone},
        parents={n: parent for n, parent in themes.parents.items() if n not in gone},
        placed={row: each for row, each in themes.placed.items() if each not in gone},
        set_aside={row: each for row, each in themes.set_aside.items() if each not in gone},
        added_mentions=renamed_mentions(themes.added_mentions, heirs),
        removed_mentions=renamed_mentions(themes.removed_mentions, heirs),
        checks=tuple(check for check in themes.checks if check.theme not in gone),
    )
    where = f" Its documents went to {tally(run, labels[members])}." if len(members) else ""
    return after, f"Dissolved {title(run, theme)}.{where}"


def _homes(run: Run, labels: np.ndarray, members: np.ndarray) -> np.ndarray:
    ids = np.unique(labels[labels != OTHER])
    if not len(ids):
        return labels[members]
    closeness = run_space(run).closeness(labels)
    bars = np.array([np.quantile(closeness[labels == each, each], _OUTERMOST) for each in ids])
    cosines = np.where(is_barred(run, ids.tolist()), -np.inf, closeness[:, ids])[members]
    nearest, best = cosines.argmax(axis=1), cosines.max(axis=1)
    has_other = run.settings.parameters.get("other", True)
    fits = best > np.maximum(bars[nearest], 0) if has_other else np.isfinite(best)
    return np.where(fits, ids[nearest], OTHER)
