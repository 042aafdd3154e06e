"""Whether what a file holds fits together. Each check raises ValueError if not."""

import numpy as np

from coclust.algorithms.model import OTHER, Clustering, Frames, MergeTree
from coclust.corpus.model import Corpus
from coclust.limits import MAX_DOC_CLUSTERS, MAX_ROWS, MAX_WORD_CLUSTERS
from coclust.workspace.saved_runs import SavedRun

_MAX_CLUSTER_ID = 10 * max(MAX_DOC_CLUSTERS, MAX_WORD_CLUSTERS)  # edits never use an id again


def check(value: object) -> None:
    if isinstance(value, Corpus):
        _check_corpus(value)
    elif isinstance(value, SavedRun):
        _check_run(value)


def _check_corpus(corpus: Corpus) -> None:
    source = corpus.source
    per_document = (corpus.texts, corpus.ids, corpus.labels, corpus.left_out)
    _require(all(each is None or len(each) == len(corpus.table) for each in per_document))
    _require(len(source.header) == source.table.shape[1] <= corpus.table.shape[1])
    if corpus.texts is None:
        shape = len(source.table), len(source.words)
        _require(source.counts is not None and source.counts.shape == shape)


def _check_run(run: SavedRun) -> None:
    matrix, features = run.matrix, run.features
    docs, words = matrix.counts.shape
    _require(len(matrix.words) == len(matrix.terms) == words)
    _require(len(matrix.status) == len(run.corpus.table))
    if features:
        _require(features.joint.shape[0] == features.vectors.shape[0] == docs)
        _require(features.n_words == words <= features.joint.shape[1] <= words + 10 * MAX_ROWS)
    else:
        _require(run.meaning is not None and run.meaning.rows.docs.shape == (docs,))
    if tone := (features and features.tone) or (run.meaning and run.meaning.tone):
        parts = len(tone.part_docs)
        _require_indices(tone.part_docs, (parts,), docs)
        _require(tone.part_spans.shape == (parts, 2) and tone.scores.shape == (docs + parts, 3))
        _require(tone.sketches.ndim == 2 and len(tone.sketches) == docs + parts)
    _require(all(each.tone in (-1, 0, 1) for each in run.themes.tones))
    if run.themes.origin:
        _require(run.themes.documents.shape == (len(matrix.status),))
        numbers = [*(number for _, number in run.themes.records), *run.themes.first_free.values()]
        _require(all(0 <= each < _MAX_CLUSTER_ID for each in numbers))
    _require_indices(matrix.rows, (docs,), len(matrix.status))
    _check_clustering(run.clustering, docs, words)


def _check_clustering(clustering: Clustering, docs: int, words: int) -> None:
    for labels, memberships, items in (
        (clustering.doc_labels, clustering.doc_memberships, docs),
        (clustering.word_labels, clustering.word_memberships, words),
    ):
        if labels is not None:
            _require_indices(labels, (items,), start=OTHER)
        _require(memberships is None or (memberships.ndim, len(memberships)) == (2, items))
    if path := clustering.path:
        _check_frames(path.docs, len(path.alphas), docs)
        _check_frames(path.words, len(path.alphas), words)
    if clustering.tree:
        _check_tree(clustering.tree, docs, words)


def _check_frames(frames: Frames, count: int, items: int) -> None:
    _require_indices(frames.clusters, (count, items, frames.shares.shape[2]))
    _require(frames.shares.shape == frames.clusters.shape)


def _check_tree(tree: MergeTree, docs: int, words: int) -> None:
    _require_indices(tree.doc_seeds, (docs,))
    _require_indices(tree.word_seeds, (words,))
    _require_indices(tree.pairs, (len(tree.costs), 2))
    _require(tree.merges_docs.shape == tree.costs.shape)


def _require_indices(
    array: np.ndarray, shape: tuple[int, ...], end: int = _MAX_CLUSTER_ID, start: int = 0
) -> None:
    _require(array.shape == shape and array.dtype.kind in "iu")
    _require(array.size == 0 or (array.min() >= start and array.max() < end))


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError("its parts do not fit together")
