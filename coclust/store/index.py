"""A workspace's table of contents, workspace.json: what it holds, and in which parts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from types import SimpleNamespace
from typing import Any, cast

import numpy as np

from coclust.algorithms.model import Clustering, Side
from coclust.corpus.model import Corpus, TermMatrix
from coclust.errors import InputError
from coclust.features.model import Features
from coclust.run import Run, run_id
from coclust.settings import Settings
from coclust.store.parts import Reader, Shelf, json_bytes, pack, parse_json, references
from coclust.themes import Annotation, Themes

INDEX_NAME = "workspace.json"
FORMAT = "coclust-workspace"
VERSION = 1


@dataclass(frozen=True)
class CorpusEntry:
    title: str
    content: str  # the Corpus, with its title and fingerprint left blank

    @classmethod
    def of(cls, corpus: Corpus, shelf: Shelf) -> "CorpusEntry":
        return cls(corpus.title, pack(replace(corpus, title="", fingerprint=""), shelf))

    def load(self, fingerprint: str, reader: Reader) -> Corpus:
        return replace(reader.read(Corpus, self.content), title=self.title, fingerprint=fingerprint)


@dataclass(frozen=True)
class AnnotationEntry:
    side: Side
    cluster: int
    name: str
    note: str


@dataclass(frozen=True)
class RunEntry:
    corpus: str  # its fingerprint
    settings: Mapping[str, Any]
    matrix: str
    features: str
    clustering: str
    seconds: float
    scores: Mapping[str, float]
    doc_clusters: int
    word_clusters: int | None
    created: str
    annotations: tuple[AnnotationEntry, ...] = ()

    @classmethod
    def of(cls, run: Run, scores: Mapping[str, float], shelf: Shelf) -> "RunEntry":
        word_labels = run.clustering.word_labels
        return cls(
            run.corpus.fingerprint,
            run.settings.flat(),
            pack(run.matrix, shelf),
            pack(run.features, shelf),
            pack(run.clustering, shelf),
            run.seconds,
            scores,
            len(np.unique(run.clustering.doc_labels)),
            None if word_labels is None else len(np.unique(word_labels)),
            datetime.now(UTC).isoformat(timespec="milliseconds"),
        ).annotated(run.annotations)

    @property
    def id(self) -> str:
        """Worked out afresh, since a release with a new setting gives a run another id."""
        corpus = cast(Corpus, SimpleNamespace(fingerprint=self.corpus))
        return run_id(corpus, Settings.of(**self.settings))

    @property
    def parts(self) -> tuple[str, ...]:
        return self.matrix, self.features, self.clustering

    def by_cluster(self) -> dict[tuple[Side, int], Annotation]:
        return {
            (each.side, each.cluster): Annotation(each.name, each.note) for each in self.annotations
        }

    def annotated(self, annotations: Mapping[tuple[Side, int], Annotation]) -> "RunEntry":
        entries = tuple(
            AnnotationEntry(side, int(cluster), each.name, each.note)
            for (side, cluster), each in (self.by_cluster() | dict(annotations)).items()
            if each != Annotation()
        )
        return replace(self, annotations=entries)

    def load(self, corpus: Corpus, reader: Reader) -> Run:
        return Run(
            corpus,
            reader.read(TermMatrix, self.matrix),
            reader.read(Features, self.features),
            Settings.of(**self.settings),
            reader.read(Clustering, self.clustering),
            self.seconds,
            Themes(annotations=self.by_cluster()),
        )


@dataclass
class Index:
    current: str = ""  # a fingerprint
    controls: dict[str, Any] = field(default_factory=dict)
    corpora: dict[str, CorpusEntry] = field(default_factory=dict)
    runs: dict[str, RunEntry] = field(default_factory=dict)  # by id, oldest first
    main_run: str = ""  # in a downloaded file, the run that was on show

    @classmethod
    def from_bytes(cls, data: bytes, reader: Reader) -> "Index":
        node = parse_json(data)
        if node["format"] != FORMAT:
            raise ValueError("it is of another format")
        if node["version"] > VERSION:
            raise InputError(
                f"This workspace is in format version {node['version']}, and this release reads "
                f"up to version {VERSION}. Install a newer Coclust Explorer to open it."
            )
        index = reader.decode(cls, node["contents"])
        if index.main_run in index.runs:
            index.main_run = index.runs[index.main_run].id
        index.runs = {entry.id: entry for entry in index.runs.values()}
        return index

    def to_bytes(self) -> bytes:
        return json_bytes({"format": FORMAT, "version": VERSION, "contents": self})

    def copy(self) -> "Index":
        return replace(self, corpora=dict(self.corpora), runs=dict(self.runs))

    def parts(self) -> list[str]:
        of_runs = [name for entry in self.runs.values() for name in entry.parts]
        return [entry.content for entry in self.corpora.values()] + of_runs

    def all_parts(self, fetch: Callable[[str], bytes]) -> set[str]:
        """`parts`, and every part that they lead to."""
        found, waiting = set(), self.parts()
        while waiting:
            name = waiting.pop()
            if name not in found and name.endswith(".json"):
                waiting += references(fetch(name))
            found.add(name)
        return found
