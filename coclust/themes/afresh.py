"""New themes that take something over from others: from earlier ones, or another question's."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from coclust.algorithms.model import OTHER, Side
from coclust.messages import counted, listed
from coclust.run import Run
from coclust.themes.edits.define import taking
from coclust.themes.edits.labels import (
    relabelled,
    with_fields,
    with_themes,
)
from coclust.themes.edits.word_clusters import with_word_clusters
from coclust.themes.following import assigned
from coclust.themes.model import SIDES, rows_of
from coclust.themes.verdicts import STAR

_LEAST_OVERLAP = 0.3  # twice the shared members over both sizes; below it a name would mislead


def with_stars_and_hidden_words(old: Run, new: Run) -> Run:
    """Those, and the tones, are about documents and words, so they hold whatever the themes are."""
    stars = tuple(each for each in old.themes.verdicts if each.theme == STAR)
    return with_themes(
        new, verdicts=stars, hidden_words=old.themes.hidden_words, tones=old.themes.tones
    )


def with_matched_names(old: Run, new: Run) -> tuple[Run, str]:
    """`new` with the names and notes of `old`, one to one, and a line on those without a match."""
    unmatched = []
    for side in SIDES:
        heirs = _heirs(old, new, side)
        for number in old.themes.numbers(side):
            record = old.themes.of(side, number)
            if number in heirs:
                new = with_fields(new, side, heirs[number], name=record.name, note=record.note)
            elif record.name or record.note:
                unmatched.append(record.name or record.note)
    if unmatched:
        return new, f"No new cluster is like {listed(unmatched)}; the earlier themes keep them."
    return new, "Every name found its match."


def with_themes_like(model: Run, blank: Run) -> tuple[Run, str]:
    """`blank`, which has no themes yet, with those of another question and by their rule."""
    numbers, records = model.themes.numbers("doc"), {}
    for number in numbers:
        record = model.themes.of("doc", number)
        key = f"{blank.themes.origin} {record.key}"
        records["doc", number] = replace(record, key=key, split_from=None, namesakes=())
    run = with_themes(blank, records=records, hidden_words=model.themes.hidden_words)
    labels = assigned(model, run.corpus, run.matrix.rows)
    run = relabelled(run, "doc", labels)
    defined = [each for each in run.themes.definitions if not run.themes.sub_themes(each)]
    run = taking(run, defined, defined)
    if "word_clusters" in run.settings.parameters and run.clustering.ids("doc"):
        run, _ = with_word_clusters(run, run.settings.parameters["word_clusters"])
    other = int((run.clustering.doc_labels == OTHER).sum())
    return run, f"{counted(other, 'document')} fit none of them."


def _heirs(old: Run, new: Run, side: Side) -> dict[int, int]:
    before, after = old.clustering.labels(side), new.clustering.labels(side)
    if before is None or after is None:
        return {}
    if side == "doc":
        rows = rows_of(old.themes.ids_of(old.matrix.rows), new.themes.documents)
        places, weights = pd.Index(new.matrix.rows).get_indexer(rows), np.ones(len(after))
    else:
        places = np.array([new.matrix.column_of_term.get(term, -1) for term in old.matrix.terms])
        weights = new.matrix.counts.sum(axis=0)  # rare words are not what a cluster was named for
    found = places >= 0
    shared = np.zeros((before.max() + 2, after.max() + 2))
    np.add.at(shared, (before[found], after[places[found]]), weights[places[found]])
    sizes = shared.sum(axis=1, keepdims=True) + shared.sum(axis=0)
    overlap = (2 * shared / np.maximum(sizes, 1e-9))[:-1, :-1]  # less Other, or the loose words
    pairs = zip(*linear_sum_assignment(overlap, maximize=True), strict=True)
    return {int(a): int(b) for a, b in pairs if overlap[a, b] >= _LEAST_OVERLAP}
