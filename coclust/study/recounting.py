"""More or fewer kept themes, with as little else changed as can be."""

import numpy as np

from coclust.algorithms.model import OTHER, OnStep, Step
from coclust.algorithms.teaching.splitting import divided
from coclust.analysis.suggested_merges import suggested_merges
from coclust.analysis.taught import is_placed
from coclust.run import Run
from coclust.study.edits.merging import merge
from coclust.study.edits.registry import new_ids
from coclust.study.edits.splitting import split_off
from coclust.study.regrouping import regrouped, title


def recounted(run: Run, count: int, on_step: OnStep) -> tuple[Run, list[str]]:
    """Merge the most alike themes, or halve those that gain most, until there are `count`."""
    said: list[str] = []
    halves: dict[int, tuple[np.ndarray, np.ndarray, float]] = {}
    steps = abs(count - len(run.clustering.ids("doc")))
    for step in range(steps):
        on_step(Step("Continuing from your themes", step / steps))
        if count < len(run.clustering.ids("doc")):
            [(theme, other, _)] = suggested_merges(run, 1).itertuples(index=False)
            run, line = merge(run, int(theme), [int(other)])
        else:
            for theme in {*run.clustering.ids("doc"), OTHER} - halves.keys():
                on_step(Step("Continuing from your themes", step / steps))
                halves[theme] = _halved(run, theme)
            theme = max(sorted(halves), key=lambda each: halves[each][2])
            members, parts, gain = halves.pop(theme)
            if gain < 0:
                return run, [*said, "No theme can be split any further."]
            run, line = _new_theme(run, theme, members, parts)
        said.append(line)
    return run, said


def _halved(run: Run, theme: int) -> tuple[np.ndarray, np.ndarray, float]:
    """The members that are free to move, their halves, and the gain; −1 if they have none."""
    members = np.flatnonzero((run.clustering.doc_labels == theme) & ~is_placed(run))
    if len(members) < 2:
        return members, members, -1.0
    parts, gain = divided(run.features, members, 2)
    if not parts.any():
        return members, parts, -1.0
    # Strays differ from each other the most, but are the last place to look for a theme.
    return members, parts, 0.0 if theme == OTHER else max(gain, 0.0)


def _new_theme(run: Run, theme: int, members: np.ndarray, parts: np.ndarray) -> tuple[Run, str]:
    if theme != OTHER:
        return split_off(run, theme, members, parts)
    [made] = new_ids(run, "doc", 1)
    labels = run.clustering.doc_labels.copy()
    labels[members[parts == 1]] = made
    run = regrouped(run, labels)
    return run, f"Found {title(run, made)} in Other."
