"""Themes that the user defines: by words, examples, a word cluster or a description."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from coclust.algorithms.model import OTHER
from coclust.analysis.coding.described import stand_ins
from coclust.analysis.coding.judged import as_lists, ids_of, judged, stored_tables
from coclust.analysis.coding.plotted import in_bands, reach_of, reached
from coclust.analysis.documents.mentions import hit_table
from coclust.analysis.documents.search import any_of
from coclust.analysis.words.tables import top_words
from coclust.errors import InputError
from coclust.features.weights import indicator, reciprocal
from coclust.messages import counted
from coclust.run import Run
from coclust.themes.edits.dissolve import allowed_homes
from coclust.themes.edits.documents import placed
from coclust.themes.edits.labels import (
    chosen,
    emptied,
    leaf,
    live_number,
    relabelled,
    tally,
    title,
    with_fields,
    with_new,
    with_themes,
)
from coclust.themes.edits.names import LONGEST_NOTE, rename
from coclust.themes.learning.examples import hits, is_placed, places
from coclust.themes.model import Definition

_CLUSTER_WORDS = 8  # of a word cluster's card, that go into the definition
_MOST_ENTRIES = 500


def add_theme(
    run: Run,
    name: str = "",
    words: Sequence[str] = (),
    examples: Sequence[int] = (),
    description: str = "",
    cluster: int | None = None,
    note: str = "",
    documents: Sequence[int] = (),
) -> tuple[Run, str]:
    """`examples` are placed for good; `documents` only start in the theme."""
    after, theme = started(run, name, note)
    after = _defined(after, theme, words, examples, description, cluster)
    docs = places(run, chosen(run, documents))
    labels = after.clustering.doc_labels.copy()
    labels[docs[~is_placed(after)[docs]]] = theme
    after = relabelled(after, "doc", labels)
    if not (name.strip() or note.strip()) and theme not in after.clustering.ids("doc"):
        raise InputError("A theme without documents needs a name.")
    return after, said_taken(run, after, f"Added {title(after, theme)}.")


def define(
    run: Run,
    theme: int,
    words: Sequence[str] | None = None,
    examples: Sequence[int] = (),
    description: str | None = None,
    cluster: int | None = None,
    only: bool | None = None,
) -> tuple[Run, str]:
    """None keeps what is there. The theme takes what it now finds, and if `only`, keeps no more."""
    theme = leaf(run, theme)
    after = _defined(run, theme, words, examples, description, cluster, only)
    opening = f"Defined {title(run, theme)}{', strictly' * (theme in after.themes.strict)}."
    return after, said_taken(run, after, opening, giver=theme)


def started(run: Run, name: str, note: str = "") -> tuple[Run, int]:
    run, [theme] = with_new(run, "doc", definition=Definition())
    return rename(run, theme, name, note)[0], theme


def checked_definition(
    words: Sequence[str], description: str, examples: Sequence[str]
) -> Definition:
    if isinstance(words, str) or len(words) + len(examples) > _MOST_ENTRIES:
        raise InputError(f"A definition takes a list of at most {_MOST_ENTRIES} words or examples.")
    for text in (*words, description, *examples):
        if not isinstance(text, str) or len(text) > LONGEST_NOTE:
            raise InputError(
                f"A word or a description must be a text of at most {LONGEST_NOTE:,} characters."
            )

    def tidy(texts: Sequence[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(" ".join(text.split()) for text in texts if text.strip()))

    return Definition(tidy(words), description.strip(), tidy(examples))


def _defined(
    run: Run,
    theme: int,
    words: Sequence[str] | None,
    examples: Sequence[int],
    description: str | None,
    cluster: int | None,
    only: bool | None = None,
) -> Run:
    held = run.themes.definitions.get(theme, Definition())
    definition = checked_definition(
        held.words if words is None else words,
        held.description if description is None else description,
        held.examples,
    )
    definition = replace(definition, only=held.only if only is None else bool(only))
    run = placed(
        with_fields(run, "doc", theme, definition=definition), chosen(run, examples), theme
    )
    if cluster is not None:
        run = _taking_cluster(run, theme, live_number(run, "word", cluster))
    is_blank = run.themes.definitions[theme].is_blank and not judged(run).yes[:, theme].any()
    if definition.only and is_blank:
        raise InputError("A strict theme needs words, a description or examples to match.")
    return taking(run, [theme], [theme])


def taking(run: Run, takers: list[int], spreading: Collection[int]) -> Run:
    """A document goes to the taker whose words find it most, unless its own theme's do as well.

    Those that are `spreading` also take what is like their descriptions and written examples. A
    strict taker then lets go of all else.
    """
    definitions, labels, said = (
        run.themes.definitions,
        run.clustering.doc_labels.copy(),
        judged(run),
    )
    claims = np.zeros(len(labels), int)
    for theme, definition in definitions.items():
        claims[labels == theme] = hits(run, definition.words)[labels == theme]
    for theme in takers:
        found = hits(run, definitions[theme].words)
        taken = ~said.placed & ~said.no[:, theme] & (found > claims)
        labels[taken], claims[taken] = theme, found[taken]
    alike = _alike(run, takers, spreading)
    best = (alike * ~said.no).argmax(axis=1) if takers else labels
    is_settled = said.placed | (claims > 0) | np.isin(labels, [*{*takers} - {*spreading}])
    taken = (alike * ~said.no).any(axis=1) & ~is_settled & np.isin(best, list(spreading))
    labels[taken] = best[taken]
    alike[:, [*{*takers} - {*spreading}]] = 0
    strict = [theme for theme in takers if definitions[theme].only]
    run = _suggesting(run, alike > 0, strict)
    matching = hit_table(run) | (alike > 0) | said.yes
    leaving = np.flatnonzero(np.isin(labels, strict) & ~matching[np.arange(len(labels)), labels])
    labels[leaving] = OTHER
    run = relabelled(run, "doc", labels)
    if len(leaving):
        homes = allowed_homes(run, leaving)
        labels[leaving] = np.where(np.isin(homes, strict), OTHER, homes)
        run = relabelled(run, "doc", labels)
    return run


def _alike(run: Run, takers: list[int], spreading: Collection[int]) -> np.ndarray:
    """Documents x themes: how surely each taker's texts reach a document, or 0.

    A description finds a few documents, and those find the rest, as in Learn.
    """
    examples, definitions = hit_table(run).copy(), run.themes.definitions
    alike, written = np.zeros(examples.shape), np.zeros(examples.shape, bool)
    for theme in takers:
        written[:, theme] = stand_ins(run, definitions[theme])
    if not written[:, list(spreading)].any():
        return alike
    examples |= written
    themes = [theme for theme in takers if examples[:, theme].any()]
    found = reach_of(run, examples[:, themes])
    for band, points in in_bands(run, np.arange(len(alike))):
        alike[band[:, None], themes] = reached(run, found, points)
    # Words alone take what they find and no more, until Learn.
    alike[:, [each for each in themes if not written[:, each].any()]] = 0
    return np.where(written, 2, alike)


def _suggesting(run: Run, found: np.ndarray, strict: list[int]) -> Run:
    """Where suggestions are stored, what was `found` joins them. A strict theme has no others."""
    stored, ids = run.themes.suggested, ids_of(run)
    grown = [n for n in np.flatnonzero(found.any(axis=0)).tolist() if n not in strict]
    grown = grown if stored.drafted else []
    if not (grown or strict):
        return run
    drafted, shown = (each | found for each in stored_tables(run))
    learnt = as_lists(shown, ids, [each for each in grown if each in stored.learnt])
    lists = {**as_lists(drafted, ids, grown), **as_lists(found, ids, strict)}
    return with_themes(run, suggested=stored.without(strict).written(ids, lists, learnt))


def _taking_cluster(run: Run, theme: int, cluster: int) -> Run:
    """Take the documents that use this word cluster beyond its usual share more than any other."""
    word_labels = run.clustering.word_labels
    card = top_words(run, "word", _CLUSTER_WORDS).get(cluster)
    if word_labels is None or not card:
        raise InputError(f"Word cluster {cluster} shows no words.")
    given = Definition(tuple(any_of([word]) for word in card))
    mass = (run.features.word_joint @ indicator(word_labels).T).toarray()
    excess = mass * reciprocal(mass.sum(axis=1, keepdims=True)) - mass.sum(axis=0)
    strongest = excess[:, : word_labels.max() + 1].max(axis=1)
    # One word from the cluster's fringe says little.
    own_words = np.diff(run.matrix.counts[:, np.flatnonzero(word_labels == cluster)].indptr)
    taken = (excess[:, cluster] >= strongest) & ((own_words > 1) | (hits(run, given.words) > 0))
    taken &= ~is_placed(run) & ~judged(run).no[:, theme]
    run = with_fields(run, "doc", theme, definition=run.themes.definitions[theme].joined(given))
    labels = np.where(taken, theme, run.clustering.doc_labels)
    return relabelled(run, "doc", labels)


def said_taken(
    run: Run, after: Run, opening: str, giver: int | None = None, tell_emptied: bool = True
) -> str:
    before, labels = run.clustering.doc_labels, after.clustering.doc_labels
    left, came = ((before != labels) & is_own for is_own in (before == giver, before != giver))
    said = [opening] if left.any() or came.any() else [opening, "No document moved."]
    if came.any():
        said.append(f"It took {counted(came.sum(), 'document')}, from {tally(run, before[came])}.")
    if left.any():
        said.append(f"It let {left.sum():,} go, to {tally(after, labels[left])}.")
    return " ".join([*said, *emptied(run, after) * tell_emptied])
