import threading

import pytest

from coclust.errors import InputError
from coclust.progress import Step
from coclust.study.opening import open_sample
from coclust.ui import visitors
from coclust.ui.jobs import UNEXPECTED, Job, Queue
from tests.study.studies import at, inside


def ended(job):
    job.wait(30)
    return job


def test_jobs_wait_their_turn_and_know_their_place():
    queue, started, gate = Queue(1), threading.Event(), threading.Event()
    first = Job("a", lambda job: started.set() or gate.wait(30), queue)
    started.wait(30)
    second, third = Job("b", lambda job: 2, queue), Job("c", lambda job: 3, queue)
    assert [job.place for job in (first, second, third)] == [0, 1, 2]

    second.stop()
    assert third.place == 1
    gate.set()
    assert (ended(third).state, third.result) == ("done", 3)
    assert (second.state, second.result) == ("stopped", None)


def test_stop_ends_the_work_at_its_next_step_and_keeps_the_steps_so_far():
    queue, stepped, gate = Queue(1), threading.Event(), threading.Event()

    def work(job):
        job.on_step(Step("One", 0.1, {"alpha": 0.5}))
        stepped.set()
        gate.wait(30)
        job.on_step(Step("Two", 0.2, {"alpha": 0.6}))
        return "finished"

    job = Job("a", work, queue)
    stepped.wait(30)
    job.stop()
    gate.set()
    assert ended(Job("b", lambda job: 1, queue)).result == 1
    assert (job.state, job.result, len(job.steps)) == ("stopped", None, 1)


@pytest.mark.parametrize(
    ("error", "shown"),
    [(InputError("Too few words."), "Too few words."), (KeyError("x"), UNEXPECTED)],
)
def test_only_input_errors_reach_the_user(error, shown):
    def work(job):
        raise error

    job = ended(Job("a", work, Queue(1)))
    assert (job.state, job.error) == ("failed", shown)


def test_a_slot_keeps_its_job_until_the_key_changes():
    visitor, gate = visitors.find_visitor("someone"), threading.Event()
    first = visitor.job("slot", 1, lambda job: gate.wait(30))
    assert visitors.find_visitor("someone").job("slot", 1, lambda job: None) is first
    assert visitors.find_visitor("another").jobs == {}

    assert ended(visitor.job("slot", 2, lambda job: "new")).result == "new"
    assert first.state == "stopped"
    gate.set()


def study_of(visitor):
    return at(visitor.workspace, open_sample(visitor.workspace, "teaching"))


def test_a_visitor_dropped_from_memory_keeps_their_work():
    first = visitors.find_visitor("early")
    inside(study_of(first)).change(seed=5)
    for number in range(60):
        visitors.find_visitor(f"later-{number}")
    again = visitors.find_visitor("early")
    assert again is not first
    assert study_of(again).controls["seed"] == 5


def test_a_cookie_cannot_name_a_folder(tmp_path):
    folder = visitors.find_visitor("../../elsewhere").workspace.folder
    assert folder.parent == tmp_path / "home" / "workspaces"


def test_a_full_server_saves_nothing_for_newcomers_and_tells_them(monkeypatch):
    monkeypatch.setenv("COCLUST_MAX_WORKSPACES", "1")
    first, second = map(visitors.find_visitor, ("first", "second"))
    for visitor in (first, second):
        inside(study_of(visitor)).change(seed=1)
    assert first.workspace.is_on_disk and not second.workspace.is_on_disk
    assert "limit of 1 workspaces" in second.workspace.problem
