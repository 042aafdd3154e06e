"""The table of edits, and the ids by which they name themes and word clusters."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from coclust.algorithms.model import Side
from coclust.analysis.names import cluster_id
from coclust.errors import InputError
from coclust.run import Run

# A pure function of a run and plain JSON arguments: the new run, and a line for the history.
EditFunction = Callable[..., tuple[Run, str]]
F = TypeVar("F", bound=EditFunction)

EDITS: dict[str, EditFunction] = {}
NOUNS = {"doc": "theme", "word": "word cluster"}


def edit(function: F) -> F:
    EDITS[function.__name__] = function
    return function


def ids_ever_used(run: Run, side: Side) -> set[int]:
    return {*run.clustering.ids(side), *run.themes.known_ids(side)}


def new_ids(run: Run, side: Side, count: int = 1) -> list[int]:
    first = max(ids_ever_used(run, side), default=-1) + 1
    return list(range(first, first + count))


def live_id(run: Run, side: Side, cluster: int) -> int:
    """The id under which `cluster` lives today: its own, or that of what it was merged into."""
    if isinstance(cluster, bool) or not hasattr(cluster, "__index__"):
        raise InputError(f"A {NOUNS[side]} is named by its number, not by {cluster!r}.")
    found, retired = int(cluster), run.themes.retired
    for _ in retired:  # bounded, as a file could hold a circle
        found = retired.get((side, found), found)
    living = sorted(each for each in ids_ever_used(run, side) if (side, each) not in retired)
    if found in living:
        return found
    gone = "was dissolved" if (side, int(cluster)) in retired else "does not exist"
    raise InputError(
        f"{NOUNS[side].capitalize()} {cluster_id(side, int(cluster))} {gone}. "
        f"The numbers are: {', '.join(map(str, living)) or 'none'}."
    )


def with_themes(run: Run, **changes: object) -> Run:
    """`run` with these fields of its `themes` changed."""
    return replace(run, themes=replace(run.themes, **changes))  # type: ignore[arg-type]
