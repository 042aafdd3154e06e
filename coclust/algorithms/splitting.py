"""Dividing one group of documents, as sIBCC divides a corpus."""

import numpy as np
from scipy.sparse import csr_array

from coclust.algorithms.assign import reassigned
from coclust.algorithms.closeness import Likeness, Space, silhouette
from coclust.algorithms.sibcc.search import best, fresh_start
from coclust.algorithms.sibcc.sequential import Items, renumbered
from coclust.algorithms.sibcc.subjects import joined
from coclust.algorithms.sibcc.weights import document_masses, with_masses
from coclust.features.model import Features

_SEARCHED = 1500  # documents; the others join the parts found in these
_STARTS = 2
_FINENESS = 3  # small clusters for each part, from which unequal parts are built
_LEAST_PART = 0.04  # of the group; a few strays are no part


def divided(features: Features, members: np.ndarray, parts: int) -> tuple[np.ndarray, float]:
    """Each member's part, the largest being 0, and how distinct the parts are: their silhouette.

    There are fewer parts than asked for if the members are too much alike.
    """
    rng = np.random.default_rng(0)
    order = rng.permutation(len(members))
    docs = members[order]
    masses = document_masses(features.word_joint)[docs]
    joint = with_masses(features.joint[docs], masses)
    joint = joint[:, np.unique(joint.indices)]
    sample, space = joint[:_SEARCHED], Space.of(features)[docs[:_SEARCHED]]
    items = Items.of(sample)

    def search(count: int) -> np.ndarray:
        found = best(*(fresh_start(items, count, rng) for _ in range(_STARTS)))
        return found.merged(count, alike_too=True).labels

    def clarity(labels: np.ndarray) -> float:
        return silhouette(space, labels, masses[:_SEARCHED])

    labels = search(parts)
    if labels.max() + 1 == parts and len(docs) >= 4 * _FINENESS * parts:
        small = search(_FINENESS * parts)
        cells = np.ones(len(small)), (small, docs[:_SEARCHED])
        likeness = Likeness(features, csr_array(cells, (small.max() + 1, features.joint.shape[0])))
        uneven = reassigned(sample, joined(likeness, parts)[small])
        if np.bincount(uneven).min() >= max(3, _LEAST_PART * len(uneven)):
            labels = max(labels, uneven, key=clarity)
    distinct = clarity(labels)
    if len(docs) > _SEARCHED:
        labels = reassigned(joint, np.pad(labels, (0, len(docs) - _SEARCHED), constant_values=-1))
    return renumbered(labels, -np.bincount(labels))[np.argsort(order)], distinct
