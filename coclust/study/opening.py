"""Bringing studies into a workspace: from a user's data, from a sample, or from a saved file."""

import hashlib
from dataclasses import replace
from itertools import count
from os import PathLike

from coclust.corpus.build import make_corpus
from coclust.corpus.layout import guess_layout
from coclust.corpus.model import Corpus
from coclust.corpus.samples import SAMPLES, load_sample, sample_key_of
from coclust.errors import InputError
from coclust.study import history, questions
from coclust.study.controls import DEFAULT_CONTROLS
from coclust.study.inputs import digest_of
from coclust.study.joining import join
from coclust.study.open_study import OpenStudy
from coclust.workspace.file import read_archive, read_file
from coclust.workspace.parts import Ref, Unreadable
from coclust.workspace.records import Data, Index, StudyRecord, Wave, new_id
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
        names = (f"{record.data.title} ({n})" if n > 1 else record.data.title for n in count(1))
        given[study_id] = next(name for name in names if name not in given.values())
    return given


def fingerprints(record: StudyRecord) -> set[str]:
    """Of the corpus of each of its questions."""
    return {each.work.documents.fingerprint for each in record.questions.values()}


def open_study(workspace: Workspace, study_id: str, by_user: bool = False) -> None:
    workspace.change(lambda index: replace(index, open=study_id), by_user=by_user)


def add_study(workspace: Workspace, corpus: Corpus, wave: Wave | None = None) -> str:
    """Open a new study of `corpus`, and return its id. Opening a sample is not making anything."""
    sample = sample_key_of(corpus.source) if not (wave and wave.files) else ""
    waves = (wave or Wave(corpus.source.name, Ref.to(corpus.source)),)
    data = Data(
        corpus.title, waves, Ref.to(corpus), new_id(), sample=sample, digest=digest_of(waves[0])
    )
    controls = {
        **DEFAULT_CONTROLS,
        "doc_clusters": SAMPLES[sample].doc_clusters if sample else None,
    }
    key = questions.key_for(corpus.layout.text_columns, {})
    record = StudyRecord(data, {key: questions.new_question(data, corpus, controls)}, key)
    study_id = new_id()
    workspace.change(
        lambda index: replace(
            index, studies={**index.studies, study_id: Ref.to(record)}, open=study_id
        ),
        by_user=not sample,
        needs_room=not sample,
    )
    return study_id


def in_memory(corpus: Corpus, wave: Wave | None = None) -> OpenStudy:
    workspace = Workspace()
    return OpenStudy(workspace, add_study(workspace, corpus, wave))


def loaded(file: str | PathLike) -> OpenStudy:
    """In memory: the study that a workspace file was on."""
    workspace = Workspace()
    if not (study_id := open_file(workspace, read_file(file))[0]):
        raise InputError(f"{file} holds no study.")
    return OpenStudy(workspace, study_id)


def open_wave(workspace: Workspace, wave: Wave) -> str:
    """Open the study of these very files, which is made if there is none yet."""
    source, digest = wave.source.get(), digest_of(wave)
    corpus = make_corpus(source, guess_layout(source))
    for study_id, record in records(workspace.index()).items():
        is_same_table = record.data.title == corpus.title and corpus.fingerprint in fingerprints(
            record
        )
        if not record.data.sample and (is_same_table or (digest and record.data.digest == digest)):
            open_study(workspace, study_id)
            return study_id
    return add_study(workspace, corpus, wave)


def open_sample(workspace: Workspace, key: str) -> str:
    """Open the sample as it comes. A study in which it was changed stays apart."""
    for study_id, record in records(workspace.index()).items():
        if record.data.sample == key and (
            SAMPLES[key].needs_download or OpenStudy(workspace, study_id).bundled_sample
        ):
            open_study(workspace, study_id)
            return study_id
    return add_study(workspace, load_sample(key))


def open_file(workspace: Workspace, data: bytes, from_host: bool = False) -> tuple[str, str]:
    """Add a file's studies, and join those that are here already.

    Returns the id of the study that the file was on, which is opened, and what the joins brought.
    A file `from_host` is given to every visitor, and so is taken only once.
    """
    digest = hashlib.sha256(data).hexdigest()
    if from_host and digest in workspace.index().opened_files:
        return workspace.index().open, ""
    file = read_archive(data)
    theirs, ours = records(file), records(workspace.index())

    def update(index: Index) -> Index:
        added = {
            study_id: Ref.to(_arrived(record, from_host))
            for study_id, record in theirs.items()
            if study_id not in records(index)
        }
        opened = (*index.opened_files, digest) if from_host else index.opened_files
        shown = file.open or next(reversed(list(theirs)), index.open)
        return Index({**index.studies, **added}, shown, opened)

    workspace.change(update, by_user=not from_host, needs_room=not from_host)
    told = {
        record.data.title: join(OpenStudy(workspace, study_id), record)
        for study_id, record in theirs.items()
        if study_id in ours
    }
    lines = (
        [f"{title}: {said}" for title, said in told.items()] if len(theirs) > 1 else told.values()
    )
    return workspace.index().open, " ".join(lines)


def _arrived(record: StudyRecord, from_host: bool) -> StudyRecord:
    """It remembers the state that it came in, which its sender knows too."""
    for key in record.questions:
        record = history.with_bases(record, key, record.state(key))
    return replace(record, has_uploaded_runs=record.has_uploaded_runs or not from_host)
