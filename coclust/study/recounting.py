"""More or fewer kept themes, with as little else changed as can be."""

import numpy as np

from coclust.algorithms.model import OTHER
from coclust.algorithms.splitting import divided
from coclust.algorithms.strays import MOST_OTHER
from coclust.progress import OnStep, Step
from coclust.run import Run
from coclust.study.edits.merging import merge
from coclust.study.edits.registry import new_ids
from coclust.study.edits.splitting import split_off
from coclust.study.regrouping import regrouped, tally
from coclust.themes.learning.examples import is_placed
from coclust.themes.likeness import suggested_merges

CONTINUING = "Continuing from your themes"
_SIZE_POWER = 0.4  # a large theme is split sooner than a small one with halves as distinct


def recounted(run: Run, count: int, on_step: OnStep) -> tuple[Run, list[str]]:
    """Merge the most alike themes, or halve the least uniform, until there are `count`."""
    said: list[str] = []
    wanted = count - len(run.clustering.ids("doc"))
    if wanted > 0 and _is_waiting(run).mean() > MOST_OTHER:  # more than strays
        run, line = _found_in_other(run, wanted, on_step)
        said.append(line)
    halves: dict[int, tuple[np.ndarray, np.ndarray, float]] = {}
    steps = abs(count - len(run.clustering.ids("doc")))
    for step in range(steps):
        on_step(Step(CONTINUING, step / steps))
        if count < len(run.clustering.ids("doc")):
            [(theme, other, _)] = suggested_merges(run, 1).itertuples(index=False)
            run, line = merge(run, int(theme), [int(other)])
        else:
            for theme in set(run.clustering.ids("doc")) - halves.keys():
                on_step(Step(CONTINUING, step / steps))
                halves[theme] = _halved(run, theme)
            theme = max(sorted(halves), key=lambda each: halves[each][2])
            members, parts, claim = halves.pop(theme)
            if claim < 0:
                return run, [*said, "No theme can be split any further."]
            run, line = split_off(run, theme, members, parts)
        said.append(line)
    return run, said


def _halved(run: Run, theme: int) -> tuple[np.ndarray, np.ndarray, float]:
    """The members that are free to move, their halves, and their claim; −1 if they have none."""
    members = np.flatnonzero((run.clustering.doc_labels == theme) & ~is_placed(run))
    if len(members) < 2:
        return members, members, -1.0
    parts, distinct = divided(run.features, members, 2)
    if not parts.any():
        return members, parts, -1.0
    return members, parts, max(distinct, 0.0) * len(members) ** _SIZE_POWER


def _found_in_other(run: Run, count: int, on_step: OnStep) -> tuple[Run, str]:
    members = np.flatnonzero(_is_waiting(run))
    on_step(Step(CONTINUING, 0.0))
    parts = divided(run.features, members, min(count, len(members)))[0]
    made = new_ids(run, "doc", int(parts.max()) + 1)
    labels = run.clustering.doc_labels.copy()
    labels[members] = np.array(made)[parts]
    run = regrouped(run, labels)
    return run, f"Made themes of what was in Other: {tally(run, labels[members])}."


def _is_waiting(run: Run) -> np.ndarray:
    return (run.clustering.doc_labels == OTHER) & ~is_placed(run)
