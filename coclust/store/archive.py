"""A run out of a saved file, for programs that need no Study."""

from pathlib import Path

from coclust.errors import InputError
from coclust.messages import listed
from coclust.run import Run
from coclust.workspace.file import read_archive, read_file
from coclust.workspace.parts import Ref
from coclust.workspace.records import Question
from coclust.workspace.saved_runs import RunKeeper, SavedRun


def open_run(file: str | Path, run_id: str = "") -> Run:
    """A run from a workspace file, with the user's names. By default it is the open question's own
    themes or, without any, the run that was on show."""
    questions = _questions(file)
    for question in questions:
        if run := _run_of(question, run_id):
            return RunKeeper().opened(run)
    if not run_id:
        raise InputError("This workspace holds no run yet.")
    known = [each.id for question in questions for each in question.runs[::-1]]
    raise InputError(f"This workspace has no run {run_id}. Its newest are: {listed(known)}.")


def _questions(file: str | Path) -> list[Question]:
    """Of every study, starting with the one that the file was on."""
    index = read_archive(read_file(file))
    studies = [index.studies[key].get() for key in sorted(index.studies, key=index.open.__ne__)]
    return [
        each.questions[key]
        for each in studies
        for key in sorted(each.questions, key=each.open.__ne__)
    ]


def _run_of(question: Question, run_id: str) -> Ref[SavedRun] | None:
    if not run_id:
        if question.work.themes:
            return question.work.themes.run
        readable = [each.id for each in question.runs if each.settings]
        shown = question.left.get(question.view.get("method", ""), "")
        run_id = shown if shown in readable else "".join(readable[-1:])
    named = question.themes_from(run_id) or question.find_run(run_id)
    return named.run if named else None
