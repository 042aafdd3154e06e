"""The user's verdicts, and the stored suggestions, as tables of documents x theme numbers."""

from dataclasses import dataclass

import numpy as np

from coclust.cache import cached
from coclust.run import Run
from coclust.themes.model import rows_of
from coclust.themes.suggested import Lists
from coclust.themes.verdicts import CODED


@dataclass(frozen=True, eq=False)
class Judged:
    yes: np.ndarray
    no: np.ndarray
    placed: np.ndarray  # for each document: the user gave its main theme
    coded: np.ndarray  # the user coded it in full
    declared: np.ndarray  # and said that it is of a random sample of their own

    def over(self, table: np.ndarray) -> np.ndarray:
        return table & ~self.no | self.yes


def table_width(run: Run) -> int:
    return int(max(run.clustering.doc_labels.max(), *run.themes.numbers("doc"), -1)) + 1


def leaves(run: Run) -> list[int]:
    """The themes that can hold documents."""
    themes = run.themes
    return sorted({*run.clustering.ids("doc"), *themes.numbers("doc")} - {*themes.parents.values()})


def ids_of(run: Run) -> np.ndarray:
    """Each document's permanent id. The themes must be the user's own."""
    return run.themes.documents[run.matrix.rows]


@cached(lambda run: (run.matrix, run.themes, table_width(run)))
def judged(run: Run) -> Judged:
    count, width, verdicts = len(run.matrix.rows), table_width(run), run.themes.verdicts
    found = Judged(*np.zeros((2, count, width), bool), *np.zeros((3, count), bool))
    if not verdicts:
        return found
    ids, themes, speaks, main, random = map(np.array, zip(*verdicts, strict=True))
    docs = rows_of(ids, ids_of(run))
    here = docs >= 0
    on_theme = here & (themes >= 0) & (themes < width)
    for table, chosen in ((found.yes, on_theme & speaks), (found.no, on_theme & ~speaks)):
        table[docs[chosen], themes[chosen]] = True
    found.placed[docs[here & main]] = True
    found.coded[docs[here & (themes == CODED)]] = True
    found.declared[docs[here & (themes == CODED) & random]] = True
    return found


@cached(lambda run: (run.matrix, run.themes.suggested, table_width(run), *leaves(run)))
def stored_tables(run: Run) -> tuple[np.ndarray, np.ndarray]:
    """The suggestions as they were drafted, and as they are shown."""
    suggested = run.themes.suggested
    drafted, shown = np.zeros((2, len(run.matrix.rows), table_width(run)), bool)
    for table, lists in ((drafted, suggested.drafted), (shown, suggested.shown)):
        if lists:
            themes = np.repeat(list(lists), [len(each) for each in lists.values()])
            docs = rows_of(np.concatenate(list(lists.values())), ids_of(run))
            kept = (docs >= 0) & np.isin(themes, leaves(run))
            table[docs[kept], themes[kept]] = True
    return drafted, shown


def learnt_themes(run: Run) -> list[int]:
    return [theme for theme in leaves(run) if theme in run.themes.suggested.learnt]


def as_lists(table: np.ndarray, ids: np.ndarray, themes: list[int]) -> Lists:
    return {theme: ids[table[:, theme]] for theme in themes}
