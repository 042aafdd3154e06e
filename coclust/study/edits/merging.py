"""Making several themes one."""

from functools import reduce

import numpy as np

from coclust.algorithms.model import OTHER
from coclust.errors import InputError
from coclust.run import Run
from coclust.study.edits.registry import edit, live_id
from coclust.study.regrouping import family, regrouped, renamed_mentions, title
from coclust.themes.model import Annotation, Definition


@edit
def merge(run: Run, theme: int, others: list[int]) -> tuple[Run, str]:
    """`theme` takes the others' documents, names and notes, and its own sub-themes' too."""
    theme, themes = live_id(run, "doc", theme), run.themes
    named = [theme, *(live_id(run, "doc", other) for other in others)]
    gone = sorted({each for head in named for each in family(run, head)} - {theme})
    if not gone:
        raise InputError("Choose at least two different themes to merge.")
    parents = {each: head for each, head in themes.parents.items() if not {each, head} & {*gone}}
    gone += sorted({*themes.parents.values()} - {*parents.values(), theme, *gone})  # now childless
    heirs = dict.fromkeys(gone, theme)
    whole = {theme, *gone} - {*themes.parents.values()}

    annotations = dict(themes.annotations)
    written = [annotations.pop(("doc", n)) for n in (theme, *gone) if ("doc", n) in annotations]
    if written:
        annotations["doc", theme] = reduce(Annotation.joined, written)
    definitions = dict(themes.definitions)
    if defined := [definitions.pop(n) for n in (theme, *gone) if n in definitions]:
        definitions[theme] = reduce(Definition.joined, defined)
    # A document that is not about one part may still be about the whole.
    removed = {
        row: (*(set(denied) - whole), *([theme] if whole <= set(denied) else []))
        for row, denied in themes.removed_mentions.items()
    }
    labels = run.clustering.doc_labels
    merged = regrouped(
        run,
        np.where(np.isin(labels, gone), theme, labels),
        annotations=annotations,
        definitions=definitions,
        parents=parents,
        checks=tuple(check for check in themes.checks if check.theme not in heirs),
        retired={**themes.retired, **{("doc", each): theme for each in gone}},
        placed={row: heirs.get(each, each) for row, each in themes.placed.items()},
        set_aside={row: heirs.get(each, each) for row, each in themes.set_aside.items()},
        added_mentions=renamed_mentions(themes.added_mentions, heirs),
        removed_mentions=renamed_mentions(removed, dict.fromkeys(gone, OTHER)),
    )
    said = f"Merged {' and '.join(title(run, each) for each in gone)} into {title(run, theme)}."
    return merged, said
