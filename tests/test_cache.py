import gc
import threading
from dataclasses import dataclass
from weakref import ref

import pytest

from coclust import cache
from coclust.errors import Stopped


def test_a_cache_keeps_fewer_large_results_but_always_the_latest(monkeypatch):
    monkeypatch.setattr(cache, "MOST_ENTRIES", 12)
    held, computed = cache.Cache(size=3, entries=int), []
    for entries in (1, 2, 1, 8, 1, 2, 50, 50):
        held.get(entries, lambda entries=entries: computed.append(entries) or entries)
    assert computed == [1, 2, 8, 2, 50]


@pytest.mark.parametrize("first_is_stopped", [False, True])
def test_a_waiting_thread_can_stop_and_otherwise_gets_a_result(first_is_stopped):
    held, started, may_end = cache.Cache(size=2), threading.Event(), threading.Event()

    def slowly():
        started.set()
        may_end.wait(10)
        return stop() if first_is_stopped else "first"

    def stop():
        raise Stopped

    def first():
        with pytest.raises(Stopped):
            held.get("key", slowly)
            stop()

    thread = threading.Thread(target=first)
    thread.start()
    started.wait(10)
    with pytest.raises(Stopped):
        held.get("key", lambda: "impatient", stop)
    assert thread.is_alive()
    found = held.get("key", lambda: "second", may_end.set)
    thread.join()
    assert found == ("second" if first_is_stopped else "first")


@dataclass(frozen=True, eq=False)
class Big:
    pass


def test_a_result_is_kept_for_as_long_as_the_big_object_that_it_is_about():
    @cache.cached(size=2)
    def worked_out(subject, detail):
        return Big()

    first, second = Big(), Big()
    result = ref(worked_out(first, 1))
    assert worked_out(first, 1) is result()
    assert result() not in (worked_out(first, 2), worked_out(second, 1))
    del first
    gc.collect()
    assert result() is None


def test_forgetting_empties_every_cache():
    worked_out, subject = cache.cached()(lambda *_: Big()), Big()
    before = worked_out(subject), worked_out("plain")
    cache.forget_all()
    assert not {*before} & {worked_out(subject), worked_out("plain")}
