"""What a workspace holds. Big things are Refs, so that listing a study reads none of them.

A study is its `Data` and some questions. All that a user makes of one question is its `Work`.
Each step of the history, a `Change`, holds the data and the work as they were before it.
"""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from coclust.corpus.model import GUESS_ALL, Corpus, ReadOptions, Source
from coclust.errors import InputError
from coclust.settings import Settings
from coclust.themes.document_ids import DocumentIds
from coclust.workspace.parts import Ref
from coclust.workspace.saved_runs import SavedRun


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def new_id() -> str:
    return secrets.token_hex(8)


@dataclass(frozen=True, eq=False)
class Files:
    """As the user gave them, so that they can be read again another way."""

    names: tuple[str, ...]
    contents: tuple[bytes, ...]


@dataclass(frozen=True)
class Wave:
    name: str
    source: Ref[Source]
    files: Ref[Files] | None = None  # a sample or a shared copy has none
    options: ReadOptions = GUESS_ALL  # as asked for; the source's are as they were worked out
    text_columns: tuple[str, ...] = ()  # its own, where a later wave calls them otherwise
    read_as: tuple[str, ...] = ()  # the study's columns that those stand for


@dataclass(frozen=True)
class Data:
    """A study's files and how they are read. Its questions share it."""

    title: str
    waves: tuple[Wave, ...]
    # Of the question in which it last changed. The others take its rows and its columns' roles.
    corpus: Ref[Corpus]
    revision: str
    wave_column: str = ""
    additional_files: Ref[Files] | None = None
    sample: str = ""  # the key of the bundled corpus that it was made of
    digest: str = ""  # of the files that it was made of, so that they never make a second study
    is_excerpt: bool = False  # a copy to share, which lacks rows and columns


@dataclass(frozen=True)
class Documents:
    """What one question reads in the data."""

    text_columns: tuple[str, ...]
    corpus: Ref[Corpus]
    fingerprint: str
    ids: Ref[DocumentIds]
    data_revision: str  # if the data has another, they are read again


@dataclass(frozen=True)
class RunRecord:
    id: str
    run: Ref[SavedRun]
    fingerprint: str  # of its corpus
    values: Mapping[str, Any]  # its settings, by name
    asked: Mapping[str, Any]  # they differ if the fit had to do without the model
    release: str
    scores: Mapping[str, float]
    seconds: float
    doc_clusters: int  # as found, which may be fewer than were asked for
    word_clusters: int | None
    created: str  # ISO 8601

    @cached_property
    def settings(self) -> Settings | None:
        """None if this release cannot make sense of them."""
        return _settings(self.values)

    @cached_property
    def asked_settings(self) -> Settings | None:
        return _settings(self.asked)


@dataclass(frozen=True)
class ThemeSet:
    """One set of the user's themes, and what it was last brought up to date with."""

    key: str
    origin: str  # the id of the run that it started as
    run: Ref[SavedRun]
    fingerprint: str  # of its corpus
    controls: Mapping[str, Any]  # those that themes follow
    names: tuple[str, ...]  # by which the user will know it in a list
    changed: str  # ISO 8601
    next_numbers: Mapping[str, int] = field(default_factory=dict)  # by side


@dataclass(frozen=True)
class Conflict:
    """Something that a colleague did otherwise, where the user's own choice stands."""

    key: str
    said: str
    theirs: str  # the revisions of their work, and of the state that both came from
    base: str


@dataclass(frozen=True)
class Work:
    """All that a user has made of one question."""

    revision: str  # new with every change, and with every undo
    changed: str  # ISO 8601
    documents: Documents
    controls: Mapping[str, Any]  # those that themes follow
    themes: ThemeSet | None = None  # until the first edit, the themes are a draft: a plain fit
    earlier: tuple[ThemeSet, ...] = ()
    report: Mapping[str, Any] = field(default_factory=dict)  # the choices made for it
    joined: tuple[str, ...] = ()  # the revisions of other copies that it has taken in
    conflicts: tuple[Conflict, ...] = ()


@dataclass(frozen=True, eq=False)
class State:
    data: Data
    work: Work


@dataclass(frozen=True)
class Call:
    """A call of one of Study's verbs."""

    verb: str
    arguments: Mapping[str, Any]  # plain JSON


@dataclass(frozen=True, eq=False)
class Change:
    """One change, with the state that undoing it, or redoing it, puts in place."""

    id: str
    verb: str
    said: str
    when: str
    question: str  # the key of the one in which it was made
    state: State
    is_shared: bool = False  # it changed the data, and so is in every question's history
    calls: tuple[Call, ...] | None = None  # that repeat it; None if only the saved study can


@dataclass(frozen=True)
class Question:
    """A text column, or several read as one. No undo touches what lies outside its `work`."""

    work: Work
    view: Mapping[str, Any]  # the controls that only choose a plain fit to look at
    cut: tuple[int, ...] = ()  # where aIBCC's tree was cut by a click, which binds no other method
    runs: tuple[RunRecord, ...] = ()  # oldest first
    left: Mapping[str, str] = field(default_factory=dict)  # by method, the run last shown
    shows_themes: bool = False  # or else the plain fit of the chosen method
    next_numbers: Mapping[str, int] = field(default_factory=dict)  # so that none is given twice
    revisions: tuple[str, ...] = ()  # every one that its work has had
    bases: tuple[State, ...] = ()  # that went to other copies or came from them, for later joins

    def find_run(self, run_id: str) -> RunRecord | None:
        return next((each for each in self.runs if each.id == run_id), None)

    def themes_from(self, run_id: str) -> ThemeSet | None:
        """The themes that started as this run: the user's own, or else the latest earlier ones."""
        sets = (self.work.themes, *self.work.earlier[::-1])
        return next((each for each in sets if each and each.origin == run_id), None)

    @property
    def known_revisions(self) -> set[str]:
        return {self.work.revision, *self.revisions, *self.work.joined}


@dataclass(frozen=True, eq=False)
class StudyRecord:
    data: Data
    questions: Mapping[str, Question]  # by key, oldest first
    open: str  # the key of the question that was opened last
    undo: tuple[Change, ...] = ()
    redo: tuple[Change, ...] = ()
    choices: Mapping[str, Any] = field(default_factory=dict)  # of what to look at, such as a filter
    has_uploaded_runs: bool = False  # whose numbers must never reach a cache that visitors share

    def state(self, question: str) -> State:
        return State(self.data, self.questions[question].work)

    def steps(self, question: str, undone: bool = False) -> list[Change]:
        """One question's history, oldest first; or what was undone of it, the next to redo last."""
        stack = self.redo if undone else self.undo
        return [each for each in stack if each.is_shared or each.question == question]


@dataclass(frozen=True)
class Index:
    """The table of contents, workspace.json."""

    studies: Mapping[str, Ref[StudyRecord]] = field(default_factory=dict)  # by id, oldest first
    open: str = ""
    opened_files: tuple[str, ...] = ()  # the SHA-256 of those that `coclust app FILE` brought


def _settings(values: Mapping[str, Any]) -> Settings | None:
    try:
        return Settings.of(**values)
    except (InputError, TypeError):
        return None
