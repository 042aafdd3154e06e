"""One block of the heatmap, close up."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from coclust.analysis.base import base_of
from coclust.analysis.blocks import SIMILARITY, word_groups
from coclust.analysis.documents.excerpts import text_of
from coclust.analysis.documents.ranking import best_first, richness
from coclust.analysis.documents.related import related_text
from coclust.analysis.runs.mass import cluster_word_mass, information_terms
from coclust.run import Run

_ZOOMED_DOCS, _ZOOMED_COLUMNS = 12, 16
_OPENING = 60  # characters


@dataclass(frozen=True, eq=False)
class Zoom:
    """`columns` are words or, in the similarity block, related documents. The best come first."""

    docs: np.ndarray
    columns: np.ndarray
    cells: pd.DataFrame  # the first few of each, by name: counts, or cosines


def zoom(run: Run, doc_cluster: int, group: int) -> Zoom:
    """The documents and columns that have an entry in the block."""
    members = base_of(run).inside & (run.clustering.doc_labels == doc_cluster)
    if group == SIMILARITY:
        assert run.features.similarities is not None
        values = run.features.similarities
        totals = values[members].sum(axis=0)
        columns, scores = best_first(totals > 0, totals), values.sum(axis=1)
        ranks = values[:, columns[:_ZOOMED_COLUMNS]].sum(axis=1)
        names = [_opening(related_text(run, column)) for column in columns[:_ZOOMED_COLUMNS]]
    else:
        values, mass = run.matrix.counts, cluster_word_mass(run)
        telling = np.maximum(information_terms(mass)[doc_cluster], 0) + 1e-3 * mass[doc_cluster]
        columns = best_first((word_groups(run) == group) & (mass[doc_cluster] > 0), telling)
        scores = richness(run, columns)
        ranks = scores + richness(run, columns[:_ZOOMED_COLUMNS])
        names = [run.matrix.words[column] for column in columns[:_ZOOMED_COLUMNS]]
    docs = best_first(members & (scores > 0), ranks)
    shown = docs[:_ZOOMED_DOCS]
    cells = values[shown][:, columns[:_ZOOMED_COLUMNS]].toarray()
    rows = pd.Index([_row_name(run, doc) for doc in shown], name="document")
    return Zoom(docs, columns, pd.DataFrame(cells, rows, names))


def _opening(text: str) -> str:
    return " ".join(text[: 4 * _OPENING].split())[:_OPENING]


def _row_name(run: Run, doc: int) -> str:
    if run.corpus.texts is None:
        return run.corpus.ids[run.matrix.rows[doc]]
    return _opening(text_of(run, doc))
