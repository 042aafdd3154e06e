"""A study's record from one state of its themes to the next, and back. Every function is pure."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from coclust.run import Run
from coclust.study.controls import Controls, basis_of, differences
from coclust.study.edits.registry import ids_ever_used, with_themes
from coclust.themes.model import Edit
from coclust.workspace.parts import Ref, json_bytes, parse_json
from coclust.workspace.records import FOLLOW, START, Change, Inputs, StudyRecord, ThemeSet, now

MOST_UNDO = 200
_NAMES_LISTED = 5


def logged(
    before: Run, after: Run, verb: str, arguments: Mapping[str, Any], said: str, id: str = ""
) -> Run:
    """`after`, with the edit that made it at the end of its log."""
    made = [
        tuple(sorted(ids_ever_used(after, side) - ids_ever_used(before, side)))
        for side in ("doc", "word")
    ]
    record = Edit(id or secrets.token_hex(8), verb, parse_json(json_bytes(arguments)), said, *made)
    ours = before.themes
    return with_themes(after, key=ours.key, origin=ours.origin, edits=(*ours.edits, record))


def new_set(run: Run, inputs: Inputs, basis: Controls, key: str = "") -> ThemeSet:
    """A fit's clusters as the user's own. The log starts with what a replay must fit."""
    start = with_themes(run, key=key or secrets.token_hex(8), origin=run.id)
    arguments = {"settings": run.settings.flat(), "is_fitted": bool(run.clustering.ids("doc"))}
    kept = logged(start, start, START, arguments, "Started from a fit.")
    return ThemeSet(start.themes.key, run.id, Ref.to(kept), inputs, basis_of(basis), (), now())


def holding(themes: ThemeSet, run: Run, **changes: Any) -> ThemeSet:
    names = [each.name for _, each in sorted(run.annotations.items()) if each.name]
    listed = tuple(names[:_NAMES_LISTED])
    return replace(themes, run=Ref.to(run), names=listed, changed=now(), **changes)


def is_current(record: StudyRecord, themes: ThemeSet) -> bool:
    same_corpus = themes.inputs.fingerprint == record.inputs.fingerprint
    return same_corpus and basis_of(themes.basis) == basis_of(record.controls)


def with_set(
    record: StudyRecord,
    themes: ThemeSet,
    verb: str,
    said: str,
    *,
    as_main: bool = False,
    controls_before: Controls | None = None,
    inputs_before: Inputs | None = None,
) -> StudyRecord:
    """One more step of the history. Undoing it also puts back the given controls and inputs."""
    back = Change(verb, said, now(), record.main, record.sets, controls_before or {}, inputs_before)
    main = themes.key if as_main or not record.main else record.main
    return replace(
        record,
        sets=(*(each for each in record.sets if each.key != themes.key), themes),
        main=main,
        undo=(*record.undo[1 - MOST_UNDO :], back),
        redo=(),
    )


def with_main(record: StudyRecord, themes: ThemeSet, verb: str, said: str) -> StudyRecord:
    """Other themes as the user's own, with the corpus and the settings that they were made for."""
    basis = basis_of(themes.basis)
    changed = with_set(
        record,
        themes,
        verb,
        said,
        as_main=True,
        controls_before=differences(basis, basis_of(record.controls)),
        inputs_before=record.inputs,
    )
    inputs = (
        record.inputs if themes.inputs.fingerprint == record.inputs.fingerprint else themes.inputs
    )
    return replace(changed, controls={**record.controls, **basis}, inputs=inputs, shows_main=True)


def with_edit(
    record: StudyRecord, themes: ThemeSet, run: Run, verb: str, said: str, as_main: bool = False
) -> StudyRecord:
    """The counts in the controls keep step with the edit, unless the user has typed others."""
    controls, basis = basis_of(record.controls), basis_of(themes.basis)
    found = {"doc_clusters": len(run.clustering.ids("doc"))}
    if basis["word_clusters"] is not None and run.clustering.word_labels is not None:
        found["word_clusters"] = len(run.clustering.ids("word"))
    counts = differences(basis, {name: count for name, count in found.items() if count})
    is_main = as_main or record.main in ("", themes.key)
    in_step = {name: counts[name] for name in counts if is_main and controls[name] == basis[name]}
    changed = with_set(
        record,
        holding(themes, run, basis=basis | counts),
        verb,
        said,
        as_main=as_main,
        controls_before={name: controls[name] for name in in_step},
    )
    return replace(
        changed,
        controls={**record.controls, **in_step},
        cut=() if in_step else record.cut,
        shows_main=record.shows_main or is_main,
    )


def with_continuation(
    record: StudyRecord, themes: ThemeSet, run: Run, inputs: Inputs, basis: Controls, said: str
) -> StudyRecord:
    return with_set(
        record,
        holding(themes, run, inputs=inputs, basis=basis),
        FOLLOW,
        said,
        controls_before=differences(basis, basis_of(themes.basis)),
        inputs_before=themes.inputs if themes.inputs.fingerprint != inputs.fingerprint else None,
    )


def retraced(record: StudyRecord) -> StudyRecord | None:
    """If the controls have only gone away and come back, the themes that were left there."""
    for steps, change in enumerate(reversed(record.undo), start=1):
        if change.verb != FOLLOW:
            break
        earlier = replace(record, sets=change.sets, undo=record.undo[:-steps], redo=())
        if (main := earlier.find_set(record.main)) and is_current(earlier, main):
            return earlier
    return None


def undone(record: StudyRecord) -> StudyRecord:
    changed, inverse = _swapped(record, record.undo[-1])
    return replace(changed, undo=record.undo[:-1], redo=(*record.redo, inverse))


def redone(record: StudyRecord) -> StudyRecord:
    changed, inverse = _swapped(record, record.redo[-1])
    return replace(changed, undo=(*record.undo, inverse), redo=record.redo[:-1])


def _swapped(record: StudyRecord, change: Change) -> tuple[StudyRecord, Change]:
    inverse = replace(
        change,
        main=record.main,
        sets=record.sets,
        controls={name: record.controls.get(name) for name in change.controls},
        inputs=change.inputs and record.inputs,
    )
    changed = replace(
        record,
        main=change.main,
        sets=change.sets,
        controls={**record.controls, **change.controls},
        inputs=change.inputs or record.inputs,
        shows_main=bool(change.main),
    )
    return changed, inverse
