"""The compiled moves and merges, against the objective computed afresh from its definition."""

from itertools import combinations

import numpy as np
import pytest
from scipy.sparse import csr_array

from coclust.algorithms.sibcc.search import combine
from coclust.algorithms.sibcc.sequential import Items, Partition
from coclust.algorithms.sibcc.weights import pooled
from tests.algorithms.literal import information, same_partition

ERROR = 0.01  # nats per unit of an item's mass, from the approximation in each of two clusters


def random_joint(seed, rows=40, columns=25):
    rng = np.random.default_rng(seed)
    counts = rng.poisson(rng.gamma(0.4, 2, (rows, columns))) + np.eye(rows, columns)
    counts[:, 0] += 1
    return counts / counts.sum()


def objective(joint, labels):
    return information(np.array([joint[labels == each].sum(axis=0) for each in np.unique(labels)]))


def moved(labels, item, cluster):
    return np.where(np.arange(len(labels)) == item, cluster, labels)


def partition_of(joint, clusters):
    return Partition(Items.of(csr_array(joint)), np.arange(len(joint)) % clusters)


@pytest.mark.parametrize("clusters", [1, 3, 8, 11])
def test_information_equals_its_definition(clusters):
    joint = random_joint(clusters)
    partition = partition_of(joint, clusters)
    assert partition.information() == pytest.approx(objective(joint, partition.labels), abs=1e-5)
    partition.settle(np.random.default_rng(0), 5)
    assert partition.information() == pytest.approx(objective(joint, partition.labels), abs=1e-5)


@pytest.mark.parametrize("clusters", [2, 8, 11])
@pytest.mark.parametrize("seed", range(3))
def test_each_move_is_the_literal_best_with_the_literal_margin(seed, clusters):
    joint = random_joint(seed)
    partition = partition_of(joint, clusters)
    margins = np.zeros(len(joint), np.float32)
    for item in range(len(joint)):
        before = partition.labels.copy()
        partition._sweep(np.array([item]), margins)
        if (before == before[item]).sum() == 1:
            assert partition.labels[item] == before[item]
            continue
        worth = [objective(joint, moved(before, item, each)) for each in range(clusters)]
        worth = np.array(worth) / joint[item].sum()
        assert worth[partition.labels[item]] >= worth.max() - ERROR
        assert margins[item] == pytest.approx(np.ptp(np.sort(worth)[-2:]), abs=ERROR)


@pytest.mark.parametrize("seed", range(5))
def test_sweeps_never_worsen_the_objective_or_empty_a_cluster(seed):
    joint, rng = random_joint(seed), np.random.default_rng(seed)
    partition = partition_of(joint, 9)
    values = [objective(joint, partition.labels)]
    values += [objective(joint, partition.settle(rng, 1).labels) for _ in range(6)]
    assert np.diff(values).min() > -1e-4
    assert values[-1] > values[0]
    assert partition.sizes.tolist() == np.bincount(partition.labels).tolist()
    assert partition.sizes.min() > 0


@pytest.mark.parametrize("seed", range(5))
def test_each_merge_loses_the_least(seed):
    joint = random_joint(seed)
    start = partition_of(joint, 10).settle(np.random.default_rng(seed), 5)
    labels = start.labels
    for count in range(9, 0, -1):
        pairs = combinations(np.unique(labels), 2)
        most = max(objective(joint, np.where(labels == a, b, labels)) for a, b in pairs)
        labels = start.merged(count).labels
        assert len(set(labels)) == count
        assert objective(joint, labels) == pytest.approx(most, abs=1e-3)


def test_unplaced_items_join_the_nearest_cluster():
    joint = csr_array(np.array([[3.0, 0], [0, 3]] * 5))
    partition = Partition(Items.of(joint), np.array([0, 1] + [-1] * 8))
    assert partition.settle(np.random.default_rng(0), 1).labels.tolist() == [0, 1] * 5


def test_group_moves_free_items_that_hold_each_other_in_place():
    topics = np.repeat([[1.0, 0], [0, 1], [1, 0], [0, 1]], [20, 20, 5, 5], axis=0)
    threads = np.repeat([[0.0, 0], [9, 0], [0, 9]], [40, 5, 5], axis=0)
    joint, rng = csr_array(np.hstack([topics, threads / 3])), np.random.default_rng(0)
    items = Items.of(joint)
    stuck = [np.repeat(each, [20, 20, 5, 5]) for each in ([0, 1, 1, 0], [0, 0, 1, 1])]
    found = [Partition(items, labels) for labels in stuck]
    assert same_partition(found[0].settle(rng, 5).labels, stuck[0])
    combined = combine(joint, found, rng)
    assert combined.information() > max(each.information() for each in found) + 0.01


def test_pooled_sums_each_clusters_rows():
    joint, labels = random_joint(0, rows=5), np.array([2, 0, 2, 0, 3])
    expected = [joint[labels == each].sum(axis=0) for each in range(4)]
    np.testing.assert_allclose(pooled(csr_array(joint), labels).toarray(), expected)
