"""Work that the reader's next click may need, done while they read."""

import threading
from collections.abc import Callable
from weakref import WeakKeyDictionary

from coclust.analysis.search import prepare_search
from coclust.analysis.taught import run_neighbourhood
from coclust.features.model import Features
from coclust.run import Run

_started: WeakKeyDictionary[Features, set[Callable[[Run], object]]] = WeakKeyDictionary()


def work_ahead(run: Run) -> None:
    """The search index and, once there is something to learn from, the neighbours for Learn."""
    wanted: set[Callable[[Run], object]] = {prepare_search}
    if run.themes.placed or run.themes.definitions:
        wanted.add(run_neighbourhood)
    started = _started.setdefault(run.features, set())
    for work in wanted - started:
        started.add(work)
        threading.Thread(target=work, args=(run,), daemon=True).start()
