"""Making several themes one."""

from collections import Counter
from dataclasses import replace

from coclust.errors import InputError
from coclust.run import Run
from coclust.themes.edits.labels import (
    given_up,
    held_still,
    live_number,
    title,
    with_fields,
    with_themes,
)
from coclust.themes.verdicts import Verdict

_NAMESAKES = 60  # enough to tell in which part of a later split the theme's own documents lie


def merge(run: Run, theme: int, others: list[int]) -> tuple[Run, str]:
    """`theme` takes the others' documents, names and notes, and its own sub-themes' too."""
    run = held_still(run) if run.themes.suggested.drafted else run
    theme, themes = live_number(run, "doc", theme), run.themes
    named = [theme, *(live_number(run, "doc", other) for other in others)]
    gone = sorted({*named, *(each for head in named for each in themes.sub_themes(head))} - {theme})
    if not gone:
        raise InputError("Choose at least two different themes to merge.")
    parents = {each: head for each, head in themes.parents.items() if not {each, head} & {*gone}}
    gone += sorted({*themes.parents.values()} - {*parents.values(), theme, *gone})  # now childless
    # What is not about one part may still be about the whole, and no sample speaks for the whole.
    whole = {theme, *gone} - {*themes.parents.values()}
    denials = Counter(
        each.document for each in themes.verdicts if each.theme in whole and not each.speaks
    )
    verdicts = tuple(
        each._replace(random=False) if each.theme == theme else each
        for each in themes.verdicts
        if each.speaks or each.theme != theme
    )
    verdicts += tuple(Verdict(each, theme, False) for each, n in denials.items() if n == len(whole))
    record = themes.of("doc", theme)
    own = themes.ids_of(run.matrix.rows[run.clustering.doc_labels == theme])
    namesakes = record.namesakes or (tuple(sorted(own)[:_NAMESAKES]) if record.is_named else ())
    after = with_fields(run, "doc", theme, parent=parents.get(theme), namesakes=namesakes)
    after = given_up(with_themes(after, verdicts=verdicts), "doc", dict.fromkeys(gone, theme))
    if theme in after.themes.strict and not whole <= {*themes.strict}:
        lenient = replace(after.themes.definitions[theme], only=False)
        after = with_fields(after, "doc", theme, definition=lenient)
    return (
        after,
        f"Merged {' and '.join(title(run, each) for each in gone)} into {title(run, theme)}.",
    )
