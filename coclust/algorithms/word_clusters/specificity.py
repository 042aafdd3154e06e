"""Tells the words of subjects from those of the genre, such as "propose", "tonight" or "really".

It needs no list, so it works in any genre and language. Three things mark a subject's word:

- company: it brings particular other words with it;
- return: a text that has used it uses it again, so it is spread in bursts;
- likeness, where meaning is known: the texts that use it mean much the same.

The themes have no say, so a subject needs no theme, and no edit of them moves the line.
"""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import pdtrc

from coclust.algorithms.word_clusters.firmness import Usage
from coclust.features.model import Features
from coclust.features.weights import inverse_document_frequency, reciprocal, scale_columns

# A word below the line is general. The user can move it, by level, from the first to the last.
LINES = {1: -1.5, 2: -1.0, 3: -0.6, 4: -0.4, 5: -0.2}
LINE = LINES[3]

_JUDGED_WORDS = 2_500  # the commonest; a rarer word is given the benefit of the doubt
_PRIOR_TEXTS, _PRIOR_RETURNS = 4, 1
_AMPLE_WORDS, _AMPLE_TEXTS = 20, 300  # with less, company and return are not trusted in full
_FLOOR = 0.1  # of the average word's evidence, so that a lack of one kind is not the last word
_PLAIN_COMPANIONS, _PLAIN_TIE = 5, 0.18  # a correlation, beyond two standard errors
_DOMINANT_SHARE = 0.4  # of the texts
_LENGTH_CLASSES = 20
_LEAST_BELOW_LINE, _MOST_OF_SUBJECTS = 1 / 3, 0.1  # of a general cluster's uses


def specificity(features: Features, usage: Usage) -> np.ndarray:
    """For each word, the log of how strongly it points to a subject, against the average word."""
    columns = np.sort(np.argsort(-usage.documents, kind="stable")[:_JUDGED_WORDS])
    joint, texts = features.word_joint[usage.rows], usage.documents[columns]

    def against_average(evidence: np.ndarray) -> np.ndarray:
        average = np.average(evidence, weights=texts)
        return np.log(_FLOOR + (1 - _FLOOR) * (evidence + 1e-9) / (average + 1e-9))

    trust = min(joint.nnz / len(usage.rows) / _AMPLE_WORDS, 1) ** 2
    trust *= min(len(usage.rows) / _AMPLE_TEXTS, 1)
    returns = _returns(joint)[columns]
    company, is_plain = _company(usage, columns)
    scores = trust * against_average(company)
    if features.meaning is not None:
        likeness = _likeness(joint, features.meaning[usage.rows], usage)[columns]
        scores = scores / 2 + (1 - trust / 2) * against_average(likeness)
    scores += trust * (returns - np.average(returns, weights=texts))
    # The words of a subject that fills most of the corpus are below average on every count.
    dominant = is_plain & (texts > _DOMINANT_SHARE * usage.peers[columns])
    scores[dominant] = np.maximum(scores[dominant], 0)
    judged = np.zeros(len(usage.documents))
    judged[columns] = scores * texts / (texts + _PRIOR_TEXTS)
    return judged


def general_clusters(labels: np.ndarray, scores: np.ndarray, usage: Usage) -> list[int]:
    """The clusters that are made of general words, with next to none of a subject."""
    placed = labels >= 0
    uses, below_line, of_subjects = (
        np.bincount(labels[placed], (usage.documents * each)[placed])
        for each in (1, scores < LINE, scores > 0)
    )
    general = (below_line > _LEAST_BELOW_LINE * uses) & (of_subjects < _MOST_OF_SUBJECTS * uses)
    return sorted(np.flatnonzero(general).tolist(), key=lambda cluster: -uses[cluster])


def _likeness(joint: csr_array, meaning: np.ndarray, usage: Usage) -> np.ndarray:
    """The mean cosine of two texts with the word, less what their language and length explain."""
    known = np.column_stack([usage.lengths.toarray() > 0, np.log(np.diff(joint.indptr))])
    rest = meaning - (known @ (np.linalg.pinv(known) @ meaning)).astype(np.float32)
    rest *= reciprocal(np.linalg.norm(rest, axis=1))[:, None]
    present = joint.astype(bool).astype(np.float32)
    texts, sums = present.sum(axis=0), present.T @ rest
    return np.maximum((sums**2).sum(axis=1) - texts, 0) * reciprocal(texts * (texts - 1))


def _company(usage: Usage, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How far a text with the word departs from the average in its other words, beyond chance;
    and whether several of those plainly go with it."""
    ties = usage.between_words(columns)
    np.fill_diagonal(ties, 0)
    ties -= 2 / np.sqrt(usage.peers[columns, None], dtype=np.float32)
    np.maximum(ties, 0, out=ties)
    weights = (usage.weights / usage.peers)[columns].astype(np.float32)
    is_plain = np.count_nonzero(ties > _PLAIN_TIE, axis=1) >= _PLAIN_COMPANIONS
    return ties**2 @ weights / usage.effect_scales[columns] ** 2, is_plain


def _returns(joint: csr_array) -> np.ndarray:
    """The log of how many more texts use a word twice than would if it fell at random."""
    width, sizes = joint.shape[1], np.diff(joint.indptr)
    # Only the weights are at hand. A text's least is that of a word used once, unless they are
    # TF-IDF: the right reading is the one that finds fewer repeats.
    without_idf = scale_columns(joint, 1 / inverse_document_frequency(joint))
    again = min(map(_above_least, (joint, without_idf)), key=np.count_nonzero)
    lengths = np.quantile(sizes, (np.arange(_LENGTH_CLASSES) + 0.5) / _LENGTH_CLASSES)
    rates = np.outer(np.bincount(joint.indices, minlength=width) / joint.nnz, lengths)
    expected = pdtrc(1, rates).mean(axis=1) * len(sizes)
    found = np.bincount(joint.indices[again], minlength=width)
    return np.maximum(np.log((found + _PRIOR_RETURNS) / (expected + _PRIOR_RETURNS)), 0)


def _above_least(table: csr_array) -> np.ndarray:
    least = np.minimum.reduceat(table.data, table.indptr[:-1])
    return table.data > 1.3 * np.repeat(least, np.diff(table.indptr))
