"""What the user said about single documents: one table, with a row for each document and theme.

A document is named by its permanent id, so a verdict outlives the document's absence.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from coclust.algorithms.model import OTHER

STAR = -2  # in place of a theme: the report should quote this document
CODED = -3  # in place of a theme: the user has said all that this document speaks of


class Verdict(NamedTuple):
    document: int
    theme: int  # its number, OTHER, STAR or CODED
    speaks: bool = True  # whether the document speaks of the theme
    main: bool = False  # whether that is its main theme. Such a document is "placed"
    # On a theme: it was drawn from that theme's members. On CODED: from all documents, by the user.
    random: bool = False


Verdicts = tuple[Verdict, ...]
WHOLE = -1  # in place of a part


class ToneVerdict(NamedTuple):
    """It is about words and names no theme, so it holds whatever becomes of the themes."""

    document: int
    part: int  # its place among the document's parts, or WHOLE
    tone: int  # −1, 0 or 1


ToneVerdicts = tuple[ToneVerdict, ...]


def with_tones(tones: ToneVerdicts, added: Iterable[ToneVerdict]) -> ToneVerdicts:
    return tuple({(each.document, each.part): each for each in (*tones, *added)}.values())


def placing(verdicts: Verdicts, documents: Collection[int], theme: int) -> Verdicts:
    """With `theme` as the main one of `documents`. What was coded or drawn stays on record."""
    chosen, coded = set(documents), {each.document for each in verdicts if each.theme == CODED}
    kept = (
        each._replace(main=False) if each.document in chosen else each
        for each in verdicts
        if not (each.document in chosen and each.main)
        or each.random
        or (each.document in coded and each.theme != OTHER)
    )
    return _with(kept, (Verdict(document, theme, main=True) for document in documents))


def saying(verdicts: Verdicts, documents: Collection[int], theme: int, speaks: bool) -> Verdicts:
    """With the word that `documents` do, or do not, speak of `theme`."""
    placed = {each.document for each in verdicts if speaks and each.main and each.theme == theme}
    return _with(verdicts, (Verdict(each, theme, speaks, each in placed) for each in documents))


def coding(
    verdicts: Verdicts,
    codes: Mapping[int, Sequence[int]],
    among: Sequence[int],
    is_whole: bool,
    random: bool,
) -> Verdicts:
    """With a yes or a no on each theme `among` these, for each document of `codes`.

    A document's first code is its main theme. One without any is placed in Other, if the list of
    themes `is_whole`.
    """
    placed = {document for document, own in codes.items() if own or is_whole}
    kept = (
        each._replace(main=False) if each.document in placed else each
        for each in verdicts
        if not (each.document in placed and each.theme == OTHER)
    )
    added = [
        Verdict(document, theme, theme in own, theme in own[:1])
        for document, own in codes.items()
        for theme in among
    ]
    added += [Verdict(document, OTHER, main=True) for document in placed if not codes[document]]
    return _with(kept, [*added, *(Verdict(each, CODED, random=random) for each in codes)])


def inherited(verdicts: Verdicts, heirs: Mapping[int, int]) -> Verdicts:
    """After some themes went into their `heirs`, or were given up for OTHER.

    A document that is not about one part may still be about the whole, so only a yes is passed on.
    """
    kept = {(each.document, each.theme): each for each in verdicts if each.theme not in heirs}
    for each in verdicts:
        if each.speaks and (heir := heirs.get(each.theme, OTHER)) != OTHER:
            held = kept.get((each.document, heir))
            if not (held and held.speaks and held.main >= each.main):
                kept[each.document, heir] = Verdict(each.document, heir, main=each.main)
    return tuple(kept.values())


def _with(verdicts: Iterable[Verdict], added: Iterable[Verdict]) -> Verdicts:
    """A change of mind about a random draw counts once, and is still a random draw."""
    table = {(each.document, each.theme): each for each in verdicts}
    for each in added:
        held = table.get((each.document, each.theme))
        is_drawn = held and held.random
        table[each.document, each.theme] = each._replace(random=True) if is_drawn else each
    return tuple(table.values())
