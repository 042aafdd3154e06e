"""The user's word on single documents: where they belong, what they mention, and stars."""

import numpy as np

from coclust.algorithms.model import OTHER
from coclust.errors import InputError
from coclust.messages import counted
from coclust.run import Run
from coclust.themes.edits.labels import (
    chosen,
    emptied,
    labels_of,
    leaf,
    relabelled,
    title,
    with_themes,
)
from coclust.themes.learning.examples import places
from coclust.themes.verdicts import STAR, placing, saying


def move(run: Run, documents: list[int], to: int | None) -> tuple[Run, str]:
    """Place documents for good. None is Other."""
    rows, theme = _some(run, documents), OTHER if to in (None, OTHER) else leaf(run, to)
    after = placed(run, rows, theme)
    staying = (run.clustering.doc_labels[places(run, rows)] == theme).all()
    said = f"Kept {_named(rows)} in" if staying else f"Moved {_named(rows)} to"
    return after, " ".join([f"{said} {title(run, theme)}.", *emptied(run, after)])


def mention(run: Run, documents: list[int], theme: int, present: bool = True) -> tuple[Run, str]:
    """A document that is said not to mention its main theme goes to Other."""
    rows, theme, themes = _some(run, documents), leaf(run, theme), run.themes
    if not present:
        after = _denied(run, rows, theme)
        said = f"Removed the mention of {title(run, theme)} from {_named(rows)}."
        return after, " ".join([said, *emptied(run, after)])
    after = with_themes(run, verdicts=saying(themes.verdicts, themes.ids_of(rows), theme, True))
    return after, f"Added a mention of {title(run, theme)} to {_named(rows)}."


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
    themes, drawn = run.themes, set()
    for row, label in zip(rows, run.clustering.doc_labels[places(run, rows)], strict=True):
        is_judged = any(each.theme == theme for each in themes.by_row.get(row, ()))
        if label != theme and not is_judged:
            raise InputError(f"Document {row} is not in {title(run, theme)}.")
        if random and label == theme and row not in themes.placed:
            drawn.update(themes.ids_of([row]))
    after = placed(run, rows, theme) if fits else _denied(run, rows, theme)
    verdict = f"{'fits' if fits else 'does not fit'} {title(run, theme)}"
    if target is not None and not fits:
        after = placed(after, rows, target)
        verdict += f", and belongs in {title(run, target)}"
    # A verdict leaves the theme's other documents as they were sampled, however small it is.
    drawn.update(each.document for each in themes.verdicts if each.random and each.theme == theme)
    verdicts = (
        each._replace(random=each.document in drawn) if each.theme == theme else each
        for each in after.themes.verdicts
    )
    after = with_themes(after, verdicts=tuple(verdicts))
    return after, " ".join([f"Checked {_named(rows)}: {verdict}.", *emptied(run, after)])


def star(run: Run, documents: list[int]) -> tuple[Run, str]:
    ids = run.themes.ids_of(chosen(run, documents))
    after = with_themes(run, verdicts=saying(run.themes.verdicts, ids, STAR, True))
    return after, f"Starred {_named(ids)}."


def unstar(run: Run, documents: list[int]) -> tuple[Run, str]:
    ids = set(run.themes.ids_of(set(documents) & set(run.themes.starred)))
    verdicts = (
        each for each in run.themes.verdicts if each.theme != STAR or each.document not in ids
    )
    return with_themes(run, verdicts=tuple(verdicts)), f"Took the star off {_named([*ids])}."


def placed(run: Run, rows: list[int], theme: int) -> Run:
    labels, themes = labels_of(run, "doc"), run.themes
    labels[places(run, rows)] = theme
    verdicts = placing(themes.verdicts, themes.ids_of(rows), theme)
    return relabelled(with_themes(run, verdicts=verdicts), "doc", labels)


def _denied(run: Run, rows: list[int], theme: int) -> Run:
    themes, labels = run.themes, run.clustering.doc_labels
    leaving = np.isin(run.matrix.rows, rows) & (labels == theme)
    verdicts = saying(themes.verdicts, themes.ids_of(rows), theme, False)
    return relabelled(with_themes(run, verdicts=verdicts), "doc", np.where(leaving, OTHER, labels))


def _some(run: Run, documents: list[int]) -> list[int]:
    if not documents:
        raise InputError("Choose at least one document.")
    return chosen(run, documents)


def _named(rows: list[int]) -> str:
    return counted(len(rows), "document")
