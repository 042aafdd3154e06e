"""A user's corpora, settings, runs, names and notes, saved as they work."""

import json
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from coclust.algorithms.model import Side
from coclust.analysis.scores import run_scores
from coclust.corpus.model import Corpus
from coclust.errors import InputError
from coclust.run import Run
from coclust.settings import Settings
from coclust.store.archive import check_fits_one_file, read_archive, write_archive
from coclust.store.controls import controls_for
from coclust.store.database import Database
from coclust.store.index import INDEX_NAME, CorpusEntry, Index, RunEntry
from coclust.store.merge import merge_into
from coclust.store.parts import MAX_JSON_BYTES, Reader, json_bytes
from coclust.themes import Annotation


@dataclass(frozen=True)
class RunSummary:
    id: str
    corpus_fingerprint: str
    corpus_title: str
    settings: Settings
    scores: Mapping[str, float]
    seconds: float
    doc_clusters: int  # as found, which may be fewer than were asked for
    word_clusters: int | None
    created: str  # ISO 8601
    annotated: int = 0  # clusters with a name or a note


class Workspace:
    """Every change is on disk when its call returns, whole or not at all.

    Any number of threads, processes and Workspace objects may use one folder at once.
    """

    def __init__(self, folder: Path, quota_bytes: int = 2 * 2**30) -> None:
        self.folder = folder
        self.quota_bytes = quota_bytes
        self._database = Database(folder / "workspace.sqlite")
        self._reader = Reader(self._database.get)
        self._parsed = b"", Index()
        self._corpora_in_use: MutableMapping[tuple[str, CorpusEntry], Corpus] = (
            WeakValueDictionary()
        )

    def corpus(self) -> Corpus | None:
        with self._reading() as index:
            return self._corpus(index, index.current) if index.current else None

    def set_corpus(self, corpus: Corpus) -> None:
        """Make `corpus` the current one. Earlier corpora stay, with their runs."""
        with self._changing() as index:
            index.current = corpus.fingerprint
            held = index.corpora.get(corpus.fingerprint)
            if not held or self._corpora_in_use.get((corpus.fingerprint, held)) is not corpus:
                self._add_corpus(index, corpus)

    def corpora(self) -> dict[str, str]:
        """Titles by fingerprint."""
        with self._reading() as index:
            return {fingerprint: entry.title for fingerprint, entry in index.corpora.items()}

    def load_corpus(self, fingerprint: str) -> Corpus:
        with self._reading() as index:
            return self._corpus(index, fingerprint)

    def delete_corpus(self, fingerprint: str) -> None:
        """Delete a corpus and all its runs."""
        with self._changing() as index:
            index.corpora.pop(fingerprint, None)
            index.runs = {key: run for key, run in index.runs.items() if run.corpus != fingerprint}
            if index.current == fingerprint:
                index.current = ""

    def controls(self) -> dict[str, Any]:
        with self._reading() as index:
            return json.loads(json_bytes(index.controls))

    def set_controls(self, values: Mapping[str, Any]) -> None:
        with self._changing() as index:
            index.controls = json.loads(json_bytes(dict(values)))

    def save_run(self, run: Run) -> None:
        if self.has_run(run.id):
            return
        scores = run_scores(run)
        with self._changing() as index:
            if run.corpus.fingerprint not in index.corpora:
                self._add_corpus(index, run.corpus)
            index.runs.setdefault(run.id, RunEntry.of(run, scores, self._database))

    def has_run(self, run_id: str) -> bool:
        with self._reading() as index:
            return run_id in index.runs

    def runs(self) -> list[RunSummary]:
        """Newest first."""
        with self._reading() as index:
            summaries = [
                RunSummary(
                    run_id,
                    entry.corpus,
                    index.corpora[entry.corpus].title,
                    Settings.of(**entry.settings),
                    dict(entry.scores),
                    entry.seconds,
                    entry.doc_clusters,
                    entry.word_clusters,
                    entry.created,
                    len(entry.annotations),
                )
                for run_id, entry in index.runs.items()
            ]
        return sorted(summaries, key=lambda summary: summary.created)[::-1]

    def load_run(self, run_id: str) -> Run:
        with self._reading() as index:
            entry = _run_entry(index, run_id)
            return entry.load(self._corpus(index, entry.corpus), self._reader)

    def delete_run(self, *run_ids: str) -> None:
        with self._changing() as index:
            for run_id in run_ids:
                index.runs.pop(run_id, None)

    def annotations(self, run_id: str) -> dict[tuple[Side, int], Annotation]:
        with self._reading() as index:
            return index.runs[run_id].by_cluster() if run_id in index.runs else {}

    def annotate(self, run_id: str, side: Side, cluster: int, annotation: Annotation) -> None:
        with self._changing() as index:
            index.runs[run_id] = _run_entry(index, run_id).annotated({(side, cluster): annotation})

    def size_bytes(self) -> int:
        return sum(database.size_bytes() for database in self._databases())

    def delete_all(self) -> None:
        for database in self._databases():
            database.delete()
        self._parsed = b"", Index()
        with suppress(OSError):  # it stays if anything else lies in it
            self.folder.rmdir()

    def check_downloadable(self) -> None:
        """Raise the InputError that `to_bytes()` would, without making the file."""
        with self._reading():
            check_fits_one_file(self._database.sizes().values())

    def to_bytes(self, main_run: str = "", alone: bool = False) -> bytes:
        """The workspace as one file, or the run with the id `main_run` and its corpus `alone`.

        `main_run` is the run that `open_run` and `coclust assign` default to.
        """
        with self._reading() as index:
            if alone:
                entry = _run_entry(index, main_run)
                controls = controls_for(Settings.of(**entry.settings))
                corpora = {entry.corpus: index.corpora[entry.corpus]}
                index = Index(entry.corpus, controls, corpora, {main_run: entry})
            return write_archive(replace(index, main_run=main_run), self._database)

    def merge(self, data: bytes) -> None:
        """Add what a workspace file holds, and make its corpus and controls current.

        Corpora and runs that are new here get new fingerprints and ids; see `store.merge`.
        """
        with read_archive(data) as (theirs, reader), self._changing() as index:
            merge_into(index, self._database, theirs, reader)

    def _databases(self) -> list[Database]:
        """Ours, and those that other features keep beside it, such as finished sweep points."""
        return [Database(path) for path in self.folder.glob("*.sqlite")]

    @contextmanager
    def _reading(self) -> Iterator[Index]:
        with self._database.transaction():
            yield self._index()

    @contextmanager
    def _changing(self) -> Iterator[Index]:
        """Lend a copy of the index, and commit it with the parts that were added meanwhile."""
        with self._database.transaction(writing=True):
            before = self._index()
            index = before.copy()
            yield index
            if index == before:
                return
            old_parts, new_parts = set(before.parts()), set(index.parts())
            if old_parts - new_parts:
                used = {INDEX_NAME, *index.all_parts(self._database.get)}
                self._database.remove(self._database.sizes().keys() - used)
            data = index.to_bytes()
            self._database.put(INDEX_NAME, data)
            # Names, notes and controls are tiny, and are saved even in a full workspace.
            is_full = new_parts - old_parts and self._database.pending_bytes() > self.quota_bytes
            if is_full or len(data) > MAX_JSON_BYTES:
                raise InputError(
                    f"This was not saved: the workspace is full ({self.quota_bytes / 2**20:,.0f} "
                    "MB). On the Export page, delete runs or corpora that you no longer need. "
                    "To keep them, download the workspace first."
                )
            self._parsed = data, index

    def _index(self) -> Index:
        if INDEX_NAME not in self._database:
            return Index()
        data, parsed = self._database.get(INDEX_NAME), self._parsed
        if data != parsed[0]:
            parsed = self._parsed = data, Index.from_bytes(data, self._reader)
        return parsed[1]

    def _corpus(self, index: Index, fingerprint: str) -> Corpus:
        if fingerprint not in index.corpora:
            raise InputError("That corpus is no longer in the workspace.")
        entry = index.corpora[fingerprint]
        corpus = self._corpora_in_use.get((fingerprint, entry))
        if corpus is None:
            corpus = self._corpora_in_use[fingerprint, entry] = entry.load(
                fingerprint, self._reader
            )
        return corpus

    def _add_corpus(self, index: Index, corpus: Corpus) -> None:
        entry = index.corpora[corpus.fingerprint] = CorpusEntry.of(corpus, self._database)
        self._corpora_in_use[corpus.fingerprint, entry] = corpus


def _run_entry(index: Index, run_id: str) -> RunEntry:
    if run_id not in index.runs:
        raise InputError("That run is no longer in the workspace.")
    return index.runs[run_id]
