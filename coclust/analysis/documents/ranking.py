"""Choosing documents to read, and saying why each is in its cluster."""

import numpy as np
import pandas as pd

from coclust.analysis.documents.strength import document_strengths, run_profiles
from coclust.analysis.words.lookup import columns_of
from coclust.cache import cached
from coclust.features.weights import inverse_document_frequency, reciprocal, unit_vectors
from coclust.run import Run, by_clusters


@cached(by_clusters)
def _trust(run: Run) -> np.ndarray:
    """From 0 to 1 as documents get longer. Without it, one-word documents would lead every list."""
    lengths = np.diff(run.matrix.counts.indptr)
    return lengths / (lengths + max(np.median(lengths), 1))


@cached(by_clusters)
def typicality(run: Run) -> np.ndarray:
    """The mean worth of a document's words to its cluster, less for a short document."""
    joint, labels = run.features.word_joint, run.clustering.doc_labels
    profiles = run_profiles(run)
    # By lift alone, oddities full of words that nobody else uses would come first.
    worth = np.exp(profiles / 2) * (profiles - np.log(joint.sum(axis=0)))
    docs = np.repeat(np.arange(len(labels)), np.diff(joint.indptr))
    totals = np.bincount(docs, joint.data * worth[labels[docs], joint.indices], len(labels))
    return _trust(run) * totals * reciprocal(joint.sum(axis=1))


def richness(run: Run, columns: np.ndarray) -> np.ndarray:
    """How much of each document these words make up, less for a short one."""
    counts = columns_of(run)[:, columns].sum(axis=1)
    return _trust(run) * counts * reciprocal(run.matrix.counts.sum(axis=1))


def best_first(chosen: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The documents where `chosen` is true, from the highest score down."""
    docs = np.flatnonzero(chosen)
    return docs[np.argsort(-scores[docs], kind="stable")]


def doc_at(run: Run, row: int) -> int | None:
    """The matrix row of a document of the corpus, if it takes part in `run`."""
    found = np.flatnonzero(run.matrix.rows == row)
    return int(found[0]) if len(found) else None


def likeness(run: Run, row: int) -> np.ndarray:
    """Each document's cosine with the corpus's `row`: by meaning if there is a model, or by words.

    A row that takes no part in the run is like nothing.
    """
    features, doc = run.features, doc_at(run, row)
    if doc is None:
        return np.zeros(len(run.matrix.rows))
    if features.meaning is not None:
        return features.meaning @ features.meaning[doc]
    counts = run.matrix.counts
    vectors = unit_vectors(counts, "log", inverse_document_frequency(counts))
    return vectors @ vectors[[doc]].toarray()[0]


def deciding_words(run: Run, doc: int) -> pd.DataFrame:
    """Each of a document's words, with its `pull` to the own cluster and from the runner-up.

    The pulls add up to the document's `lead_by_words`, in nats a word. The strongest comes first.
    """
    own, other = (document_strengths(run)[name].iloc[doc] for name in ("cluster", "runner_up"))
    row, profiles = run.features.word_joint[[doc]], run_profiles(run)
    pulls = row.data / row.data.sum() * (profiles[own] - profiles[other])[row.indices]
    words = [run.matrix.words[column] for column in row.indices]
    return pd.DataFrame({"word": words, "pull": pulls}).sort_values("pull", ascending=False)
