"""Bringing studies into a workspace: from a user's data, from a sample, or from a saved file."""

import hashlib
import secrets
from dataclasses import replace
from itertools import count

from coclust.corpus.build import make_corpus
from coclust.corpus.layout import guess_layout
from coclust.corpus.model import Corpus
from coclust.corpus.samples import SAMPLES, load_sample, sample_key_of
from coclust.store.archive import read_archive
from coclust.study.controls import first_controls
from coclust.study.inputs import digest_of, inputs_of
from coclust.study.joining import joined
from coclust.workspace.parts import Ref
from coclust.workspace.records import Index, StudyRecord, Wave
from coclust.workspace.unpacking import Unreadable
from coclust.workspace.workspace import Workspace


def records(index: Index) -> dict[str, StudyRecord]:
    """The studies that can be read, by id, oldest first."""
    found = {}
    for study_id, study in index.studies.items():
        try:
            found[study_id] = study.get()
        except Unreadable:
            continue
    return found


def titles(index: Index) -> dict[str, str]:
    """By id. Studies of one name are told apart by a number."""
    given: dict[str, str] = {}
    for study_id, record in records(index).items():
        names = (f"{record.title} ({n})" if n > 1 else record.title for n in count(1))
        given[study_id] = next(name for name in names if name not in given.values())
    return given


def open_study(workspace: Workspace, study_id: str, by_user: bool = False) -> None:
    workspace.change(lambda index: replace(index, open=study_id), by_user=by_user)


def add_study(workspace: Workspace, corpus: Corpus, wave: Wave | None = None) -> str:
    """Open a new study of `corpus`, and return its id. Opening a sample is not making anything."""
    sample = sample_key_of(corpus.source) if not (wave and wave.files) else ""
    record = StudyRecord(
        corpus.title,
        inputs_of(corpus, (wave,) if wave else ()),
        first_controls(corpus, SAMPLES[sample].doc_clusters if sample else 0),
        sample,
        digest_of(wave) if wave else "",
    )
    study_id = secrets.token_hex(8)
    workspace.change(
        lambda index: replace(
            index, studies={**index.studies, study_id: Ref.to(record)}, open=study_id
        ),
        by_user=not sample,
        needs_room=not sample,
    )
    return study_id


def open_wave(workspace: Workspace, wave: Wave) -> str:
    """Open the study of these very files, which is made if there is none yet."""
    source, digest = wave.source.get(), digest_of(wave)
    corpus = make_corpus(source, guess_layout(source))
    for study_id, record in records(workspace.index()).items():
        is_same_table = (
            record.title == corpus.title and record.inputs.fingerprint == corpus.fingerprint
        )
        if not record.sample and (is_same_table or (digest and record.digest == digest)):
            open_study(workspace, study_id)
            return study_id
    return add_study(workspace, corpus, wave)


def open_sample(workspace: Workspace, key: str) -> str:
    for study_id, record in records(workspace.index()).items():
        if record.sample == key:
            open_study(workspace, study_id)
            return study_id
    return add_study(workspace, load_sample(key))


def open_file(workspace: Workspace, data: bytes, from_host: bool = False) -> str:
    """Add a file's studies, join those that are here already, and open the one that it was on.

    A file `from_host` is given to every visitor, and so is taken only once.
    """
    digest = hashlib.sha256(data).hexdigest()
    if from_host and digest in workspace.index().opened_files:
        return workspace.index().open
    theirs = read_archive(data)

    def update(index: Index) -> Index:
        studies, ours = dict(index.studies), records(index)
        for study_id, record in records(theirs).items():
            if study_id in ours:
                record = joined(ours[study_id], record)
            if not from_host:
                record = replace(record, has_uploaded_runs=True)
            studies[study_id] = Ref.to(record)
        opened = (*index.opened_files, digest) if from_host else index.opened_files
        return Index(
            studies, theirs.open or next(reversed(list(theirs.studies)), index.open), opened
        )

    workspace.change(update, by_user=not from_host, needs_room=not from_host)
    return workspace.index().open
