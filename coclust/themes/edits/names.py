"""Names and notes."""

from dataclasses import replace

from coclust.algorithms.model import Side
from coclust.analysis.names import cluster_id
from coclust.errors import InputError
from coclust.run import Run
from coclust.themes.edits.labels import (
    NOUNS,
    live_number,
    with_record,
)

LONGEST_NAME, LONGEST_NOTE = 200, 20_000


def rename(
    run: Run,
    theme: int,
    name: str | None = None,
    note: str | None = None,
    side: Side = "doc",
    beside: bool = False,
) -> tuple[Run, str]:
    """None leaves a field as it is. With `beside`, what is there stands, and this joins it."""
    if side not in NOUNS:
        raise InputError(f'side must be "doc" or "word", not {side!r}.')
    for field, text, longest in (("name", name, LONGEST_NAME), ("note", note, LONGEST_NOTE)):
        if text is not None and (not isinstance(text, str) or len(text) > longest):
            raise InputError(f"A {field} must be a text of at most {longest:,} characters.")
    cluster = live_number(run, side, theme)
    held = run.themes.of(side, cluster)
    typed_name, typed_note = " ".join((name or "").split()), (note or "").strip()
    # Typed for a theme that has since been merged away, it must not erase the survivor's.
    if beside or cluster != theme:
        written = held.beside(typed_name, typed_note)
    else:
        written = replace(
            held,
            name=held.name if name is None else typed_name,
            note=held.note if note is None else typed_note,
        )
    label = cluster_id(side, cluster)
    if written.name == held.name:
        said = f"Changed the note on {label}."
    else:
        said = f"Named {label} “{written.name}”." if written.name else f"Unnamed {label}."
    return with_record(run, side, cluster, written), said
