"""Taking in a list of themes."""

from collections.abc import Mapping, Sequence
from typing import Any

from coclust.errors import InputError
from coclust.messages import counted
from coclust.run import Run
from coclust.themes.edits.define import checked_definition, said_taken, started, taking
from coclust.themes.edits.labels import (
    title,
    with_fields,
)
from coclust.themes.edits.names import rename
from coclust.themes.model import Definition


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
        after = with_fields(after, "doc", theme, definition=held.joined(given))
        ids.append(theme)
    after = taking(after, sorted(set(ids) - set(after.themes.parents.values())))
    new = len(after.themes.records) - len(run.themes.records)
    return after, said_taken(run, after, f"Imported a codebook, with {counted(new, 'new theme')}.")


def _found_or_started(run: Run, name: str, parent: int | None) -> tuple[Run, int]:
    if not isinstance(name, str) or not name.strip():
        raise InputError("Every theme in a codebook needs a name.")
    parents = run.themes.parents
    for theme in run.themes.numbers("doc"):
        same = run.themes.of("doc", theme).name.casefold() == " ".join(name.split()).casefold()
        if same and parents.get(theme) == parent:
            return run, theme
    if parent in {*run.clustering.ids("doc"), *run.themes.absent.documents.values()}:
        raise InputError(
            f"{title(run, parent)} has documents of its own, so “{name}” cannot be its sub-theme. "
            "Split it into sub-themes first, or rename it."
        )
    run, theme = started(run, name)
    return with_fields(run, "doc", theme, parent=parent), theme
