"""Taking in a list of themes."""

from collections.abc import Mapping, Sequence
from typing import Any

from coclust.errors import InputError
from coclust.messages import counted
from coclust.run import Run
from coclust.study.edits.defining import checked_definition, said_taken, started, taking
from coclust.study.edits.naming import rename
from coclust.study.edits.registry import edit, ids_ever_used, with_themes
from coclust.study.regrouping import title
from coclust.themes.model import Definition


@edit
def import_codebook(run: Run, entries: Sequence[Mapping[str, Any]]) -> tuple[Run, str]:
    """Each entry has a name, and may have a parent, words, a description, examples and a note.

    One whose name a theme already has adds to that theme.
    """
    after, ids = run, []
    for entry in entries:
        parent = None
        if entry.get("parent"):
            after, parent = _found_or_started(after, entry["parent"], None)
        after, theme = _found_or_started(after, entry.get("name", ""), parent)
        after, _ = rename(after, theme, note=entry.get("note", ""), beside=True)
        given = checked_definition(
            entry.get("words", ()), entry.get("description", ""), entry.get("examples", ())
        )
        held = after.themes.definitions.get(theme, Definition())
        after = with_themes(
            after, definitions={**after.themes.definitions, theme: held.joined(given)}
        )
        ids.append(theme)
    after = taking(after, sorted(set(ids) - set(after.themes.parents.values())))
    new = len(ids_ever_used(after, "doc") - ids_ever_used(run, "doc"))
    return after, said_taken(run, after, f"Imported a codebook, with {counted(new, 'new theme')}.")


def _found_or_started(run: Run, name: str, parent: int | None) -> tuple[Run, int]:
    if not isinstance(name, str) or not name.strip():
        raise InputError("Every theme in a codebook needs a name.")
    parents = run.themes.parents
    for (side, theme), written in run.annotations.items():
        same = written.name.casefold() == " ".join(name.split()).casefold()
        if side == "doc" and same and parents.get(theme) == parent:
            return run, theme
    if parent in {*run.clustering.ids("doc"), *run.themes.set_aside.values()}:
        raise InputError(
            f"{title(run, parent)} has documents of its own, so “{name}” cannot be its sub-theme. "
            "Split it into sub-themes first, or rename it."
        )
    run, theme = started(run, name)
    return run if parent is None else with_themes(run, parents={**parents, theme: parent}), theme
