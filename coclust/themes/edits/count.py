"""More or fewer kept themes, with as little else changed as can be."""

import numpy as np

from coclust.algorithms.model import OTHER
from coclust.algorithms.splitting import divided
from coclust.algorithms.strays import MOST_OTHER
from coclust.errors import InputError
from coclust.progress import OnStep, Step, ignore_step
from coclust.run import Run
from coclust.themes.edits.labels import (
    relabelled,
    tally,
    with_new,
)
from coclust.themes.edits.merge import merge
from coclust.themes.edits.split import split_off
from coclust.themes.learning.examples import is_placed
from coclust.themes.likeness import suggested_merges

CONTINUING = "Continuing from your themes"
_SIZE_POWER = 0.4  # a large theme is split sooner than a small one with halves as distinct


def recounted(
    run: Run, count: int, on_step: OnStep, merge_named: bool = False
) -> tuple[Run, list[str]]:
    """Merge the most alike themes, or halve the least uniform, until there are `count`.

    Themes without a name go first, and one with a name only with `merge_named`.
    """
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
            theme, other = _next_to_merge(run)
            if run.themes.of("doc", other).is_named and not merge_named:
                left = len(run.clustering.ids("doc"))
                return run, [*said, f"{left} themes are left, as you have named them all."]
            run, line = merge(run, theme, [other])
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


def merge_down(run: Run, count: int) -> tuple[Run, str]:
    """Merge the most alike themes until there are `count`, whether or not they have names."""
    if not isinstance(count, int) or not 0 < count < len(run.clustering.ids("doc")):
        raise InputError(f"There are not more than {count!r} themes.")
    run, said = recounted(run, count, ignore_step, merge_named=True)
    return run, " ".join(said)


def _next_to_merge(run: Run) -> tuple[int, int]:
    """The theme that lives on, and the one that goes."""

    def is_named(theme: int) -> bool:
        return run.themes.of("doc", theme).is_named

    table = suggested_merges(run, len(run.clustering.ids("doc")) ** 2)
    pairs = [
        sorted(pair, key=is_named, reverse=True)
        for pair in table[["theme", "other"]].to_numpy().tolist()
    ]
    theme, other = min(pairs, key=lambda pair: is_named(pair[1]))
    return theme, other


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
    run, made = with_new(run, "doc", int(parts.max()) + 1)
    labels = run.clustering.doc_labels.copy()
    labels[members] = np.array(made)[parts]
    run = relabelled(run, "doc", labels)
    return run, f"Made themes of what was in Other: {tally(run, labels[members])}."


def _is_waiting(run: Run) -> np.ndarray:
    return (run.clustering.doc_labels == OTHER) & ~is_placed(run) & run.features.speaking
