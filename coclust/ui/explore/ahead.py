"""Work that the reader's next click may need, done while they read."""

import threading
from collections.abc import Callable

from coclust.analysis.documents.search import prepare_search
from coclust.cache import cached
from coclust.run import Run
from coclust.themes.learning.examples import run_neighbourhood


def work_ahead(run: Run) -> None:
    """The search index and, once there is something to learn from, the neighbours for Learn."""
    _start(run, prepare_search)
    if run.themes.placed or run.themes.definitions:
        _start(run, run_neighbourhood)


@cached(lambda run, work: (run.features, work))
def _start(run: Run, work: Callable[[Run], object]) -> None:
    threading.Thread(target=work, args=(run,), daemon=True).start()
