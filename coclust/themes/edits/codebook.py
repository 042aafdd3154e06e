"""Taking in a list of themes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from coclust.algorithms.model import OTHER
from coclust.analysis.names import cluster_names
from coclust.cache import cached
from coclust.errors import InputError
from coclust.messages import counted
from coclust.run import Run
from coclust.themes.edits.define import checked_definition, said_taken, started, taking
from coclust.themes.edits.labels import given_up, title, with_fields
from coclust.themes.edits.names import rename
from coclust.themes.model import Definition

STRICT = "yes"  # in the column of that name


def import_codebook(
    run: Run, entries: Sequence[Mapping[str, Any]], only: bool = False
) -> tuple[Run, str]:
    """Each entry has a name, and may have a parent, words, a description, examples and a note.

    One whose name a theme already has adds to that theme. With `only`, the other themes go.
    """
    after, ids = run, []
    for entry in entries:
        parent = None
        if entry.get("parent"):
            after, parent = found_or_started(after, entry["parent"], run)
        after, theme = found_or_started(after, entry.get("name", ""), run, [parent])
        after, _ = rename(after, theme, note=entry.get("note", ""), beside=True)
        given = checked_definition(
            entry.get("words", ()), entry.get("description", ""), entry.get("examples", ())
        )
        given = replace(given, only=str(entry.get("strict", "")).casefold() == STRICT)
        held = after.themes.definitions.get(theme, Definition())
        after = with_fields(after, "doc", theme, definition=held.joined(given))
        ids.append(theme)
    new = len(after.themes.records) - len(run.themes.records)
    opening = f"Imported a codebook, with {counted(new, 'new theme')}."
    takers = sorted(set(ids) - set(after.themes.parents.values()))
    # A theme that has documents is shaped already, and a few examples must not reshape it.
    empty = set(takers) - set(run.clustering.ids("doc"))
    if only:
        after, gone = with_only(after, ids)
        opening += f" Gave up {counted(gone, 'other theme')}."
    after = taking(after, takers, empty)
    return after, said_taken(run, after, opening, tell_emptied=not only)


def with_only(run: Run, themes: Collection[int]) -> tuple[Run, int]:
    """Without the other themes, whose documents go to Other; and how many those were."""
    parents = run.themes.parents
    kept = {*themes, *(parents[each] for each in themes if each in parents)}
    kept |= {each for theme in themes for each in run.themes.sub_themes(theme)}
    gone = set(run.themes.numbers("doc")) - kept
    return given_up(run, "doc", dict.fromkeys(sorted(gone), OTHER)), len(gone)


def found_or_started(
    run: Run, name: str, shown_in: Run, parents: Sequence[int | None] = ()
) -> tuple[Run, int]:
    """The theme with this name, be it the user's or the automatic one that `shown_in` gives it.

    If `parents` are given, the theme must be under one of them. None is the top level.
    """
    if not isinstance(name, str) or not name.strip():
        raise InputError("Every theme in a codebook needs a name.")
    name, names = " ".join(name.split()), written_names(shown_in)
    for theme in run.themes.numbers("doc"):
        known = {run.themes.of("doc", theme).name.casefold(), names.get(theme, "").casefold()}
        if name.casefold() in known and (not parents or run.themes.parents.get(theme) in parents):
            return run if run.themes.of("doc", theme).name else rename(run, theme, name)[0], theme
    parent = parents[0] if parents else None
    if parent in {*run.clustering.ids("doc"), *run.themes.absent.documents.values()}:
        raise InputError(
            f"{title(run, parent)} has documents of its own, so “{name}” cannot be its sub-theme. "
            "Split it into sub-themes first, or rename it."
        )
    run, theme = started(run, name)
    return with_fields(run, "doc", theme, parent=parent), theme


@cached(lambda run: (run.clustering, run.themes))
def written_names(run: Run) -> dict[int, str]:
    """The name of each theme in a codebook, where no two may be the same."""
    shown = cluster_names(run, "doc")
    names: dict[int, str] = {}
    for each in sorted({*run.clustering.ids("doc"), *run.themes.numbers("doc")}):
        name = run.themes.of("doc", each).name or shown.get(each) or f"Theme {each}"
        names[each] = f"{name} ({each})" if name in names.values() else name
    return names
