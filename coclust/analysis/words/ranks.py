"""How firmly each word belongs to its cluster, and the order in which a card lists them."""

import numpy as np
from scipy.sparse import csc_array

from coclust.algorithms.model import LOOSE
from coclust.algorithms.word_clusters.firmness import Usage
from coclust.algorithms.word_clusters.specificity import general_clusters, specificity
from coclust.analysis.words.coherence import pair_npmi, shared_documents
from coclust.cache import cached
from coclust.run import Run, by_features, by_word_clusters

_CANDIDATES, _LED = 40, 14
_USE_POWER, _COMPANY = 0.3, 3.0
_SPECIFIC, _SPECIFIC_ENOUGH = 1.5, 0.5  # a word near the line of Background does not lead a card


@cached(by_features)
def usage_of(run: Run) -> Usage:
    return Usage.of(run.features)


@cached(by_features)
def distinct_counts(run: Run) -> csc_array:
    """Texts x words, without the copies of a text, which would make any words seem to cohere."""
    return run.matrix.counts[usage_of(run).rows].tocsc()


@cached(by_features)
def word_specificity(run: Run) -> np.ndarray:
    """For each word, how strongly it points to a subject: 0 for the average word."""
    return specificity(run.features, usage_of(run))


def word_firmness(run: Run) -> np.ndarray:
    """Each word's correlation with the rest of its cluster, over all documents. 0 if loose."""
    return _correlations(run)[0]


@cached(by_word_clusters)
def _correlations(run: Run) -> tuple[np.ndarray, np.ndarray]:
    if run.clustering.word_labels is None:
        return np.zeros(len(run.matrix.words)), np.zeros(len(run.matrix.words))
    return usage_of(run).own_firmness(run.clustering.word_labels)


@cached(by_word_clusters)
def card_order(run: Run) -> dict[int, np.ndarray]:
    """For each word label, LOOSE too, all its columns from first to last. No filter changes it."""
    if run.clustering.word_labels is None:
        return {}
    labels, documents = np.asarray(run.clustering.word_labels), usage_of(run).documents
    worth = np.log(np.maximum(_correlations(run)[1], 1e-3).round(6))
    worth += _USE_POWER * np.log(np.maximum(documents, 1))
    worth += _SPECIFIC * np.minimum(word_specificity(run), _SPECIFIC_ENOUGH)
    general = general_clusters(labels, word_specificity(run), usage_of(run))
    worth = np.where(np.isin(labels, general), documents, worth)  # Background's commonest lead
    order = np.argsort(-worth, kind="stable")
    ranked = {int(label): order[labels[order] == label] for label in np.unique(labels)}
    heads = {label: ranked[label][:_CANDIDATES] for label in ranked.keys() - {LOOSE, *general}}
    if heads:
        by_word = distinct_counts(run)[:, np.concatenate(list(heads.values()))]
        ends = np.cumsum([len(head) for head in heads.values()])
        for head, end in zip(heads.values(), ends, strict=True):
            shared = shared_documents(by_word[:, end - len(head) : end])
            head[:] = head[_in_good_company(worth[head], pair_npmi(shared))]
    return ranked


def _in_good_company(worth: np.ndarray, ties: np.ndarray) -> np.ndarray:
    """Each next word is the one that is worth most, and goes best with those before it."""
    chosen, company, left = [0], ties[0].copy(), worth.copy()
    for _ in range(1, min(_LED, len(worth))):
        left[chosen[-1]] = -np.inf
        chosen.append(int((left + _COMPANY * company / len(chosen)).argmax()))
        company += ties[chosen[-1]]
    return np.concatenate([chosen, np.delete(np.arange(len(worth)), chosen)])
