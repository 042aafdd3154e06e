"""Two copies of one study as one, with the work of both.

Their edits that we lack are made again on our themes. If one cannot be, their themes are also kept
whole, among the earlier ones.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from coclust.algorithms.model import OTHER, Side
from coclust.errors import InputError
from coclust.messages import counted
from coclust.run import Run
from coclust.study import history
from coclust.study.carrying import GONE, matched_rows
from coclust.study.continuing import continued
from coclust.study.controls import COUNTS, basis_of, differences, usable
from coclust.study.edits.registry import EDITS, live_id, with_themes
from coclust.themes.model import Edit
from coclust.workspace.records import FOLLOW, START, StudyRecord, ThemeSet
from coclust.workspace.unpacking import Unreadable

_SIDE_OF_ARGUMENT: dict[str, Side] = {
    **dict.fromkeys(("theme", "others", "to", "parent"), "doc"),
    **dict.fromkeys(("cluster", "other_clusters", "to_cluster"), "word"),
}
_DOCUMENT_ARGUMENTS = ("documents", "examples")
_WORD_LISTS = ("stop_words", "keep_words")
_VERB = "join"


def joined(ours: StudyRecord, theirs: StudyRecord) -> StudyRecord:
    if ours.is_excerpt and not theirs.is_excerpt:
        return joined(theirs, ours)
    record = ours
    if ours.is_excerpt == theirs.is_excerpt:
        new = [each for each in theirs.runs if not ours.find_run(each.id)]
        record = replace(
            record, runs=(*ours.runs, *new), choices={**theirs.choices, **ours.choices}
        )
    for themes in theirs.sets:
        try:
            record = _with_their_set(record, theirs, themes)
        except Unreadable:
            record = _set_aside(record, themes)
    return record


def _with_their_set(record: StudyRecord, theirs: StudyRecord, their_set: ThemeSet) -> StudyRecord:
    own, their_run = _counterpart(record, theirs, their_set), their_set.run.get()
    is_their_main = their_set.key == theirs.main
    if own is None:
        if is_their_main and not theirs.is_excerpt and _has_all_our_edits(record, theirs):
            return _taken_over(record, their_set, "Took the themes of the opened file.")
        return _set_aside(record, their_set)
    our_run = own.run.get()
    missing, only_ours = _unknown(their_run, our_run), _unknown(our_run, their_run)
    if not missing:
        return record
    said = f"Added {counted(len(missing), 'change')} from the opened file."
    is_main = record.main in ("", own.key)
    if (
        is_main
        and not only_ours
        and record.is_excerpt == theirs.is_excerpt
        and own.key == their_set.key
        and history.is_current(record, own)
    ):
        return _taken_over(record, their_set, said)
    redoing = _Redoing(our_run, their_run, only_ours)
    for number, each in enumerate(missing):
        redoing.apply(each, missing[number + 1 :])
    if redoing.failed:
        said += (
            f" {redoing.failed:,} did not fit with yours: the earlier themes hold their version."
        )
        key = their_run.themes.edits[-1].id
        record = _set_aside(
            record, history.holding(their_set, with_themes(their_run, key=key), key=key)
        )
    basis = {**own.basis, **redoing.followed}
    return history.with_edit(
        replace(record, controls={**record.controls, **_lists_joined(record, redoing.followed)})
        if is_main
        else record,
        replace(own, basis=basis),
        redoing.run,
        _VERB,
        said,
    )


def _counterpart(record: StudyRecord, theirs: StudyRecord, their_set: ThemeSet) -> ThemeSet | None:
    """Our copy of their themes or, if we never named any, the fit that they started from."""
    if own := record.find_set(their_set.key):
        return own
    own = record.set_from(their_set.origin)
    if own and not theirs.find_set(own.key):  # each of us named the same fit
        return own
    fitted = record.find_run(their_set.origin)
    if fitted and fitted.fingerprint == record.inputs.fingerprint != their_set.inputs.fingerprint:
        return history.new_set(fitted.run.get(), record.inputs, fitted.asked, their_set.key)
    return None


def _unknown(run: Run, to: Run) -> list[Edit]:
    known = {each.id for each in to.themes.edits}
    return [each for each in run.themes.edits if each.id not in known and each.verb != START]


def _has_all_our_edits(record: StudyRecord, theirs: StudyRecord) -> bool:
    if not (main := record.find_set(record.main)):
        return True
    their_copy = theirs.find_set(main.key)
    return their_copy is not None and not _unknown(main.run.get(), their_copy.run.get())


def _taken_over(record: StudyRecord, themes: ThemeSet, said: str) -> StudyRecord:
    changed = history.with_main(record, themes, _VERB, said)
    if record.find_set(record.main):
        return changed
    return replace(changed, controls={**changed.controls, **_lists_joined(record, themes.basis)})


def _set_aside(record: StudyRecord, themes: ThemeSet) -> StudyRecord:
    """It also joins every step of the history, so that undoing ours does not drop it."""
    if record.find_set(themes.key):
        return record
    undo = tuple(replace(each, sets=(*each.sets, themes)) for each in record.undo)
    return replace(record, sets=(*record.sets, themes), undo=undo, redo=())


def _lists_joined(record: StudyRecord, theirs: Mapping[str, Any]) -> dict[str, Any]:
    """Their settings, with the words that either of us typed."""
    ours = usable(record.controls)
    lists = {
        name: tuple(dict.fromkeys((*ours[name], *theirs[name])))
        for name in _WORD_LISTS
        if name in theirs
    }
    return differences(ours, {**theirs, **lists})


class _Redoing:
    """Makes their edits again on our themes, where new themes and documents have other numbers."""

    def __init__(self, ours: Run, theirs: Run, only_ours: list[Edit]) -> None:
        self.run, self.failed = ours, 0
        self.followed: dict[str, Any] = {}
        self._only_ours = only_ours
        self._rows = matched_rows(theirs.corpus, ours.corpus)
        self._ids: dict[tuple[Side, int], int | None] = {}

    def apply(self, edit: Edit, later: list[Edit]) -> None:
        try:
            arguments = self._translated(edit)
            if edit.verb == "rename":
                after, arguments = self._renamed(edit, arguments, later)
            elif edit.verb == FOLLOW:
                after, arguments = self._followed(arguments)
            else:
                after = EDITS[edit.verb](self.run, **arguments)[0]
            self.run = history.logged(self.run, after, edit.verb, arguments, edit.said, edit.id)
        except (InputError, LookupError, TypeError):
            self.failed += 1
            self.run = history.logged(self.run, self.run, "keep", {}, edit.said, edit.id)
        done = self.run.themes.edits[-1]
        sides: dict[Side, Any] = {
            "doc": (edit.made, done.made),
            "word": (edit.made_words, done.made_words),
        }
        for side, (theirs, ours) in sides.items():
            for place, cluster in enumerate(theirs):
                self._ids[side, cluster] = ours[place] if len(ours) == len(theirs) else None

    def _translated(self, edit: Edit) -> dict[str, Any]:
        arguments = dict(edit.arguments)
        for name, value in edit.arguments.items():
            if name in _DOCUMENT_ARGUMENTS:
                rows = self._rows[np.array(value, int)]
                if (rows == GONE).any():
                    raise InputError("One of its documents is not here.")
                arguments[name] = rows.tolist()
            elif name in _SIDE_OF_ARGUMENT and value is not None:
                side = arguments.get("side", _SIDE_OF_ARGUMENT[name])
                many = isinstance(value, list)
                ids = [self._ids.get((side, each), each) for each in (value if many else [value])]
                if None in ids:
                    raise InputError("One of its themes is not here.")
                arguments[name] = ids if many else ids[0]
        return arguments

    def _renamed(
        self, edit: Edit, arguments: dict[str, Any], later: list[Edit]
    ) -> tuple[Run, dict[str, Any]]:
        """Where both wrote, our name stands and the rest joins the note."""
        side, run = arguments.get("side", "doc"), self.run
        theme = live_id(run, side, arguments["theme"])
        superseded = _fields_written(
            later, lambda cluster: cluster == edit.arguments["theme"], side
        )
        contested = _fields_written(
            self._only_ours, lambda cluster: _lives_as(run, side, cluster) == theme, side
        )
        arguments = {name: value for name, value in arguments.items() if name not in superseded}
        if contested & arguments.keys():
            arguments["beside"] = True
        return EDITS["rename"](run, **arguments)[0], arguments

    def _followed(self, arguments: dict[str, Any]) -> tuple[Run, dict[str, Any]]:
        changed, held = dict(arguments["settings"]), basis_of(self.run.settings.flat())
        regrouped = any(each.verb != "rename" for each in self._only_ours)
        if arguments["is_new_corpus"] or (regrouped and changed.keys() & COUNTS):
            raise InputError("It was meant for other themes or another file.")
        for name in changed.keys() & _WORD_LISTS:
            changed[name] = list(dict.fromkeys((*held[name], *changed[name])))
        changed.pop("model", None)
        after = continued(self.run, self.run.corpus, self.run.settings.changed(**changed))[0]
        self.followed |= changed
        return after, arguments | {"settings": changed}


def _lives_as(run: Run, side: Side, cluster: int) -> int:
    try:
        return live_id(run, side, cluster)
    except InputError:
        return OTHER


def _fields_written(edits: list[Edit], is_meant: Any, side: Side) -> set[str]:
    return {
        field
        for each in edits
        if each.verb == "rename"
        and each.arguments.get("side", "doc") == side
        and is_meant(each.arguments["theme"])
        for field in each.arguments.keys() & {"name", "note"}
    }
