"""Small studies, in memory or in a folder, that need no model."""

import io
import zipfile
from dataclasses import replace

from coclust import Study
from coclust.study import opening
from coclust.study.inputs import read_wave
from coclust.study.open_study import OpenStudy
from coclust.study.sharing import copy_to_share
from coclust.workspace.workspace import Workspace
from tests.store.runs import teaching_table

QUICK = {"similarity": "words", "doc_clusters": 6}


def as_upload(table=None, name="notes.csv"):
    table = teaching_table() if table is None else table
    return [(name, table.to_csv(index=False).encode())]


def inside(study):
    """What the dashboard works with."""
    return study._open


def at(workspace, study_id):
    return Study._of(OpenStudy(workspace, study_id))


def in_a_tab(study, run=None):
    """A handle like that of a tab which has drawn `run`, or else the study as it is now."""
    own = inside(study)
    return Study._of(replace(own, asked_question=own.key, seen=run or study.run))


def as_bytes(study):
    return inside(study).workspace.to_bytes()


def shared(study, columns=()):
    return copy_to_share(inside(study), columns)


def uploaded(workspace, table=None, name="notes.csv", **settings):
    study = at(workspace, opening.open_wave(workspace, read_wave(as_upload(table, name))))
    return study.fit(**QUICK | settings)


def after_restart(study):
    return at(Workspace(inside(study).workspace.folder), inside(study).id)


def opened(data, workspace=None):
    workspace = workspace or Workspace()
    return at(workspace, opening.open_file(workspace, data)[0])


def written(study, side="doc"):
    return written_on(study.run, side)


def written_on(run, side="doc"):
    held = run.themes.records.items()
    return {
        n: (each.name, each.note)
        for (own, n), each in held
        if own == side and (each.name or each.note)
    }


def labels(study):
    return study.documents()["cluster"].fillna(-1).tolist()


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as file:
        return {name: file.read(name) for name in file.namelist()}
