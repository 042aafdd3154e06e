"""What the page keeps in the visitor's folder: finished points, and how it was last set."""

from typing import Any

from coclust.sweeps.saved import SweepStore
from coclust.ui import session
from coclust.ui.forms import synced

MOST_BYTES = 128 * 2**20


def store() -> SweepStore:
    workspace = session.workspace()
    return SweepStore(workspace.folder, min(MOST_BYTES, workspace.quota_bytes))


def drop_points_of_deleted_corpora() -> None:
    held = {*session.workspace().corpora(), session.corpus().fingerprint}
    if orphans := [key for key in store().point_keys() if key.partition("/")[0] not in held]:
        store().remove(orphans)


def choice(name: str, default: Any) -> Any:
    return store().choices().get(name, default)


def choose(name: str, value: Any) -> None:
    store().set_choices(store().choices() | {name: value})


def bound(name: str, default: Any, among: Any = None) -> dict[str, Any]:
    """Arguments that make a widget's value outlive a refresh, while it is `among` the options."""
    value = choice(name, default)
    if value is None or (among is not None and value not in among):
        value = default
    return synced(f"compare-{name}", value, lambda value: choose(name, value))
