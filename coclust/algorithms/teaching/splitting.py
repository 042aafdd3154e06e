"""Dividing one group of documents, by sIBCC's objective."""

import numpy as np

from coclust.algorithms.sibcc.search import best, fresh_start
from coclust.algorithms.sibcc.sequential import Items
from coclust.algorithms.sibcc.weights import document_masses, with_masses
from coclust.features.model import Features

_STARTS = 4


def divided(features: Features, members: np.ndarray, parts: int) -> tuple[np.ndarray, float]:
    """Each member's part, the largest being 0, and the information that the parts add.

    There are fewer parts than asked for if the members are too much alike.
    """
    masses = document_masses(features.word_joint)[members]
    rng = np.random.default_rng(0)
    order = rng.permutation(len(members))
    joint = with_masses(features.joint[members[order]], masses[order])
    items = Items.of(joint[:, np.unique(joint.indices)])
    found = best(*(fresh_start(items, parts, rng) for _ in range(_STARTS)))
    found = found.merged(parts, alike_too=True)
    rank = np.argsort(np.argsort(-found.sizes, kind="stable"))
    return rank[found.labels][np.argsort(order)], found.information() * float(masses.sum())
