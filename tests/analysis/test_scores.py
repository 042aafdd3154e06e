from math import log

import numpy as np
import pytest
from scipy.sparse import csr_array

from coclust import pipeline
from coclust.analysis.scores import information_kept, label_scores
from coclust.analysis.words.coherence import npmi
from coclust.corpus.samples import load_sample
from coclust.settings import Settings


def mutual_information(joint):
    rows, columns = joint.sum(axis=1), joint.sum(axis=0)
    return sum(p * log(p / rows[x] / columns[y]) for (x, y), p in np.ndenumerate(joint) if p)


def test_label_scores_on_a_worked_example():
    scores = label_scores(list("aaabbb"), np.array([0, 0, 1, 1, 2, 2]))
    assert scores["purity"] == pytest.approx(5 / 6)
    assert scores["accuracy"] == pytest.approx(4 / 6)
    assert scores["entropy"] == pytest.approx(1 / 3)
    assert scores["nmi"] == pytest.approx((2 / 3) * log(2) / ((log(2) + log(3)) / 2))
    assert scores["ari"] == pytest.approx((2 - 1.2) / (4.5 - 1.2))


def test_one_class_has_no_entropy():
    assert label_scores(list("aaa"), np.array([0, 1, 1]))["entropy"] == 0


@pytest.mark.parametrize("top_k", [0, 5])
def test_information_kept_is_the_literal_ratio(top_k):
    run = pipeline.fit(load_sample("teaching"), Settings.of(doc_clusters=4, top_k=top_k))
    joint = run.features.joint.toarray()[:, : run.features.n_words].astype(float)
    joint /= joint.sum(axis=1, keepdims=True) * len(joint)
    labels = run.clustering.doc_labels  # Other counts as one more cluster
    merged = np.array([joint[labels == k].sum(axis=0) for k in np.unique(labels)])
    expected = mutual_information(merged) / mutual_information(joint)
    assert information_kept(run) == pytest.approx(expected, rel=1e-4)


def test_npmi_runs_from_never_together_to_always_together():
    counts = csr_array(np.array([[1, 2, 0, 1], [3, 1, 0, 0], [0, 0, 1, 1], [0, 0, 1, 0]]))
    assert [npmi(counts, [0, other]) for other in (1, 2, 3)] == pytest.approx([1, -1, 0])
