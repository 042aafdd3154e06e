"""Making one theme several."""

import numpy as np

from coclust.algorithms.closeness import Space
from coclust.algorithms.splitting import divided
from coclust.errors import InputError
from coclust.limits import MAX_DOC_CLUSTERS
from coclust.messages import counted
from coclust.run import Run
from coclust.study.edits.registry import edit, live_id, new_ids
from coclust.study.regrouping import regrouped, renamed_mentions, title
from coclust.themes.learning.examples import is_placed, places


@edit
def split(run: Run, theme: int, parts: int = 2, sub_themes: bool = False) -> tuple[Run, str]:
    """One part keeps the id and what the user placed, unless all parts become its sub-themes."""
    theme, themes = live_id(run, "doc", theme), run.themes
    if theme in themes.parents.values():
        raise InputError(f"{title(run, theme)} has sub-themes. Split one of those.")
    if sub_themes and theme in themes.parents:
        raise InputError("A sub-theme cannot have sub-themes, but it can be split into new ones.")
    if not isinstance(parts, int) or not 2 <= parts <= MAX_DOC_CLUSTERS:
        raise InputError(f"A theme splits into 2 to {MAX_DOC_CLUSTERS} parts, not {parts!r}.")
    members = np.flatnonzero(run.clustering.doc_labels == theme)
    if len(members) < parts:
        raise InputError(
            f"{title(run, theme)} has {counted(len(members), 'document')}, "
            f"too few for {parts} parts."
        )
    found, _ = divided(run.features, members, parts)
    if not found.any():
        raise InputError(f"The documents of {title(run, theme)} are too much alike to split.")
    if sub_themes:
        return _into_sub_themes(run, theme, members, found)
    return split_off(run, theme, members, found)


def split_off(run: Run, theme: int, members: np.ndarray, parts: np.ndarray) -> tuple[Run, str]:
    """Give all of `parts` but one a new id."""
    themes, pinned = run.themes, is_placed(run)[members]
    staying = np.bincount(parts[pinned]).argmax() if pinned.any() else 0
    leaving = (parts != staying) & ~pinned
    if not leaving.any():
        raise InputError(
            f"You placed the documents that would leave {title(run, theme)}, so they stay. "
            "Move them, or split it into sub-themes."
        )
    kinds, numbers = np.unique(parts[leaving], return_inverse=True)
    made = list(new_ids(run, "doc", len(kinds)))
    labels = run.clustering.doc_labels.copy()
    labels[members[leaving]] = np.array(made)[numbers]
    siblings = dict.fromkeys(made, themes.parents[theme]) if theme in themes.parents else {}
    after = regrouped(
        run,
        labels,
        parents={**themes.parents, **siblings},
        removed_mentions=_denied(run, theme, made),
    )
    return after, f"Split {_sized(after, made)} off {title(run, theme)}."


def _into_sub_themes(
    run: Run, theme: int, members: np.ndarray, parts: np.ndarray
) -> tuple[Run, str]:
    themes, made = run.themes, list(new_ids(run, "doc", int(parts.max()) + 1))
    labels = run.clustering.doc_labels.copy()
    labels[members] = np.array(made)[parts]
    homes = np.full(len(labels) + 1, made[0])  # the last is for documents that take no part
    homes[:-1] = np.array(made)[Space.of(run.features).mean_cosines(labels)[:, made].argmax(axis=1)]
    homes[members] = labels[members]
    home = homes[places(run, range(len(run.corpus.ids)))].tolist()
    added = {
        row: renamed_mentions({row: each}, {theme: home[row]})[row]
        for row, each in themes.added_mentions.items()
    }
    after = regrouped(
        run,
        labels,
        parents={**themes.parents, **dict.fromkeys(made, theme)},
        placed={row: home[row] if each == theme else each for row, each in themes.placed.items()},
        set_aside={row: made[0] if n == theme else n for row, n in themes.set_aside.items()},
        added_mentions=added,
        removed_mentions=_denied(run, theme, made),
    )
    return after, f"Split {title(run, theme)} into the sub-themes {_sized(after, made)}."


def _denied(run: Run, theme: int, made: list[int]) -> dict[int, tuple[int, ...]]:
    """What is not about a theme is about none of its parts."""
    return {
        row: (*denied, *made) if theme in denied else denied
        for row, denied in run.themes.removed_mentions.items()
    }


def _sized(run: Run, themes: list[int]) -> str:
    labels = run.clustering.doc_labels
    return " and ".join(f"{title(run, each)} ({(labels == each).sum():,})" for each in themes)
