"""Answers that speak of several things blur the themes. Their sentences are clustered instead."""

import numpy as np
from scipy.sparse import vstack

from coclust.algorithms.closeness import Space
from coclust.algorithms.part_themes import nearness
from coclust.algorithms.sibcc.sequential import compact
from coclust.features.build import build_features
from coclust.features.expansion import centred
from coclust.features.model import Encoded, Features, FeatureSettings

_MANY = 0.4  # the share of the documents that have several parts
_UNRELATED = 0.25  # the mean cosine of successive parts; a news item's sentences have about 0.5
_MOST_UNITS = 20_000


def is_mixed(features: Features) -> bool:
    parts = features.parts
    if not parts or features.additional_meaning is not None:
        return False
    if len(np.unique(parts.docs)) < _MANY * features.joint.shape[0]:
        return False
    vectors, docs = parts.vectors[:_MOST_UNITS], parts.docs[:_MOST_UNITS]
    moved = centred(vectors, vectors.mean(axis=0))
    return bool((moved[1:] * moved[:-1]).sum(axis=1)[docs[1:] == docs[:-1]].mean() < _UNRELATED)


class Units:
    """The parts, and the documents that have only one."""

    def __init__(self, features: Features) -> None:
        parts, words = features.parts, features.word_joint
        assert parts and features.meaning is not None
        single = np.setdiff1d(np.arange(words.shape[0]), parts.docs)
        counts = vstack([words[single], parts.counts], format="csr").sign()
        meaning = np.concatenate([features.meaning[single], parts.vectors])
        self._docs = np.concatenate([single, parts.docs])
        self._space = Space.like(features, counts, meaning)
        worded = np.flatnonzero(np.diff(counts.indptr))
        self._sample = np.random.default_rng(0).permutation(worded)[:_MOST_UNITS]
        self.features = build_features(
            counts[self._sample],
            FeatureSettings(top_k=features.top_k),
            encoded=Encoded(features.model, meaning[self._sample]),
        )

    def main_themes(self, docs: Space, labels: np.ndarray) -> np.ndarray:
        """Of the themes of each document's parts, the one nearest to the whole.

        `labels` are those of the rows of `features`.
        """
        sums = self._space[self._sample].sums(labels, labels.max() + 1)
        near = nearness(docs, sums)
        spoken = np.zeros(near.shape, bool)
        spoken[self._docs, nearness(self._space, sums).argmax(axis=1)] = True
        return compact(np.where(spoken, near, -np.inf).argmax(axis=1))
