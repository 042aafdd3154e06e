from collections import OrderedDict
from types import SimpleNamespace

import pytest

from coclust import cache
from coclust.corpus.samples import load_sample
from coclust.pipeline import fit
from coclust.settings import Settings
from coclust.ui import visitors


def test_a_cache_keeps_fewer_large_results_but_always_the_latest(monkeypatch):
    monkeypatch.setattr(cache, "MOST_ENTRIES", 10)
    held, computed = cache.Cache(size=3, entries=int), []
    for entries in (1, 2, 1, 9, 1, 2, 50, 50):
        held.get(entries, lambda entries=entries: computed.append(entries) or entries)
    assert computed == [1, 2, 9, 2, 50]


@pytest.fixture
def arrive(monkeypatch, tmp_path):
    """Memory has room for the teaching corpus once, and not twice."""
    monkeypatch.setenv("COCLUST_HOME", str(tmp_path))
    monkeypatch.setattr(visitors, "_visitors", OrderedDict())

    def with_run(cookie, **values):
        visitor = visitors.find_visitor(cookie)
        run = fit(load_sample("teaching"), Settings.of(method="itcc", **values))
        monkeypatch.setattr(visitors, "_MOST_ENTRIES", 1.5 * run.features.joint.nnz)
        visitor.latest_runs["itcc"] = run
        visitor.save_run(run, None)
        return visitors.find_visitor(cookie)

    return with_run


def test_a_visitor_leaves_a_full_memory_and_finds_their_work_on_disk(arrive):
    first = arrive("first")
    arrive("second", weighting="counts")
    back = visitors.find_visitor("first")
    assert back is not first
    assert back.workspace.has_run(first.latest_runs["itcc"].id)


def test_a_matrix_that_visitors_share_counts_once(arrive):
    first = arrive("first")
    arrive("second", seed=1)
    assert visitors.find_visitor("first") is first


def test_a_visitor_with_a_job_under_way_stays(arrive):
    first = arrive("first")
    first.jobs["fit"] = SimpleNamespace(active=True)
    arrive("second", weighting="counts")
    assert visitors.find_visitor("first") is first
