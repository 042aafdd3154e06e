"""Work that the reader's next click may need, done while they read."""

import threading
from collections.abc import Callable

from coclust.analysis.base import base_of
from coclust.analysis.coding.plotted import plot_of
from coclust.analysis.documents.search import prepare_search
from coclust.analysis.words.ranks import card_order
from coclust.cache import cached
from coclust.corpus.matrix import forms_of
from coclust.run import Run


def work_ahead(run: Run) -> None:
    """What the search, the Words tab and the tests need and, once there is something to learn
    from, the points for Learn."""
    _start(run, prepare_search)
    _start(run, _prepare_words)
    if run.themes.placed or run.themes.definitions:
        _start(run, plot_of)


def _prepare_words(run: Run) -> object:
    """The forms of one word are found with those of all."""
    order, units = card_order(run), base_of(run).units
    return order, units, forms_of(run.corpus, run.matrix, run.settings.text, 0)


@cached(lambda run, work: (run.features, work))
def _start(run: Run, work: Callable[[Run], object]) -> None:
    threading.Thread(target=work, args=(run,), daemon=True).start()
