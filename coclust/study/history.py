"""A study's record from one state to the next, and back. Every function is pure.

A study has one history. A step belongs to the question in which it was made or, if it changed the
data, to all of them.
"""

from dataclasses import replace
from typing import Any

from coclust.errors import InputError
from coclust.study.controls import followed
from coclust.themes.edits.table import EDITS
from coclust.workspace.records import Call, Change, State, StudyRecord, ThemeSet, Work, new_id, now

MOST_UNDO = 200  # in each question
_MOST_BASES = 20


def with_question(record: StudyRecord, key: str, **fields: Any) -> StudyRecord:
    question = replace(record.questions[key], **fields)
    return replace(record, questions={**record.questions, key: question})


def with_work(record: StudyRecord, key: str, work: Work) -> StudyRecord:
    """As a new revision, but as no step: for what follows from the steps that were taken."""
    question = record.questions[key]
    numbers = dict(question.next_numbers)
    for themes in filter(None, (question.work.themes, work.themes)):
        numbers |= {side: max(n, numbers.get(side, 0)) for side, n in themes.next_numbers.items()}
    return with_question(
        record,
        key,
        work=replace(work, revision=new_id(), changed=now()),
        revisions=(*question.revisions, question.work.revision),
        next_numbers=numbers,
        shows_themes=question.shows_themes and work.themes is not None,
    )


def with_step(
    record: StudyRecord,
    key: str,
    after: State,
    verb: str,
    said: str,
    calls: tuple[Call, ...] | None = None,
) -> StudyRecord:
    before = record.state(key)
    is_shared = after.data.revision != before.data.revision
    step = Change(new_id(), verb, said, now(), key, before, is_shared, calls)
    too_old = [each for each in record.undo if each.question == key][: 1 - MOST_UNDO]
    outdated = record.redo if is_shared else record.steps(key, undone=True)
    return replace(
        with_work(record, key, after.work),
        data=after.data,
        undo=(*(each for each in record.undo if each not in too_old), step),
        redo=tuple(each for each in record.redo if each not in outdated),
    )


def with_sequel(
    record: StudyRecord, key: str, work: Work, said: str, sequel: tuple[Call, ...]
) -> StudyRecord:
    """The themes have followed a change. If the latest step was that change, it says how."""
    record = with_work(record, key, work)
    last = next(reversed(record.steps(key)), None)
    is_after_undo = bool(record.steps(key, undone=True))
    if not last or last.question != key or last.verb in EDITS or is_after_undo:
        return record
    calls = None if last.calls is None else (*last.calls, *sequel)
    completed = replace(last, said=f"{last.said} {said}".strip(), calls=calls)
    return replace(record, undo=tuple(completed if each is last else each for each in record.undo))


def with_bases(record: StudyRecord, key: str, *states: State) -> StudyRecord:
    """Remember states that another copy of the study knows, for when that copy comes back."""
    question = record.questions[key]
    held = {each.work.revision: each for each in (*question.bases, *states)}
    needed = {
        each for conflict in question.work.conflicts for each in (conflict.theirs, conflict.base)
    }
    needed.update(list(held)[-_MOST_BASES:])
    return with_question(record, key, bases=tuple(held[each] for each in held if each in needed))


def is_current(work: Work, themes: ThemeSet) -> bool:
    """Whether `themes` are on the documents and the controls of `work`."""
    same_corpus = themes.fingerprint == work.documents.fingerprint
    return same_corpus and followed(themes.controls) == followed(work.controls)


def retraced(record: StudyRecord, key: str, work: Work) -> ThemeSet | None:
    """If the settings or the data have only gone away and come back, the themes left there."""
    for step in reversed(record.steps(key)):
        if step.verb not in ("settings", "data"):
            break
        if step.question == key and (themes := step.state.work.themes) and is_current(work, themes):
            return themes
    return None


def undone(record: StudyRecord, key: str, step_id: str = "") -> StudyRecord:
    step = _last(record.steps(key), step_id, "undo")
    changed, inverse = _swapped(record, step, record.undo)
    return replace(
        changed,
        undo=tuple(each for each in record.undo if each is not step),
        redo=(*record.redo, inverse),
    )


def redone(record: StudyRecord, key: str, step_id: str = "") -> StudyRecord:
    step = _last(record.steps(key, undone=True), step_id, "redo")
    changed, inverse = _swapped(record, step, record.redo)
    return replace(
        changed,
        undo=(*record.undo, inverse),
        redo=tuple(each for each in record.redo if each is not step),
    )


def _last(steps: list[Change], step_id: str, verb: str) -> Change:
    if not steps:
        raise InputError(f"There is nothing to {verb}.")
    if step_id not in ("", steps[-1].id):
        raise InputError(
            f"Nothing was changed, as that step is no longer the next to {verb}. "
            f"The next is now: {steps[-1].said}"
        )
    return steps[-1]


def _swapped(
    record: StudyRecord, step: Change, stack: tuple[Change, ...]
) -> tuple[StudyRecord, Change]:
    """Work that was done in the step's question since then stays, and follows the data."""
    key = step.question
    inverse = replace(step, state=record.state(key))
    if not any(each.question == key for each in stack[stack.index(step) + 1 :]):
        record = with_work(record, key, step.state.work)
        record = with_question(record, key, shows_themes=step.state.work.themes is not None, cut=())
    return replace(record, data=step.state.data) if step.is_shared else record, inverse
