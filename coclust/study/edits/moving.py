"""The user's word on single documents: where they belong, and what they mention."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from coclust.algorithms.model import OTHER
from coclust.errors import InputError
from coclust.messages import counted
from coclust.run import Run
from coclust.study.edits.registry import edit, with_themes
from coclust.study.regrouping import chosen, emptied, leaf, regrouped, title
from coclust.themes.learning.examples import places
from coclust.themes.model import Check


@edit
def move(run: Run, documents: list[int], to: int | None) -> tuple[Run, str]:
    """Place documents for good. None is Other."""
    rows, theme = _some(run, documents), OTHER if to in (None, OTHER) else leaf(run, to)
    after = placed(run, rows, theme)
    staying = (run.clustering.doc_labels[places(run, rows)] == theme).all()
    said = f"Kept {_named(rows)} in" if staying else f"Moved {_named(rows)} to"
    return after, " ".join([f"{said} {title(run, theme)}.", *emptied(run, after)])


@edit
def mention(run: Run, documents: list[int], theme: int, present: bool = True) -> tuple[Run, str]:
    """A document that is said not to mention its main theme goes to Other."""
    rows, theme, themes = _some(run, documents), leaf(run, theme), run.themes
    if not present:
        after = _denied(run, rows, theme)
        said = f"Removed the mention of {title(run, theme)} from {_named(rows)}."
        return after, " ".join([said, *emptied(run, after)])
    after = with_themes(
        run,
        added_mentions=_noted(themes.added_mentions, rows, theme, True),
        removed_mentions=_noted(themes.removed_mentions, rows, theme, False),
    )
    return after, f"Added a mention of {title(run, theme)} to {_named(rows)}."


@edit
def check(
    run: Run,
    documents: list[int],
    theme: int,
    fits: bool,
    to: int | None = None,
    random: bool = False,
) -> tuple[Run, str]:
    """What fits stays. What does not goes to `to`, or else waits in Other for Learn."""
    rows, theme = _some(run, documents), leaf(run, theme)
    target = to if to in (None, OTHER) else leaf(run, to)
    if target is not None and fits != (target == theme):
        raise InputError("A document either fits its theme or belongs elsewhere, not both.")
    earlier = {each.document: each for each in run.themes.checks if each.theme == theme}
    verdicts = []
    for row, label in zip(rows, run.clustering.doc_labels[places(run, rows)], strict=True):
        if row in earlier:  # a change of mind, which counts once
            verdicts.append(replace(earlier[row], fits=bool(fits)))
        elif label == theme:
            drawn = bool(random) and row not in run.themes.placed
            verdicts.append(Check(row, theme, bool(fits), drawn))
        else:
            raise InputError(f"Document {row} is not in {title(run, theme)}.")
    after = placed(run, rows, theme) if fits else _denied(run, rows, theme)
    verdict = f"{'fits' if fits else 'does not fit'} {title(run, theme)}"
    if target is not None and not fits:
        after = placed(after, rows, target)
        verdict += f", and belongs in {title(run, target)}"
    # Taken from `run`, since a verdict leaves the theme's other documents as they were sampled.
    others = [
        each for each in run.themes.checks if each.theme != theme or each.document not in rows
    ]
    after = with_themes(after, checks=(*others, *verdicts))
    return after, " ".join([f"Checked {_named(rows)}: {verdict}.", *emptied(run, after)])


def placed(run: Run, rows: list[int], theme: int) -> Run:
    labels = run.clustering.doc_labels.copy()
    labels[places(run, rows)] = theme
    return regrouped(
        run,
        labels,
        placed={**run.themes.placed, **dict.fromkeys(rows, theme)},
        removed_mentions=_noted(run.themes.removed_mentions, rows, theme, False),
    )


def _denied(run: Run, rows: list[int], theme: int) -> Run:
    themes, labels = run.themes, run.clustering.doc_labels
    leaving = np.isin(run.matrix.rows, rows) & (labels == theme)
    released = set(run.matrix.rows[leaving].tolist())
    return regrouped(
        run,
        np.where(leaving, OTHER, labels),
        placed={row: each for row, each in themes.placed.items() if row not in released},
        added_mentions=_noted(themes.added_mentions, rows, theme, False),
        removed_mentions=_noted(themes.removed_mentions, rows, theme, True),
    )


def _noted(
    mentions: Mapping[int, tuple[int, ...]], rows: list[int], theme: int, present: bool
) -> dict[int, tuple[int, ...]]:
    noted = dict(mentions)
    for row in rows:
        others = set(noted.pop(row, ())) - {theme}
        if themes := others | {theme} if present else others:
            noted[row] = tuple(sorted(themes))
    return noted


def _some(run: Run, documents: list[int]) -> list[int]:
    if not documents:
        raise InputError("Choose at least one document.")
    return chosen(run, documents)


def _named(rows: list[int]) -> str:
    return counted(len(rows), "document")
