"""Giving up a theme."""

import numpy as np

from coclust.algorithms.model import OTHER
from coclust.algorithms.strays import fitting
from coclust.run import Run
from coclust.study.edits.registry import edit, live_id
from coclust.study.regrouping import family, regrouped, renamed_mentions, tally, title
from coclust.themes.learning.examples import is_barred
from coclust.themes.placing import placer


@edit
def dissolve(run: Run, theme: int) -> tuple[Run, str]:
    """Its documents, and its sub-themes', go where they fit, or to Other."""
    theme, themes = live_id(run, "doc", theme), run.themes
    gone = family(run, theme)
    labels = run.clustering.doc_labels.copy()
    members = np.flatnonzero(np.isin(labels, gone))
    labels[members] = OTHER
    labels[members] = homes(regrouped(run, labels), members)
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


def homes(run: Run, members: np.ndarray) -> np.ndarray:
    """By the rule for new documents, but never where the user said no."""
    if not len(members) or not run.clustering.ids("doc"):
        return np.full(len(members), OTHER)
    meaning, counts = run.features.meaning, run.matrix.counts[members]
    rule = placer(run, meaning is not None)
    affinities = rule.affinities(counts, None if meaning is None else meaning[members])
    barred = is_barred(run, range(len(rule.sizes)))[members]
    scores = np.where(barred, -np.inf, rule.scores(affinities, counts))
    least = rule.least_fit if run.settings.parameters.get("other", True) else -np.inf
    return fitting(scores, rule.fits(rule.space[members]), least)
