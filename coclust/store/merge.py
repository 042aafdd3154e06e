"""Adding an opened file's contents to a workspace.

Caches that all visitors share are keyed by fingerprints and run ids, and nothing short of a refit
could show that a file's runs are what their ids say. So a file's fingerprints are never believed:
each corpus gets a new one, made from its content and the content of the runs that came with it.
"""

import hashlib
from dataclasses import replace
from datetime import datetime

from coclust.corpus.samples import SAMPLES
from coclust.store.checks import check_corpus, check_run
from coclust.store.controls import usable_controls
from coclust.store.index import CorpusEntry, Index, RunEntry
from coclust.store.parts import Reader, Shelf, json_bytes
from coclust.themes import Annotation

_SAMPLE_TITLES = {sample.title for sample in SAMPLES.values()}


def merge_into(ours: Index, shelf: Shelf, theirs: Index, reader: Reader) -> None:
    runs_of: dict[str, list[RunEntry]] = {claimed: [] for claimed in theirs.corpora}
    for entry in theirs.runs.values():
        runs_of[entry.corpus].append(entry)
    fingerprints = {}
    for claimed, entries in runs_of.items():
        corpus, runs = _shelve(theirs.corpora[claimed], entries, reader, shelf)
        fingerprint = _held_already(ours, corpus, runs) or _fingerprint(corpus, runs)
        fingerprints[claimed] = fingerprint
        if corpus.title in _SAMPLE_TITLES | {each.title for each in ours.corpora.values()}:
            corpus = replace(corpus, title=f"{corpus.title} (opened)")
        ours.corpora.setdefault(fingerprint, corpus)
        for entry in runs:
            _add_run(ours, replace(entry, corpus=fingerprint))
    if theirs.current:
        ours.current = fingerprints[theirs.current]
        ours.controls = usable_controls(theirs.controls)


def _shelve(
    described: CorpusEntry, entries: list[RunEntry], reader: Reader, shelf: Shelf
) -> tuple[CorpusEntry, list[RunEntry]]:
    """Read and check everything, and store what was read rather than the file's own bytes."""
    corpus = described.load("", reader)
    check_corpus(corpus)
    shelved = []
    for entry in entries:
        run = entry.load(corpus, reader)
        check_run(run)
        created = datetime.fromisoformat(entry.created).isoformat(timespec="milliseconds")
        shelved.append(replace(RunEntry.of(run, entry.scores, shelf), created=created))
    return CorpusEntry.of(corpus, shelf), shelved


def _held_already(ours: Index, corpus: CorpusEntry, runs: list[RunEntry]) -> str:
    """Our fingerprint for this corpus, if the file brings no content of it that we lack."""
    for fingerprint, entry in ours.corpora.items():
        if entry.content == corpus.content:
            held = [ours.runs.get(replace(run, corpus=fingerprint).id) for run in runs]
            if [each and each.parts for each in held] == [run.parts for run in runs]:
                return fingerprint
    return ""


def _fingerprint(corpus: CorpusEntry, runs: list[RunEntry]) -> str:
    content = ["opened", corpus, sorted((run.id, run.parts) for run in runs)]
    return hashlib.sha256(json_bytes(content)).hexdigest()


def _add_run(ours: Index, entry: RunEntry) -> None:
    held = ours.runs.setdefault(entry.id, entry)
    written = held.by_cluster()
    joined = {
        key: _join(written.get(key, Annotation()), other)
        for key, other in entry.by_cluster().items()
    }
    ours.runs[entry.id] = held.annotated(joined)


def _join(ours: Annotation, theirs: Annotation) -> Annotation:
    """Our name stands, and whatever else they wrote is added to the note."""
    name = ours.name or theirs.name
    other_name = f"Also named: {theirs.name}" if theirs.name not in ("", name) else ""
    added = [text for text in (other_name, theirs.note) if text not in ours.note]
    return Annotation(name, "\n".join(filter(None, [ours.note, *added])))
