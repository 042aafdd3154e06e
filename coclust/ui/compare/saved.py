"""The finished points of sweeps, in the visitor's folder."""

from coclust.study import opening
from coclust.sweeps.saved import SweepStore
from coclust.ui import session

MOST_BYTES = 128 * 2**20


def store() -> SweepStore:
    workspace = session.workspace()
    assert workspace.folder
    return SweepStore(workspace.folder, min(MOST_BYTES, workspace.quota_bytes))


def drop_points_of_deleted_corpora() -> None:
    studies = opening.records(session.workspace().index()).values()
    held = {each for study in studies for each in opening.fingerprints(study)}
    held |= {
        run.fingerprint
        for study in studies
        for each in study.questions.values()
        for run in each.runs
    }
    if orphans := [key for key in store().point_keys() if key.partition("/")[0] not in held]:
        store().remove(orphans)
