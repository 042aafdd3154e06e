"""A run seen through some of its documents: the same themes, on fewer rows."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import wraps
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.algorithms.model import Clustering
from coclust.corpus.model import TermMatrix
from coclust.features.model import Features
from coclust.run import Run

T = TypeVar("T")

HIDDEN = "hidden by the filter"


@dataclass(frozen=True, eq=False, kw_only=True)
class Subset(Run):
    """Only for looking at: edits, and whatever fits or cuts, take `whole`."""

    whole: Run
    docs: np.ndarray  # each document's place in the whole run
    columns: np.ndarray  # each word's; those that none of these documents use are gone

    @property
    def id(self) -> str:
        return f"{self.whole.id}-{hashlib.sha256(self.docs.tobytes()).hexdigest()[:8]}"


def whole_of(run: Run) -> Run:
    return run.whole if isinstance(run, Subset) else run


def as_in_whole(function: Callable[[Run], T]) -> Callable[[Run], T]:
    """For a result with a row for each document, such as its mentions, that no filter may change.

    Put it above `per_run`.
    """

    @wraps(function)
    def cut_down(run: Run) -> T:
        if not isinstance(run, Subset):
            return function(run)
        result: Any = function(run.whole)
        if isinstance(result, pd.DataFrame | pd.Series):
            return result.iloc[run.docs].reset_index(drop=True)
        return result[run.docs]

    return cut_down


def subset(run: Run, docs: np.ndarray) -> Subset:
    """`docs` are places in `run`, in order, and there is at least one."""
    if isinstance(run, Subset):
        return subset(run.whole, run.docs[docs])
    return Subset(**own_fields(run) | cut_parts(run, docs), whole=run)


def own_fields(run: Run) -> dict[str, Any]:
    return {each.name: getattr(run, each.name) for each in fields(Run)}


def cut_parts(run: Run, docs: np.ndarray) -> dict[str, Any]:
    """The fields of a Subset that take time to make. None of them refers to `run`."""
    counts = run.matrix.counts[docs]
    columns = np.flatnonzero(np.bincount(counts.indices))
    return {
        "matrix": _cut_matrix(run.matrix, counts, docs, columns),
        "features": _cut_features(run.features, docs, columns),
        "clustering": _cut_clustering(run.clustering, docs, columns),
        "docs": docs,
        "columns": columns,
    }


def _cut_matrix(
    matrix: TermMatrix, counts: csr_array, docs: np.ndarray, columns: np.ndarray
) -> TermMatrix:
    status = np.array(matrix.status, dtype=object)
    status[np.delete(matrix.rows, docs)] = HIDDEN
    return replace(
        matrix,
        counts=counts[:, columns],
        rows=matrix.rows[docs],
        words=tuple(matrix.words[column] for column in columns.tolist()),
        terms=tuple(matrix.terms[column] for column in columns.tolist()),
        status=tuple(status),
        additional=None if matrix.additional is None else matrix.additional[:, columns],
    )


def _cut_features(features: Features, docs: np.ndarray, columns: np.ndarray) -> Features:
    cut = features.of_rows(docs)

    def kept(matrix: csr_array) -> csr_array:
        similarities = np.arange(features.n_words, matrix.shape[1])
        return matrix[:, np.concatenate([columns, similarities])]

    vectors = kept(cut.vectors) if isinstance(cut.vectors, csr_array) else cut.vectors
    return replace(cut, joint=kept(cut.joint), vectors=vectors, n_words=len(columns))


def _cut_clustering(clustering: Clustering, docs: np.ndarray, columns: np.ndarray) -> Clustering:
    def rows(array: np.ndarray | None, kept: np.ndarray) -> np.ndarray | None:
        return None if array is None else array[kept]

    return replace(
        clustering,
        doc_labels=clustering.doc_labels[docs],
        word_labels=rows(clustering.word_labels, columns),
        doc_memberships=rows(clustering.doc_memberships, docs),
        word_memberships=rows(clustering.word_memberships, columns),
        path=None,
        tree=None,
    )
