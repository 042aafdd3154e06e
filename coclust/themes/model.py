"""What the user has made of a run's clusters: their records, and the verdicts on documents.

The run's labels are the suggestions. They always agree with the verdicts here, which lie over them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from coclust.algorithms.model import OTHER, Side
from coclust.themes.suggested import Suggested, no_ids
from coclust.themes.verdicts import CODED, STAR, ToneVerdicts, Verdict, Verdicts

SIDES: tuple[Side, ...] = ("doc", "word")
ALSO_NAMED = "Also named: "  # opens the line of a note that keeps a merged theme's name


@dataclass(frozen=True)
class Definition:
    """What the user said that a theme is about."""

    words: tuple[str, ...] = ()  # each a search: a word, a phrase, refund*
    description: str = ""
    examples: tuple[str, ...] = ()  # texts from a codebook, which are not in the corpus
    only: bool = False  # a strict theme holds what matches, and nothing that is merely like it

    @property
    def is_blank(self) -> bool:
        return not (self.words or self.description or self.examples)

    def joined(self, other: "Definition") -> "Definition":
        return Definition(
            tuple(dict.fromkeys(self.words + other.words)),
            "\n".join(dict.fromkeys(filter(None, [self.description, other.description]))),
            tuple(dict.fromkeys(self.examples + other.examples)),
            self.only or other.only,
        )


@dataclass(frozen=True)
class Theme:
    """The record of a theme, or of a word cluster. It stays when the theme is given up."""

    key: str = ""  # the same in every copy of the study, where the number may differ
    name: str = ""
    note: str = ""
    definition: Definition | None = None
    parent: int | None = None  # a parent has no documents of its own: it is its sub-themes' sum
    heir: int | None = None  # once it is given up: the theme that took its place, or OTHER
    split_from: int | None = None
    # Some ids of the documents that it had before it took in another theme. Its name is for those.
    namesakes: tuple[int, ...] = ()

    @property
    def is_named(self) -> bool:
        """Whether the user has written anything on it."""
        return bool(self.name or self.note or self.definition)

    def beside(self, name: str, note: str) -> "Theme":
        """This name stands, and whatever else is said is added to the note."""
        kept = self.name or name
        also = ALSO_NAMED + name if name not in ("", kept) else ""
        return replace(self, name=kept, note=both_texts(self.note, f"{also}\n{note}"))


@dataclass(frozen=True, eq=False)
class Absent:
    """The last labels of what takes no part for now, such as filtered rows and their words."""

    documents: Mapping[int, int] = field(default_factory=dict)  # by id
    words: Mapping[str, int] = field(default_factory=dict)  # by term


@dataclass(frozen=True, eq=False)
class Themes:
    origin: str = ""  # the id of the run that they started as; "" for a plain fit
    revision: str = ""  # new with every change
    edits: int = 0  # how many the user has made
    records: Mapping[tuple[Side, int], Theme] = field(default_factory=dict)  # by number
    first_free: Mapping[str, int] = field(default_factory=dict)  # by side: no number below is new
    documents: np.ndarray = field(default_factory=no_ids)  # each row's id
    verdicts: Verdicts = ()
    suggested: Suggested = field(default_factory=Suggested)
    # The ids of the documents from which the user drew a random sample of their own.
    frame: np.ndarray = field(default_factory=no_ids)
    absent: Absent = Absent()
    hidden_words: tuple[str, ...] = ()  # terms and written words that no card or name shows
    tones: ToneVerdicts = ()

    def of(self, side: Side, number: int) -> Theme:
        """A cluster of a plain fit has a blank record."""
        return self.records.get((side, number), Theme())

    def numbers(self, side: Side) -> list[int]:
        """Of those that have not been given up, whether or not they have members."""
        return sorted(
            n for (own, n), each in self.records.items() if own == side and each.heir is None
        )

    def next_number(self, side: Side) -> int:
        used = (number + 1 for own, number in self.records if own == side)
        return max(self.first_free.get(side, 0), *used, 0)

    def successor(self, side: Side, number: int) -> int:
        """Its own number or, if it was given up, that of the theme which holds it now, or OTHER."""
        for _ in self.records:  # bounded, as a file could hold a circle
            if (heir := self.of(side, number).heir) is None:
                break
            number = heir
        return number

    @cached_property
    def parents(self) -> dict[int, int]:
        found = ((n, self.of("doc", n).parent) for n in self.numbers("doc"))
        return {number: parent for number, parent in found if parent is not None}

    def sub_themes(self, theme: int) -> list[int]:
        return [each for each, parent in self.parents.items() if parent == theme]

    @cached_property
    def definitions(self) -> dict[int, Definition]:
        found = ((n, self.of("doc", n).definition) for n in self.numbers("doc"))
        return {number: definition for number, definition in found if definition}

    @cached_property
    def strict(self) -> list[int]:
        return [number for number, definition in self.definitions.items() if definition.only]

    def with_ids(self, change: Callable[[np.ndarray], np.ndarray]) -> "Themes":
        """With `change` made to the lists of ids that are stored beside the verdicts."""
        return replace(self, suggested=self.suggested.mapped(change), frame=change(self.frame))

    def ids_of(self, rows: Iterable[int]) -> list[int]:
        return self.documents[np.fromiter(rows, int)].tolist()

    @cached_property
    def by_row(self) -> dict[int, list[Verdict]]:
        """The verdicts on each row of the corpus. Those on absent documents are not here."""
        rows = rows_of([each.document for each in self.verdicts], self.documents).tolist()
        found = defaultdict(list)
        for row, verdict in zip(rows, self.verdicts, strict=True):
            if row >= 0:
                found[row].append(verdict)
        return dict(found)

    @cached_property
    def placed(self) -> dict[int, int]:
        """The rows whose main theme the user gave, with that theme or OTHER."""
        return {row: each.theme for row, own in self.by_row.items() for each in own if each.main}

    @cached_property
    def starred(self) -> list[int]:
        rows = self.by_row.items()
        return sorted(row for row, own in rows if any(each.theme == STAR for each in own))

    @cached_property
    def coded(self) -> list[int]:
        """The rows that the user coded in full."""
        return [row for row, own in self.by_row.items() if any(each.theme == CODED for each in own)]

    def denied(self, row: int) -> set[int]:
        """The themes that the user said this row does not speak of."""
        return {each.theme for each in self.by_row.get(row, ()) if not each.speaks}


NO_THEMES = Themes()


def rows_of(ids: Iterable[int] | np.ndarray, among: np.ndarray) -> np.ndarray:
    """The place of each id `among` the others, or −1."""
    wanted = ids if isinstance(ids, np.ndarray) else np.fromiter(ids, np.int64)
    if not (len(wanted) and len(among)):
        return np.full(len(wanted), OTHER)
    order = np.argsort(among)
    found = order[np.minimum(np.searchsorted(among, wanted, sorter=order), len(among) - 1)]
    return np.where(among[found] == wanted, found, -1)


def both_texts(mine: str, theirs: str, earlier: str = "") -> str:
    """`mine`, and then the lines that `theirs` has added to the `earlier` text."""
    known = {"", *mine.splitlines(), *earlier.splitlines()}
    added = [line for line in theirs.splitlines() if line not in known]
    return "\n".join(filter(None, [mine, *added]))
