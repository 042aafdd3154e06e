"""The few documents that a changed setting moves."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.model import OTHER
from coclust.corpus.model import TermMatrix
from coclust.run import Run
from coclust.themes.document_ids import GONE
from coclust.themes.edits.dissolve import allowed_homes
from coclust.themes.learning.examples import is_placed, places
from coclust.themes.placing import homes


def resettled(run: Run, after: Run, rows: np.ndarray) -> Run:
    """Move a document only if the change is what turned it from its theme to another."""
    if not (run.clustering.ids("doc") and after.clustering.ids("doc")):
        return after
    new = places(after, np.maximum(rows[run.matrix.rows], 0))
    old = np.flatnonzero((rows[run.matrix.rows] != GONE) & (new >= 0))
    new = new[old]
    labels = after.clustering.doc_labels.copy()
    spoken_for = [*after.themes.placed, *filter(after.themes.denied, after.themes.by_row)]
    free = ~np.isin(after.matrix.rows[new], spoken_for)
    if run.settings.features == after.settings.features:
        free &= _counted_differently(run.matrix, after.matrix, old, new)
    if not free.any():
        return after
    old, new = old[free], new[free]
    moving = new[(homes(run, old) == labels[new]) & (labels[new] != OTHER)]
    found = homes(after, moving)
    labels[moving] = np.where(found == OTHER, labels[moving], found)
    for theme in set(after.clustering.ids("doc")) - set(labels.tolist()):
        labels[after.clustering.doc_labels == theme] = theme  # no setting empties a theme
    return _labelled(after, labels)


def with_other(run: Run, after: Run, is_new: np.ndarray) -> Run:
    """Set the strays apart when `other` is switched on. While it is off, place all that can be."""
    was, now = (each.settings.parameters.get("other") for each in (run, after))
    labels, free = after.clustering.doc_labels.copy(), ~is_placed(after)
    if now is False:
        waiting = np.flatnonzero(free & (labels == OTHER) & (is_new | bool(was)))
        labels[waiting] = allowed_homes(after, waiting)
    elif now and was is False and len(members := np.flatnonzero(labels != OTHER)):
        labels[members[free[members] & (allowed_homes(after, members) == OTHER)]] = OTHER
    return _labelled(after, labels)


def _labelled(run: Run, labels: np.ndarray) -> Run:
    return replace(run, clustering=replace(run.clustering, doc_labels=labels))


def _counted_differently(
    a: TermMatrix, b: TermMatrix, in_a: np.ndarray, in_b: np.ndarray
) -> np.ndarray:
    lost = len(b.terms)  # one more column, for the terms that only `a` has
    columns = np.array([b.column_of_term.get(term, lost) for term in a.terms])
    before, after = a.counts[in_a], b.counts[in_b]
    shape = (len(in_a), lost + 1)
    before = csr_array((before.data, columns[before.indices], before.indptr), shape=shape)
    after = csr_array((after.data, after.indices, after.indptr), shape=shape)
    return abs(before - after).sum(axis=1) > 0
