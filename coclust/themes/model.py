"""What the user has made of a run's clusters: names, notes, teaching, and the edits so far.

A theme is named by its id, which is its label in the run's clustering and is never used again.
A document is named by its row in the corpus, and a word by its term.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from coclust.algorithms.model import OTHER, Side


@dataclass(frozen=True)
class Annotation:
    """What the user wrote about a cluster."""

    name: str = ""
    note: str = ""

    def joined(self, other: "Annotation") -> "Annotation":
        """This name stands, and whatever else `other` says is added to the note."""
        name = self.name or other.name
        other_name = f"Also named: {other.name}" if other.name not in ("", name) else ""
        added = [text for text in (other_name, other.note) if text not in self.note]
        return Annotation(name, "\n".join(filter(None, [self.note, *added])))


@dataclass(frozen=True)
class Edit:
    """One change, such that `Study.edit(verb, **arguments)` makes it again."""

    id: str
    verb: str
    arguments: Mapping[str, Any]  # plain JSON
    said: str  # what happened, for the history
    made: tuple[int, ...] = ()  # the ids of the themes that it added
    made_words: tuple[int, ...] = ()  # and of the word clusters


@dataclass(frozen=True)
class Definition:
    """What the user said that a theme is about."""

    words: tuple[str, ...] = ()  # each a search: a word, a phrase, refund*
    description: str = ""
    examples: tuple[str, ...] = ()  # texts from a codebook, which are not in the corpus

    def joined(self, other: "Definition") -> "Definition":
        return Definition(
            tuple(dict.fromkeys(self.words + other.words)),
            "\n".join(dict.fromkeys(filter(None, [self.description, other.description]))),
            tuple(dict.fromkeys(self.examples + other.examples)),
        )


@dataclass(frozen=True)
class Check:
    """The user's verdict on a document in a theme."""

    document: int
    theme: int
    fits: bool
    random: bool = False  # only a random draw says anything about the theme's other members


@dataclass(frozen=True, eq=False)
class Themes:
    key: str = ""  # the same through every edit, and in every copy
    origin: str = ""  # the id of the run that they started as
    annotations: Mapping[tuple[Side, int], Annotation] = field(default_factory=dict)
    # For each id that is out of use, the one that took its members, or −1 if none did.
    retired: Mapping[tuple[Side, int], int] = field(default_factory=dict)
    hidden_words: tuple[str, ...] = ()  # terms that no card or name shows
    starred: tuple[int, ...] = ()  # the documents to quote in the report
    edits: tuple[Edit, ...] = ()
    # Each document that the user placed, and its theme or OTHER. Nothing else may move it.
    placed: Mapping[int, int] = field(default_factory=dict)
    # For a document, the themes that the user says it does, or does not, speak of.
    added_mentions: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    removed_mentions: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    definitions: Mapping[int, Definition] = field(default_factory=dict)
    # Each sub-theme's parent. A parent keeps its id and name, and its members are theirs.
    parents: Mapping[int, int] = field(default_factory=dict)
    checks: tuple[Check, ...] = ()
    # The last theme of each document that takes no part for now, such as a filtered one.
    set_aside: Mapping[int, int] = field(default_factory=dict)

    def known_ids(self, side: Side) -> set[int]:
        """Every id that is spoken of here, whether or not it has members."""
        ids = {each for own, each in (*self.annotations, *self.retired) if own == side}
        if side == "doc":
            ids.update(self.definitions, self.parents, self.parents.values())
            ids.update(self.placed.values(), self.set_aside.values())
        return ids - {OTHER}


NO_THEMES = Themes()
