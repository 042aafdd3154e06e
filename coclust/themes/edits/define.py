"""Themes that the user defines: by words, examples, a word cluster or a description."""

from collections.abc import Sequence

import numpy as np

from coclust.algorithms.learning.beliefs import beliefs
from coclust.analysis.documents.search import any_of
from coclust.analysis.words.tables import top_words
from coclust.errors import InputError
from coclust.features.weights import indicator
from coclust.messages import counted
from coclust.run import Run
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
)
from coclust.themes.edits.names import LONGEST_NOTE, rename
from coclust.themes.learning.examples import (
    guidance_of,
    hits,
    is_barred,
    is_placed,
    places,
    run_neighbourhood,
    stand_ins,
)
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
) -> tuple[Run, str]:
    """None keeps what is there. The theme takes what it now finds, and gives nothing up."""
    theme = leaf(run, theme)
    after = _defined(run, theme, words, examples, description, cluster)
    return after, said_taken(run, after, f"Defined {title(run, theme)}.")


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
) -> Run:
    held = run.themes.definitions.get(theme, Definition())
    definition = checked_definition(
        held.words if words is None else words,
        held.description if description is None else description,
        held.examples,
    )
    run = with_fields(run, "doc", theme, definition=definition)
    run = taking(placed(run, chosen(run, examples), theme), [theme])
    return (
        run if cluster is None else _taking_cluster(run, theme, live_number(run, "word", cluster))
    )


def taking(run: Run, takers: list[int]) -> Run:
    """A document goes to the taker whose words find it most, unless its own theme's do as well."""
    definitions, labels = run.themes.definitions, run.clustering.doc_labels.copy()
    free, barred = ~is_placed(run), is_barred(run, takers)
    claims = np.zeros(len(labels), int)
    for theme, definition in definitions.items():
        claims[labels == theme] = hits(run, definition.words)[labels == theme]
    described = {}
    for column, theme in enumerate(takers):
        found = hits(run, definitions[theme].words)
        alike, near = stand_ins(run, definitions[theme])
        found[alike] += 1
        taken = free & ~barred[:, column] & (found > claims)
        labels[taken], claims[taken] = theme, found[taken]
        if len(alike):
            described[theme] = near
    run = relabelled(run, "doc", labels)
    if not described:
        return run
    # A description finds a few documents, and those find the rest.
    guidance, ids = guidance_of(run)
    believed = ids[beliefs(run_neighbourhood(run), guidance).argmax(axis=1)]
    drawn = np.any([near & (believed == theme) for theme, near in described.items()], axis=0)
    taken = free & (claims == 0) & drawn
    return relabelled(run, "doc", np.where(taken, believed, labels))


def _taking_cluster(run: Run, theme: int, cluster: int) -> Run:
    """Take the documents that use this word cluster beyond its usual share more than any other."""
    word_labels = run.clustering.word_labels
    card = top_words(run, "word", _CLUSTER_WORDS).get(cluster)
    if word_labels is None or not card:
        raise InputError(f"Word cluster {cluster} shows no words.")
    given = Definition(tuple(any_of([word]) for word in card))
    mass = (run.features.word_joint @ indicator(word_labels).T).toarray()
    excess = mass / mass.sum(axis=1, keepdims=True) - mass.sum(axis=0)
    strongest = excess[:, : word_labels.max() + 1].max(axis=1)
    # One word from the cluster's fringe says little.
    own_words = np.diff(run.matrix.counts[:, np.flatnonzero(word_labels == cluster)].indptr)
    taken = (excess[:, cluster] >= strongest) & ((own_words > 1) | (hits(run, given.words) > 0))
    taken &= ~is_placed(run) & ~is_barred(run, [theme])[:, 0]
    run = with_fields(run, "doc", theme, definition=run.themes.definitions[theme].joined(given))
    labels = np.where(taken, theme, run.clustering.doc_labels)
    return relabelled(run, "doc", labels)


def said_taken(run: Run, after: Run, opening: str) -> str:
    before = run.clustering.doc_labels
    sources = before[before != after.clustering.doc_labels]
    if not len(sources):
        return f"{opening} No document moved."
    took = f"It took {counted(len(sources), 'document')}, from {tally(run, sources)}."
    return " ".join([opening, took, *emptied(run, after)])
