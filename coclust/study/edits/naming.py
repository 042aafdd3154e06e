"""Names and notes."""

from coclust.algorithms.model import Side
from coclust.analysis.names import cluster_id
from coclust.errors import InputError
from coclust.run import Run
from coclust.study.edits.registry import NOUNS, edit, live_id, with_themes
from coclust.themes.model import Annotation

LONGEST_NAME, LONGEST_NOTE = 200, 20_000


@edit
def keep(run: Run) -> tuple[Run, str]:
    return run, "Kept these themes."


@edit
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
    cluster = live_id(run, side, theme)
    held = run.annotations.get((side, cluster), Annotation())
    typed = Annotation(" ".join((name or "").split()), (note or "").strip())
    # Typed for a theme that has since been merged away, it must not erase the survivor's.
    if beside or cluster != theme:
        written = held.joined(typed)
    else:
        written = Annotation(
            held.name if name is None else typed.name, held.note if note is None else typed.note
        )
    title = cluster_id(side, cluster)
    if written.name == held.name:
        said = f"Changed the note on {title}."
    else:
        said = f"Named {title} “{written.name}”." if written.name else f"Unnamed {title}."
    annotations = {**run.annotations, (side, cluster): written}
    if written == Annotation() and cluster in run.clustering.ids(side):
        del annotations[side, cluster]
    return with_themes(run, annotations=annotations), said
