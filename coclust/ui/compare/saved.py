"""What the page keeps in the visitor's folder: finished points, and how it was last set."""

from coclust.sweeps.saved import SweepStore
from coclust.ui import session

MOST_BYTES = 128 * 2**20


def store() -> SweepStore:
    workspace = session.workspace()
    return SweepStore(workspace.folder, min(MOST_BYTES, workspace.quota_bytes))


def drop_points_of_deleted_corpora() -> None:
    held = {*session.workspace().corpora(), session.corpus().fingerprint}
    if orphans := [key for key in store().point_keys() if key.partition("/")[0] not in held]:
        store().remove(orphans)
