import gc
import signal
import time
from itertools import pairwise

import numpy as np
import pytest

from coclust.algorithms.ibcc import merging, soft
from coclust.algorithms.ibcc import split_merge as regrouping
from coclust.pipeline import fit, prepared
from coclust.settings import Settings


def test_merging_many_clusters_reports_all_the_way(teaching, monkeypatch):
    """Each report is a chance to stop, so the work between two must stay small."""
    docs, words = soft.axes_of(prepared(teaching, Settings.of(top_k=0))[1])
    shares = np.random.default_rng(0).dirichlet(np.ones(60), len(docs.masses))
    rows, at_reports, pooled = [], [0], merging.pooled_with_others
    monkeypatch.setattr(merging, "pooled_with_others", lambda *a: rows.append(1) or pooled(*a))
    side, other = soft.partition(docs, shares), soft.unsplit(words)
    regrouping.merged(side, other, 0.9, 2, lambda: at_reports.append(len(rows)))
    assert max(b - a for a, b in pairwise([*at_reports, len(rows)])) <= 3 < len(rows) / 100


def test_ctrl_c_is_a_keyboard_interrupt_wherever_it_lands(teaching):
    settings = Settings.of(method="ibcc", top_k=0)
    fit(teaching, settings)
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    gc.disable()  # Python drops an interrupt that lands in a collector's callback
    try:
        for delay in np.linspace(0.002, 0.012, 100):
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, delay)
                fit(teaching, settings)
                time.sleep(1)
    finally:
        gc.enable()
        signal.signal(signal.SIGALRM, before)
