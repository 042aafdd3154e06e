"""An edit that was asked for on a page, aimed at the themes as they are now.

Another tab may have changed them since that page was drawn.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from coclust.algorithms.model import OTHER, Side
from coclust.analysis.coding.judged import leaves
from coclust.errors import InputError
from coclust.run import Run
from coclust.themes.document_ids import with_ids_of
from coclust.themes.edits.labels import title
from coclust.themes.model import both_texts, rows_of

_SIDE_OF_ARGUMENT: dict[str, Side] = {
    **dict.fromkeys(("theme", "others", "to"), "doc"),
    **dict.fromkeys(("cluster", "other_clusters", "to_cluster"), "word"),
}
_DOCUMENT_ARGUMENTS = ("documents", "examples")
# For each edit that gives up or overwrites a theme, the argument that names that theme.
_OVERWRITTEN = {
    **dict.fromkeys(("split", "split_by_tone", "dissolve", "define"), "theme"),
    **dict.fromkeys(("split_word_cluster", "dissolve_word_cluster"), "cluster"),
    "merge": "others",
    "merge_word_clusters": "other_clusters",
}


def aimed(seen: Run, now: Run, verb: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """`arguments`, which name themes and documents as `seen` has them, as `now` has them."""
    ids = with_ids_of(seen.themes, seen.corpus, now.corpus, now.themes.documents).documents
    found = dict(arguments)
    if verb == "code" and _listed_themes(seen) != _listed_themes(now):
        raise _refusal(
            "The list of themes has changed"
        )  # a theme that was not shown would get a no
    for name, value in arguments.items():
        if name in _DOCUMENT_ARGUMENTS and value:
            rows = rows_of(ids[value], now.themes.documents)
            if (rows < 0).any():
                raise _refusal("One of these documents has left the file")
            found[name] = rows.tolist()
        elif name in _SIDE_OF_ARGUMENT and value not in (None, OTHER):
            side = arguments.get("side", _SIDE_OF_ARGUMENT[name])
            olds = value if isinstance(value, list) else [value]
            numbers = [_number_now(seen, now, side, each) for each in olds]
            if _OVERWRITTEN.get(verb) == name:
                for old, number in zip(olds, numbers, strict=True):
                    if _state(seen, side, old, ids) != _state(
                        now, side, number, now.themes.documents
                    ):
                        raise _refusal(f"{title(seen, old, side)} has changed")
            found[name] = numbers if isinstance(value, list) else numbers[0]
    return _with_both_texts(seen, now, arguments["theme"], found) if verb == "rename" else found


def _listed_themes(run: Run) -> dict[int, str]:
    return {theme: run.themes.of("doc", theme).key for theme in leaves(run)}


def _number_now(seen: Run, now: Run, side: Side, number: int) -> int:
    key = seen.themes.of(side, number).key
    for (_, found), record in now.themes.records.items():
        if record.key == key and now.themes.successor(side, found) != OTHER:
            return found
    raise _refusal(f"{title(seen, number, side)} has gone")


def _state(run: Run, side: Side, number: int, ids: np.ndarray) -> tuple[Any, ...]:
    record, places = (
        run.themes.of(side, number),
        np.flatnonzero(run.clustering.labels(side) == number),
    )
    if side == "doc":
        members: set[Any] = set(ids[run.matrix.rows[places]].tolist())
    else:
        members = {run.matrix.terms[each] for each in places}
    return record.name, record.note, record.definition, record.heir, members


def _with_both_texts(seen: Run, now: Run, theme: int, arguments: dict[str, Any]) -> dict[str, Any]:
    """What was written meanwhile stands, and what was typed here joins it."""
    side = arguments.get("side", "doc")
    old, held = seen.themes.of(side, theme), now.themes.of(side, arguments["theme"])
    name, note = arguments.get("name"), arguments.get("note")
    if held.heir is not None:
        return arguments
    if note is not None and held.note != old.note:
        note = both_texts(held.note, note, old.note)
    if name is not None and held.name not in (old.name, name, ""):
        note = both_texts(held.note if note is None else note, name and f"Also named: {name}")
        name = None
    return arguments | {"name": name, "note": note}


def _refusal(what: str) -> InputError:
    return InputError(f"{what} since this page was drawn, so nothing was done. Look again first.")
