"""What each number of clusters has going for it: information, merge cost and stability."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.algorithms.sibcc.sequential import Items, Partition
from coclust.analysis.runs.agreement import adjusted_rand

_SURPLUS = 8  # clusters to start with, beyond the most that are reported
_FIRST_SWEEPS, _LATER_SWEEPS = 8, 3


@dataclass(frozen=True, eq=False)
class Descent:
    """One sample's rows in 1, 2, 3, ... clusters."""

    labels: np.ndarray  # cluster counts x rows; −1 for a row outside the sample
    information: np.ndarray  # I(columns; clusters) at each count, in nats


def descend(
    joint: csr_array,
    rows: np.ndarray,
    most: int,
    rng: np.random.Generator,
    report: Callable[[], None],
) -> Descent:
    """Cluster `rows` finely, then merge the cheapest pair and let the rows move, down to one."""
    labels, information = np.full((most, joint.shape[0]), -1, np.int16), np.zeros(most)
    start = rng.permutation(len(rows)) % (most + _SURPLUS)
    partition = Partition(Items.of(joint[rows]), start).settle(rng, _FIRST_SWEEPS)
    for count in range(most, 1, -1):
        report()
        partition = partition.merged(count).settle(rng, _LATER_SWEEPS)
        labels[count - 1, rows], information[count - 1] = partition.labels, partition.information()
    labels[0, rows] = 0
    return Descent(labels, information)


def evidence_table(descents: Sequence[Descent]) -> pd.DataFrame:
    """A row for each number of clusters, averaged over the samples.

    `merge_cost` is the information lost with one cluster fewer. `stability` is the adjusted Rand
    index of two samples, on the rows that they share.
    """
    information = np.mean([each.information for each in descents], axis=0)
    agreements = [
        [agreement(*pair) for pair in zip(first.labels, second.labels, strict=True)]
        for first, second in combinations(descents, 2)
    ]
    return pd.DataFrame(
        {
            "clusters": np.arange(1, len(information) + 1),
            "information": information,
            "merge_cost": np.diff(information, prepend=np.nan),
            "stability": [np.nan, *np.mean(agreements, axis=0)[1:]],
        }
    )


def agreement(first: np.ndarray, second: np.ndarray) -> float:
    """The adjusted Rand index over the rows labelled in both; 0 when no pair can tell."""
    shared = (first >= 0) & (second >= 0)
    return adjusted_rand(first[shared], second[shared], undefined=0.0)
