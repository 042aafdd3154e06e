"""What a workspace holds. Big things are Refs, so that listing a study reads none of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from coclust.corpus.model import GUESS_ALL, Corpus, ReadOptions, Source
from coclust.errors import InputError
from coclust.run import Run
from coclust.settings import Settings
from coclust.workspace.parts import Ref

START = "start"  # the verb with which every log of edits begins
FOLLOW = "follow"  # the verb of a continuation, which a changed control or corpus brings about


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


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


@dataclass(frozen=True)
class Inputs:
    """A study's files, and the corpus that its choices make of them."""

    waves: tuple[Wave, ...]
    corpus: Ref[Corpus]
    fingerprint: str
    wave_column: str = ""
    additional_files: Ref[Files] | None = None


@dataclass(frozen=True)
class RunRecord:
    id: str
    run: Ref[Run]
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
    run: Ref[Run]
    inputs: Inputs
    basis: Mapping[str, Any]  # the controls that themes follow
    names: tuple[str, ...]  # by which the user will know it in a list
    changed: str  # ISO 8601


@dataclass(frozen=True)
class Change:
    """A step of the history, with what undoing it, or redoing it, puts in place."""

    verb: str
    said: str
    when: str
    main: str
    sets: tuple[ThemeSet, ...]
    controls: Mapping[str, Any] = field(default_factory=dict)  # only those that it changed
    inputs: Inputs | None = None  # only if it changed them


@dataclass(frozen=True, eq=False)
class StudyRecord:
    title: str
    inputs: Inputs
    controls: Mapping[str, Any]
    sample: str = ""  # the key of the bundled corpus that it was made of
    digest: str = ""  # of the files that it was made of, so that they never make a second study
    is_excerpt: bool = False  # a copy to share, which lacks rows and columns
    has_uploaded_runs: bool = False  # whose numbers must never reach a cache that visitors share
    cut: tuple[int, ...] = ()  # where aIBCC's tree was cut by a click, which binds no other method
    runs: tuple[RunRecord, ...] = ()  # oldest first
    left: Mapping[str, str] = field(default_factory=dict)  # by method, the run last shown
    sets: tuple[ThemeSet, ...] = ()
    main: str = ""  # the key of "My themes"; the other sets are earlier ones
    shows_main: bool = False
    undo: tuple[Change, ...] = ()
    redo: tuple[Change, ...] = ()
    choices: Mapping[str, Any] = field(default_factory=dict)

    def find_set(self, key: str) -> ThemeSet | None:
        return next((each for each in self.sets if each.key == key), None)

    def set_from(self, run_id: str) -> ThemeSet | None:
        """The themes that started as this run: the main ones, or else the latest."""
        found = [each for each in self.sets if each.origin == run_id]
        return max(found, key=lambda each: (each.key == self.main, each.changed), default=None)

    def find_run(self, run_id: str) -> RunRecord | None:
        return next((each for each in self.runs if each.id == run_id), None)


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
