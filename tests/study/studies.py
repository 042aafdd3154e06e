"""Small studies, in memory or in a folder, that need no model."""

import io
import zipfile

from coclust import Study
from coclust.study import opening
from coclust.study.inputs import read_wave
from coclust.workspace.workspace import Workspace
from tests.store.runs import teaching_table

QUICK = {"similarity": "words", "doc_clusters": 6}


def as_upload(table=None, name="notes.csv"):
    table = teaching_table() if table is None else table
    return [(name, table.to_csv(index=False).encode())]


def uploaded(workspace, table=None, name="notes.csv", **settings):
    study = Study.at(workspace, opening.open_wave(workspace, read_wave(as_upload(table, name))))
    return study.fit(**QUICK | settings)


def after_restart(study):
    return Study.at(Workspace(study.workspace.folder), study.id)


def opened(data, workspace=None):
    workspace = workspace or Workspace()
    return Study.at(workspace, opening.open_file(workspace, data))


def written(study, side="doc"):
    held = study.run.annotations.items()
    return {theme: (each.name, each.note) for (own, theme), each in held if own == side}


def labels(study):
    return study.documents()["cluster"].fillna(-1).tolist()


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as file:
        return {name: file.read(name) for name in file.namelist()}
