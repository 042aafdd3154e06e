"""Making one theme several."""

import numpy as np

from coclust.algorithms.closeness import Space
from coclust.algorithms.splitting import divided
from coclust.analysis.documents.search import any_of
from coclust.analysis.words.lookup import find_word
from coclust.errors import InputError
from coclust.limits import MAX_DOC_CLUSTERS
from coclust.messages import counted
from coclust.run import Run
from coclust.themes.edits.labels import (
    labels_of,
    live_number,
    relabelled,
    title,
    with_new,
    with_themes,
)
from coclust.themes.learning.examples import hits, is_placed
from coclust.themes.verdicts import Verdict

_TELLING_SHARE = 0.15  # of a part's documents must use a name's words for those to decide


def split(run: Run, theme: int, parts: int = 2, sub_themes: bool = False) -> tuple[Run, str]:
    """One part keeps the number and what the user placed, unless all become sub-themes."""
    theme, themes = live_number(run, "doc", theme), run.themes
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
        return into_sub_themes(run, theme, members, found)
    return split_off(run, theme, members, found)


def split_off(run: Run, theme: int, members: np.ndarray, parts: np.ndarray) -> tuple[Run, str]:
    """Give all of `parts` but one a new number."""
    pinned = is_placed(run)[members]
    leaving = (parts != _staying(run, theme, members, parts)) & ~pinned
    if not leaving.any():
        raise InputError(
            f"You placed the documents that would leave {title(run, theme)}, so they stay. "
            "Move them, or split it into sub-themes."
        )
    kinds, numbers = np.unique(parts[leaving], return_inverse=True)
    after, made = _with_parts(run, theme, len(kinds), run.themes.parents.get(theme))
    labels = labels_of(run, "doc")
    labels[members[leaving]] = np.array(made)[numbers]
    after = relabelled(after, "doc", labels)
    return after, f"Split {_sized(after, made)} off {title(run, theme)}."


def _staying(run: Run, theme: int, members: np.ndarray, parts: np.ndarray) -> int:
    """The part that the theme's name is about.

    The surest sign goes first: the documents that the user placed, the words of its definition and
    name, and the documents that it had before it took in others. With no sign, it is the largest.
    """
    record, sizes = run.themes.of("doc", theme), np.bincount(parts)
    if (pinned := is_placed(run)[members]).any():
        return int(np.bincount(parts[pinned]).argmax())
    named = [any_of([each]) for each in record.name.split() if find_word(run, each) is not None]
    found = hits(run, [*named, *(record.definition.words if record.definition else ())]) > 0
    shares = np.bincount(parts, found[members]) / sizes
    first, second = np.sort(shares)[::-1][:2]
    if first >= _TELLING_SHARE and first > 2 * second:
        return int(shares.argmax())
    namesakes = np.isin(run.themes.documents[run.matrix.rows[members]], record.namesakes)
    return int((np.bincount(parts, namesakes) if namesakes.any() else sizes).argmax())


def _with_parts(run: Run, theme: int, count: int, parent: int | None) -> tuple[Run, list[int]]:
    """What is not about a theme is about none of its parts."""
    run, made = with_new(run, "doc", count, parent=parent, split_from=theme)
    verdicts = run.themes.verdicts
    denied = [each.document for each in verdicts if each.theme == theme and not each.speaks]
    verdicts += tuple(Verdict(document, part, False) for document in denied for part in made)
    return with_themes(
        run, verdicts=verdicts, suggested=run.themes.suggested.without([theme])
    ), made


def into_sub_themes(
    run: Run, theme: int, members: np.ndarray, parts: np.ndarray
) -> tuple[Run, str]:
    after, made = _with_parts(run, theme, int(parts.max()) + 1, theme)
    labels = labels_of(run, "doc")
    labels[members] = np.array(made)[parts]
    after = handed_down(relabelled(after, "doc", labels), theme)
    return after, f"Split {title(run, theme)} into the sub-themes {_sized(after, made)}."


def handed_down(run: Run, parent: int) -> Run:
    """A parent's own documents and verdicts go to the nearest of its sub-themes."""
    themes, labels = run.themes, labels_of(run, "doc")
    parts = np.array(themes.sub_themes(parent))
    cosines = np.full((len(labels), themes.next_number("doc")), -1.0)
    cosines[:, : labels.max() + 1] = Space.of(run.features).mean_cosines(labels)
    homes = np.where(np.isin(labels, parts), labels, parts[cosines[:, parts].argmax(axis=1)])
    home_of = dict(zip(themes.ids_of(run.matrix.rows), homes.tolist(), strict=True))
    verdicts = {}
    for each in sorted(themes.verdicts, key=lambda each: each.main):
        if each.theme == parent and each.speaks:
            each = Verdict(each.document, home_of.get(each.document, int(parts[0])), main=each.main)
        verdicts[each.document, each.theme] = each
    after = with_themes(run, verdicts=tuple(verdicts.values()))
    return relabelled(after, "doc", np.where(labels == parent, homes, labels))


def _sized(run: Run, themes: list[int]) -> str:
    labels = run.clustering.doc_labels
    return " and ".join(f"{title(run, each)} ({(labels == each).sum():,})" for each in themes)
